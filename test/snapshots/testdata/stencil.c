double fmax(double, double), fabs(double);

double relax(int n, int m, const double in[n][m], double out[n][m]) {
    double change = 0;
#pragma acc parallel loop collapse(2) reduction(max : change) copyin(in) copyout(out[1 : n - 2])
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < m - 1; j++) {
            out[i][j] = 0.25 * (in[i - 1][j] + in[i + 1][j] + in[i][j - 1] + in[i][j + 1]);
            change = fmax(change, fabs(out[i][j] - in[i][j]));
        }
    return change;
}
