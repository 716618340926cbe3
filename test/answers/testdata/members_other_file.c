// files: support/members_other_file.c
/* Members that another file has mapped one by one are found by regions, and by the routines that they call. */
#include "expect.h"
#include "support/members_other_file.h"

static double ratio(const struct fluid *f) { return f->viscosity / f->density; }

static double first_sample(const struct series *s) { return s->samples[0]; }

static void apart(void) {
    struct fluid water = {'w', 2, 6, 10, {0}}, *f = &water;
    double r[4];
    put(f);
#pragma acc serial
    water.viscosity = 8;
#pragma acc parallel loop
    for (int i = 0; i < 4; i++) r[i] = ratio(f);
    EXPECT(r[1] == 4);
#pragma acc parallel loop
    for (int i = 0; i < 4; i++) f->cells[i] = product(f);
#pragma acc serial
    f->scale = 3; /* which no clause has mapped */
#pragma acc serial
    water.kind += water.density;
    take(f);
    EXPECT(water.cells[3] == 160 && water.viscosity == 8 && water.scale == 3 && water.kind == 'y');
}

static void followed_by_routines(void) {
    struct series s = {4, calloc(4, sizeof(double))};
    double *samples = s.samples, sum = 0;
#pragma acc data create(samples[0:4])
    {
#pragma acc parallel loop
        for (int i = 0; i < 4; i++) samples[i] = i + 1;
#pragma acc serial copy(sum)
        sum += first_sample(&s);
#pragma acc serial copy(sum)
        sum += last_sample(s);
    }
    EXPECT(sum == 5 && s.samples == samples);
}

int main(void) {
    apart();
    followed_by_routines();
}
