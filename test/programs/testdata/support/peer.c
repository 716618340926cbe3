/* The C half of fortran_with_c.f90. */
#pragma acc routine seq
double plus_one(double x);

#pragma acc routine seq
int triple(int i) { return 3 * i; }

void scale_present(double *x, int n, double factor) {
#pragma acc parallel loop present(x[0:n])
    for (int i = 0; i < n; i++)
        x[i] = plus_one(x[i] * factor);
}

int *EnterSquares(int n) {
    static int squares[1000];
#pragma acc enter data create(squares[0:n])
#pragma acc parallel loop present(squares[0:n])
    for (int i = 0; i < n; i++)
        squares[i] = i * i;
    return squares;
}
