/* Histograms: particles share their charge among the four nearest points of a grid. */
#include "bench.h"

enum { SIDE = 65 };

struct particle {
    double x, y, charge;
};

static int count;
static struct particle *particles;
static double *density;

static void deposit(int n, const struct particle *restrict p, double *restrict rho) {
#pragma acc parallel loop gang vector present(p[0 : n], rho[0 : SIDE * SIDE])
#pragma omp parallel for reduction(+ : rho[0 : SIDE * SIDE])
    for (int m = 0; m < n; m++) {
        int i = (int)p[m].x, j = (int)p[m].y;
        double right = p[m].x - i, top = p[m].y - j;
#pragma acc atomic update
        rho[j * SIDE + i] += p[m].charge * (1 - right) * (1 - top);
#pragma acc atomic update
        rho[j * SIDE + i + 1] += p[m].charge * right * (1 - top);
#pragma acc atomic update
        rho[(j + 1) * SIDE + i] += p[m].charge * (1 - right) * top;
#pragma acc atomic update
        rho[(j + 1) * SIDE + i + 1] += p[m].charge * right * top;
    }
}

static void setup(int tiny) {
    count = tiny ? 1003 : 700001;
    particles = allocate(count * sizeof *particles);
    for (int m = 0; m < count; m++)
        particles[m].x = (SIDE - 1) * uniform(), particles[m].y = (SIDE - 1) * uniform(), particles[m].charge = uniform();
    density = random_array(SIDE * SIDE);
}

static void run(void) {
#pragma acc data copyin(particles[0 : count]) copy(density[0 : SIDE * SIDE])
    for (int step = 0; step < 6; step++)
        deposit(count, particles, density);
}

static double answer(void) { return checksum(density, SIDE * SIDE); }
