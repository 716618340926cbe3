// devices: host; files: support/chain_scalar.c
/* Regions that run as one must still give their own answers where what the compiler has guessed of them is false. */
#include <stdio.h>
#include <stdlib.h>

enum { N = 64 };
extern double factor; /* another file hands out its address */
double *address_of_factor(void);
static int failures;

static void expect(const char *what, double got, double want) {
    if (got != want) printf("%s: %g, not %g\n", what, got, want), failures++;
}

/* The host reads 'factor' for the second region, and the first may write it. */
static void scale_by_factor(int n, double *first, double *second) {
#pragma acc parallel loop
    for (int i = 0; i < n; i++) first[i] = 3;
#pragma acc parallel loop
    for (int i = 0; i < n; i++) second[i] = first[i] * factor;
}

/* Each region is independent even if the arrays overlap, but then they cannot be swept together. */
static void shift(int n, double *from, double *to) {
#pragma acc parallel loop
    for (int i = 0; i < n; i++) from[i] = i;
#pragma acc parallel loop
    for (int i = 0; i < n; i++) to[i] = -to[i];
#pragma acc parallel loop
    for (int i = 0; i < n; i++) from[i] += 1;
}

/* The loop may be empty, and some of its regions may be left to one thread. */
static double sum_down(int rows, int serial_row, double (*a)[N]) {
    double t[N][N], total = 0;
    int row = 0;
#pragma acc parallel loop
    for (int j = 0; j < N; j++)
        for (int i = 0; i < N; i++) t[j][i] = j + i;
    row = 1;
#pragma acc parallel loop
    for (int i = 0; i < N; i++) t[row - 1][i] += 1;
    for (row = 1; row < rows; row++) {
#pragma acc parallel loop if(row != serial_row)
        for (int i = 0; i < N; i++) t[row][i] += t[row - 1][i];
#pragma acc parallel loop
        for (int i = 0; i < N; i++) a[row][i] = t[row][i];
    }
    for (int j = 1; j < rows; j++) total += a[j][1];
    return total + 1000 * row;
}

int main(void) {
    static double a[N][N], pool[4096];
    double result = 0;
    scale_by_factor(1, address_of_factor(), &result);
    expect("a pointer to a scalar", result, 9);

    shift(3000, pool, pool + 1000);
    expect("overlap, early", pool[1000], -999);
    expect("overlap, late", pool[2999], -2998);

    for (int rows = 1; rows <= 5; rows += 4)
        for (int serial_row = 0; serial_row < 4; serial_row++)
            expect("a loop of regions", sum_down(rows, serial_row, a), rows == 1 ? 1000 : 5000 + 4 + 7 + 11 + 16);
    return failures;
}
