/* A scalar that no pointer of a region can reach stays in a register. */
int scanf(const char *, ...);
void total_over_ranks(double *value);

double step;
int cells;

double relax(double **rows, double *flat) {
    double error = 0;
    scanf("%d", &cells);
#pragma acc kernels // remark: implicit copyin\(step\), passed by value
    for (int i = 0; i < cells; i++) { // remark: implicit reduction\(\+:error\)
        flat[i] *= step;
        error += rows[0][i];
    }
    total_over_ranks(&error);
    return error;
}

double scale;
double *alias = &scale;

void rescale(double *a, int n) {
#pragma acc kernels // remark: implicit copyin\(scale\)$
    for (int i = 0; i < n; i++) a[i] *= scale; // remark: if a test at run time shows that the arrays do not overlap
}
