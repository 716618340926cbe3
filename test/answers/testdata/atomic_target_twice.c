/* An iteration sees its own atomic update through a second pointer, though threads gather such updates privately. */
#include <stdlib.h>

enum { N = 60000 };

static void count_and_copy(int *bins, const int *seen, int *out, int n) {
#pragma acc parallel loop copy(bins[0:n], out[0:n]) copyin(seen[0:n])
    for (int i = 0; i < n; i++) {
#pragma acc atomic update
        bins[i] += 2;
        out[i] = seen[i];
    }
}

static void count_and_gather(int *bins, const int *seen, const int *at, int *out, int n) {
#pragma acc parallel loop copy(bins[0:n], out[0:n]) copyin(seen[0:n], at[0:n])
    for (int i = 0; i < n; i++) {
#pragma acc atomic update
        bins[at[i]] += 3;
        out[i] = seen[at[i]];
    }
}

static void count_and_clear(int *bins, int *same, const int *at, int n) {
#pragma acc parallel loop copy(bins[0:n], same[0:n]) copyin(at[0:n])
    for (int i = 0; i < n; i++) {
#pragma acc atomic update
        bins[at[i]] += 3;
        same[at[i]] = 1;
    }
}

static int all_are(const int *a, int value) {
    for (int i = 0; i < N; i++)
        if (a[i] != value) return 0;
    return 1;
}

int main(void) {
    int *bins = calloc(N, sizeof *bins), *out = calloc(N, sizeof *out), *at = calloc(N, sizeof *at);
    for (int i = 0; i < N; i++) at[i] = N - 1 - i;
    count_and_copy(bins, bins, out, N);
    if (!all_are(out, 2)) return 1;
    count_and_gather(bins, bins, at, out, N);
    if (!all_are(out, 5) || !all_are(bins, 5)) return 2;
    count_and_clear(bins, bins, at, N);
    return all_are(bins, 1) ? 0 : 3;
}
