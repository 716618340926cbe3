// devices: host
/* An array that holds values from outside the regions keeps them, although each iteration has an element to itself. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 100 };

static int sum(const int *given) {
    static int saved[N] = {[0] = 1, [N - 1] = 2};
    static int zeros[N];
    int listed[N] = {3, 4}, copied[N], stored[N], hidden[N], total = 0;
    int *cleared = calloc(N, sizeof *cleared), *filled = malloc(N * sizeof *filled);
    memcpy(copied, given, sizeof copied);
    for (int i = 0; i < N; i++) stored[i] = 2, filled[i] = 3;
    int *other = hidden;
    for (int i = 0; i < N; i++) other[i] = 4;
#pragma acc parallel loop reduction(+ : total)
    for (int i = 0; i < N; i++) {
        zeros[i] += 1;
        total += given[i] + saved[i] + zeros[i] + listed[i] + copied[i] + stored[i] + hidden[i] + cleared[i] + filled[i];
    }
    free(cleared), free(filled);
    return total;
}

int main(void) {
    int ones[N];
    for (int i = 0; i < N; i++) ones[i] = 1;
    int first = sum(ones), second = sum(ones);
    printf("%d %d\n", first, second);
    return first != 12 * N + 10 || second != 13 * N + 10;
}
