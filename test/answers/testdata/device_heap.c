/* Kernels allocate and free: scratch in a routine, far more in all than the heap holds, and lists that one region
 * builds and another frees. The error paths, which no run takes, hold what no GPU can do. */
#include <stdio.h>
#include <stdlib.h>

#include "expect.h"

enum { N = 500 };

struct node {
    struct node *next;
    int value;
};

#pragma acc routine seq
static long triangle(int n) {
    int *w = malloc(n * sizeof *w);
    if (!w) {
        char text[40];
        snprintf(text, sizeof text, "no room for %d", n);
        fprintf(stderr, "%s\n", text);
        fputs("giving up", stderr);
        fputc('\n', stderr);
        fflush(stdout);
        perror("malloc");
        exit(1);
    }
    for (int i = 0; i < n; i++) w[i] = i;
    w = realloc(w, 3 * n * sizeof *w);
    long *sums = calloc(n + 1, sizeof *sums);
    for (int i = 0; i < n; i++) sums[i + 1] += sums[i] + w[i];
    long total = sums[n];
    free(w);
    free(sums);
    free(NULL);
    return total;
}

int main(void) {
    long totals[N];
    struct node *lists[N];
    setenv("GANGWAY_HEAP_MEGABYTES", "16", 1);
#pragma acc parallel loop copyout(totals)
    for (int i = 0; i < N; i++)
        for (int again = 0; again < 20; again++) totals[i] = triangle(i + 1);
    for (int i = 0; i < N; i++) EXPECT(totals[i] == i * (i + 1L) / 2);

#pragma acc data create(lists)
    {
#pragma acc parallel loop
        for (int i = 0; i < N; i++) {
            lists[i] = NULL;
            for (int k = 0; k < i % 7; k++) {
                struct node *first = malloc(sizeof *first);
                *first = (struct node){lists[i], i};
                lists[i] = first;
            }
        }
#pragma acc parallel loop gang copyout(totals)
        for (int i = 0; i < N; i++) {
            int *shared = malloc(64 * sizeof *shared);
            long total = 0;
#pragma acc loop vector
            for (int k = 0; k < 64; k++) shared[k] = k;
#pragma acc loop vector reduction(+ : total)
            for (int k = 0; k < 64; k++) total += shared[63 - k];
            if (i % 2) free(shared);
            for (struct node *next, *node = lists[N - 1 - i]; node; node = next) {
                total += node->value;
                next = node->next;
                free(node);
            }
            totals[N - 1 - i] = total;
            if (total < 0) totals[i] = rand();
        }
    }
    for (int i = 0; i < N; i++) EXPECT(totals[i] == 2016 + i * (i % 7));
    return 0;
}
