/* How loops and cached windows lie on a GPU. */
#pragma acc routine gang
void elsewhere(double *a);

void loops(int n, double a[restrict n][n], const double b[restrict n][n], double *restrict sums, const int *start, float *to, float *from) {
#pragma acc parallel loop copy(a) copyin(b)
    for (int j = 0; j < n; j++)     // remark: on GPUs: loop 'j': gang worker$
        for (int i = 0; i < n; i++) // remark: on GPUs: loop 'i': gang vector$
            a[j][i] = b[j][i];

#pragma acc parallel loop copy(a) copyin(b)
    for (int i = 0; i < n; i++)     // remark: on GPUs: loop 'i': gang vector$
        for (int j = 0; j < n; j++) // remark: on GPUs: loop 'j': gang worker$
            a[j][i] = b[j][i];

#pragma acc parallel loop gang copyin(b) copyout(sums[0 : n])
    for (int j = 0; j < n; j++) { // remark: on GPUs: loop 'j': gang worker$
        double sum = 0;
#pragma acc loop vector reduction(+ : sum)
        for (int i = 0; i < n; i++) // remark: on GPUs: loop 'i': vector$
            sum += b[j][i];
        sums[j] = sum;
    }

#pragma acc parallel loop gang copyin(b) copyout(sums[0 : n])
    for (int j = 0; j < n; j++) {
        double halves[2] = {0, 0};
#pragma acc loop vector reduction(+ : halves)
        for (int i = 0; i < n; i++) // remark: ^loop 'i': independent, and runs in order within a thread
            halves[i % 2] += b[j][i];
        sums[j] = halves[0] - halves[1];
    }

#pragma acc parallel loop gang present(to, from, start)
    for (int j = 1; j < n; j++) {
#pragma acc loop auto vector
        for (int i = start[j - 1]; i < start[j]; i++) // remark: on GPUs: loop 'i': runs in order within a thread
            to[i] += from[i];
    }

#pragma acc kernels copy(sums[0 : n]) copyin(start[0 : n])
    for (int j = 1; j < n; j++)
#pragma acc loop independent
        for (int i = start[j - 1]; i < start[j]; i++) // remark: on GPUs: one gang runs this loop
            sums[i] += j;

#pragma acc parallel copy(sums[0 : n])
    elsewhere(sums); // remark: on GPUs: one gang runs 'elsewhere'

#pragma acc parallel loop copy(sums[0 : n]) device_type(nvidia) gang vector device_type(*) seq
    for (int i = 0; i < n; i++) // remark: on nvidia: loop 'i': gang vector$
        sums[i] = 0;
}

void windows(int n, double *restrict a, const double *restrict b, double *c) {
#pragma acc data copy(a[0 : n], c[0 : n]) copyin(b[0 : n])
    {
#pragma acc parallel loop
        for (int i = 1; i < n - 1; i++) {
#pragma acc cache(b[i - 1 : 3]) // remark: 'b.*' is cached in shared memory
            a[i] = b[i - 1] + b[i + 1];
        }
#pragma acc parallel loop
        for (int i = 1; i < n - 1; i++) {
#pragma acc cache(b[i - 1 : 3]) // remark: the kernel may write it
            c[i] = b[i - 1] + b[i + 1];
        }
#pragma acc parallel loop
        for (int i = 0; i < n - 5000; i++) {
#pragma acc cache(b[i : 5000]) // remark: it is too large
            a[i] = b[i] + b[i + 4999];
        }
#pragma acc parallel loop
        for (int i = 0; i < n / 2; i++) {
#pragma acc cache(b[2 * i : 2]) // remark: no threads would share it
            a[i] = b[2 * i] + b[2 * i + 1];
        }
    }
}
