struct particle {
    float position[3], mass;
    unsigned char cell;
};

static float gravity = 9.8f;
#pragma acc declare copyin(gravity)

#pragma acc routine seq
float energy(const struct particle *p) { return p->mass * gravity * p->position[2]; }

void by_cell(long n, struct particle *all, float totals[256]) {
#pragma acc data copyin(all[0 : n]) copy(totals)
#pragma acc parallel loop
    for (struct particle *p = all; p < all + n; p++) {
        float own = p->mass * gravity;
#pragma acc atomic
        totals[p->cell] += own;
    }
}
