// files: support/scalar_as_array.c; stops on host discrete opencl nvidia: scalar_as_array.c:6: error: this region uses 'a' as an array, but it points at the scalar 'factor'
/* Another file hands a region one of the region's own scalars as an array of one element. That is an error, not a wrong answer. */
double factor = 3, squares[1];

void square(double *a, int n) {
#pragma acc kernels
    for (int i = 0; i < n; i++) {
        a[i] *= factor;
        squares[i] = factor;
    }
}
