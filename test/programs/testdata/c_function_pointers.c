// stops on opencl nvidia pezy: this pointer leads to a function that has no device version
/* Calls through pointers, whether a region or the host took the address. */
#include "twin.h"
#include <math.h>

typedef int operation(int);

#pragma acc routine seq
static int twice(int x) { return 2 * x; }
#pragma acc routine seq
static int negate(int x) { return -x; }

static int apply(operation *f, int x) { return f(f(x)); }

static void passed_in(operation *f, double (*g)(double)) {
    TWIN(double, result = f(i) + g(i));
}

int main(void) {
    TWIN(int, operation *f = i % 2 ? twice : &negate; result = (*f)(i) + (f == twice));
    TWIN(int, operation *table[] = {twice, negate}; result = table[i % 2](i));
    TWIN(int, result = apply(twice, i));
    passed_in(opaque(1) ? twice : negate, sqrt);
    return finish();
}
