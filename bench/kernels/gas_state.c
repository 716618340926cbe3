/* Serial-looking: an equation of state down each column, in a loop marked seq, with a struct as scratch and a fixed divisor. */
#include "bench.h"

struct state {
    double density, energy, pressure, sound;
};

static int columns, levels;
static double *mass, *heat, *speed;

static void update(int count, int depth, double volume, const double *restrict m, const double *restrict e, double *restrict c) {
    struct state s;
#pragma acc parallel loop private(s) present(m[0 : count * depth], e[0 : count * depth], c[0 : count * depth])
#pragma omp parallel for private(s)
    for (int column = 0; column < count; column++)
#pragma acc loop seq
        for (int k = 0; k < depth; k++) {
            int at = column * depth + k;
            s.density = (1 + m[at]) / volume;
            s.energy = e[at] / volume;
            s.pressure = s.energy > 0.1 ? 0.4 * s.energy : 0.04;
            s.sound = sqrt(1.4 * s.pressure / s.density);
            c[at] = 0.5 * (c[at] + s.sound);
        }
}

static void setup(int tiny) {
    columns = tiny ? 13 : 600, levels = tiny ? 37 : 137;
    mass = random_array(columns * levels), heat = random_array(columns * levels), speed = random_array(columns * levels);
}

static void run(void) {
#pragma acc data copyin(mass[0 : columns * levels], heat[0 : columns * levels]) copy(speed[0 : columns * levels])
    for (int step = 0; step < 60; step++)
        update(columns, levels, 1 + 0.01 * step, mass, heat, speed);
}

static double answer(void) { return checksum(speed, columns * levels); }
