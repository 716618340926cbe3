/* N-body: the Coulomb potential of many atoms at each point of a plane, in single precision. */
#include "bench.h"

static int side, atoms;
static float *xs, *ys, *zs, *charges, *map;

static void sum_charges(int n, int count, float spacing, const float *restrict x, const float *restrict y,
                        const float *restrict z, const float *restrict q, float *restrict potential) {
#pragma acc kernels copyin(x[0 : count], y[0 : count], z[0 : count], q[0 : count]) copyout(potential[0 : n * n])
#pragma acc loop independent gang
#pragma omp parallel for collapse(2)
    for (int j = 0; j < n; j++)
#pragma acc loop independent vector(64)
        for (int i = 0; i < n; i++) {
            float sum = 0;
#pragma acc loop seq
#pragma omp simd reduction(+ : sum)
            for (int a = 0; a < count; a++) {
                float dx = i * spacing - x[a], dy = j * spacing - y[a], dz = 0.1f + z[a];
                sum += q[a] / sqrtf(dx * dx + dy * dy + dz * dz);
            }
            potential[j * n + i] = sum;
        }
}

static void setup(int tiny) {
    side = tiny ? 19 : 130, atoms = tiny ? 43 : 1201;
    xs = random_floats(atoms), ys = random_floats(atoms), zs = random_floats(atoms), charges = random_floats(atoms);
    map = random_floats(side * side);
    facts.tolerance = 1e-5;
}

static void run(void) { sum_charges(side, atoms, 1.0f / side, xs, ys, zs, charges, map); }

static double answer(void) { return checksum_floats(map, side * side); }
