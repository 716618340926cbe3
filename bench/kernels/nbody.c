/* N-body: gravity between all pairs of bodies, stored as an array of structs. */
#include "bench.h"

struct body {
    double x, y, z, mass;
};

static int count;
static struct body *bodies;
static double *accelerations;

static void attract(int n, const struct body *b, double *restrict a) {
#pragma acc parallel loop copyin(b[0 : n]) copyout(a[0 : 3 * n])
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        double ax = 0, ay = 0, az = 0;
#pragma acc loop reduction(+ : ax, ay, az)
#pragma omp simd reduction(+ : ax, ay, az)
        for (int j = 0; j < n; j++) {
            double dx = b[j].x - b[i].x, dy = b[j].y - b[i].y, dz = b[j].z - b[i].z;
            double squared = dx * dx + dy * dy + dz * dz + 1e-4;
            double pull = b[j].mass / (squared * sqrt(squared));
            ax += pull * dx;
            ay += pull * dy;
            az += pull * dz;
        }
        a[3 * i] = ax;
        a[3 * i + 1] = ay;
        a[3 * i + 2] = az;
    }
}

static void setup(int tiny) {
    count = tiny ? 53 : 3000;
    bodies = allocate(count * sizeof *bodies);
    for (int i = 0; i < count; i++) {
        bodies[i].x = uniform(), bodies[i].y = uniform(), bodies[i].z = uniform();
        bodies[i].mass = uniform();
    }
    accelerations = random_array(3 * count);
}

static void run(void) { attract(count, bodies, accelerations); }

static double answer(void) { return checksum(accelerations, 3 * count); }
