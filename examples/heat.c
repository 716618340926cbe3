/* Heat flow in a square plate whose edges are held at zero.
 *
 *     gangway run examples/heat.c
 *
 * The plate starts as two sine waves. Each decays at a known rate, so the result can be checked. */
#include <math.h>
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 513, STEPS = 16000 };

static const double pi = 3.14159265358979323846;

/* The solution of du/dt = d²u/dx² + d²u/dy² on the unit square. */
static double exact(double x, double y, double t) {
    return exp(-2 * pi * pi * t) * sin(pi * x) * sin(pi * y) +
           exp(-13 * pi * pi * t) * sin(3 * pi * x) * sin(2 * pi * y);
}

static void step(double (*from)[N], double (*to)[N], double rate) {
    /* Rows are shared among the cores, and each row among the vector lanes. */
#pragma acc parallel loop collapse(2) present(from[0 : N], to[0 : N])
    for (int j = 1; j < N - 1; j++)
        for (int i = 1; i < N - 1; i++)
            to[j][i] = from[j][i] + rate * (from[j][i - 1] + from[j][i + 1] + from[j - 1][i] +
                                            from[j + 1][i] - 4 * from[j][i]);
}

int main(void) {
    static double u[N][N], next[N][N];
    const double h = 1.0 / (N - 1), rate = 0.2; /* stable up to 0.25 */
    const double end = STEPS * rate * h * h;
    double error = 0;

    /* Both grids stay on the device throughout. Only the error comes back. */
#pragma acc data create(zero : u, next)
    {
#pragma acc parallel loop collapse(2)
        for (int j = 1; j < N - 1; j++)
            for (int i = 1; i < N - 1; i++)
                u[j][i] = exact(i * h, j * h, 0);

        for (int done = 0; done < STEPS; done += 2) {
            step(u, next, rate);
            step(next, u, rate);
        }

#pragma acc parallel loop collapse(2) reduction(+ : error)
        for (int j = 0; j < N; j++)
            for (int i = 0; i < N; i++)
                error += pow(u[j][i] - exact(i * h, j * h, end), 2);
    }
    error = sqrt(error / (N * N));

    acc_device_t type = acc_get_device_type();
    printf("device: %s (%s)\n", acc_device_type_name(type),
           acc_get_property_string(acc_get_device_num(type), type, acc_property_name));
    printf("%d x %d points, %d steps to t = %.4f\n", N, N, STEPS, end);
    printf("error against the exact solution: %.2e\n", error);

    /* The method's own error shrinks with the square of the spacing. */
    return error < 2 * h * h ? EXIT_SUCCESS : EXIT_FAILURE;
}
