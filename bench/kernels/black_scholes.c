/* Maths: the prices of European options in single precision, through a routine that is called twice. */
#include "bench.h"

static int count;
static float *spots, *strikes, *terms, *call_prices, *put_prices;

#pragma acc routine seq
static inline float normal_below(float d) { return 0.5f * erfcf(-0.70710678f * d); }

static void price(int n, float rate, float volatility, const float *spot, const float *strike, const float *years,
                  float *restrict call, float *restrict put) {
#pragma acc parallel loop gang vector vector_length(256) copyin(spot[0 : n], strike[0 : n], years[0 : n])          \
    copyout(call[0 : n], put[0 : n])
#pragma omp parallel for simd
    for (int i = 0; i < n; i++) {
        float spread = volatility * sqrtf(years[i]);
        float d1 = (logf(spot[i] / strike[i]) + (rate + 0.5f * volatility * volatility) * years[i]) / spread;
        float discounted = strike[i] * expf(-rate * years[i]);
        call[i] = spot[i] * normal_below(d1) - discounted * normal_below(d1 - spread);
        put[i] = call[i] - spot[i] + discounted;
    }
}

static void setup(int tiny) {
    count = tiny ? 1003 : 1000003;
    spots = random_floats(count), strikes = random_floats(count), terms = random_floats(count);
    for (int i = 0; i < count; i++)
        spots[i] = 20 + 30 * spots[i], strikes[i] = 20 + 30 * strikes[i], terms[i] = 0.25f + 5 * terms[i];
    call_prices = random_floats(count), put_prices = random_floats(count);
    facts.tolerance = 1e-5;
}

static void run(void) { price(count, 0.02f, 0.3f, spots, strikes, terms, call_prices, put_prices); }

static double answer(void) { return checksum_floats(call_prices, count) + 2 * checksum_floats(put_prices, count); }
