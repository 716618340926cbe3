/* Maps members one by one, out of sight of the regions that use them. */
#include "members_other_file.h"

void put(struct fluid *f) {
#pragma acc enter data copyin(f->density)
#pragma acc enter data copyin(f->viscosity, f->cells)
}

void take(struct fluid *f) {
#pragma acc exit data copyout(f->density, f->viscosity, f->cells)
}

double product(const struct fluid *f) { return f->viscosity * f->density * f->scale; }

double last_sample(struct series s) { return s.samples[s.count - 1]; }
