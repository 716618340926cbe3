/* What only the CPU can run. */
#include <stdio.h>
#include <stdlib.h>

double elsewhere(double);

static int depth(int n) { return n > 0 ? 1 + depth(n / 2) : 0; } // remark: line 38 cannot run on .*opencl: 'depth' is recursive // remark: line 38 cannot run on pezy: 'depth' is recursive

static double extended(double x) {
    return x * (long double)x; // remark: line 40 cannot run on .*: GPUs have no 'long double'
}

struct flags {
    unsigned low : 3;
};
static struct flags flags_of(int n) { return (struct flags){n}; }

void f(int n, double *a, long double wide, double (*function)(double)) {
#pragma acc data copy(a[0 : n])
    {
#pragma acc serial
        a[0] = wide; // remark: line 21 cannot run on .*: GPUs have no 'long double'
#pragma acc serial
        a[0] = (long)((__int128)n * n >> 64); // remark: GPUs have no '__int128'
#pragma acc serial
        a[0] = (_Float16)a[1]; // remark: GPUs have no '_Float16'
#pragma acc serial
        a[0] = (__float128)a[1] / 3; // remark: GPUs have no '__float128'
#pragma acc serial
        if (n < 0) perror("n"); // remark: 'perror' has no body here .*; a run there stops if it gets here
#pragma acc serial
        a[0] = function(1);
#pragma acc serial
        a[0] = elsewhere(1); // remark: 'elsewhere' has no body here and no 'routine' directive
#pragma acc serial
        fprintf(stdin, "%d", n); // remark: 'fprintf' cannot be called on a GPU

#pragma acc serial
        a[0] = depth(n);
#pragma acc serial
        a[0] = extended(a[1]);

        /* These are fine. */
#pragma acc serial
        a[0] = (double)0.1L + sizeof(long double) + flags_of(n).low;
    }
}

void lengths(int *length) {
#pragma acc serial copy(length[0 : 1])
    *length = printf("text"); // remark: a GPU cannot tell how much 'printf' prints
#pragma acc serial copy(length[0 : 1])
    printf("text%n", length); // remark: a GPU cannot tell how much 'printf' prints
#pragma acc serial copy(length[0 : 1])
    if ((*length && printf("text"), printf("more") < 0)) abort();
}
