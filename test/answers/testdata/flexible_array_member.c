/* A struct and its flexible array member stay together on the device, however they are mapped. */
#include "expect.h"

struct vec {
    long n;
    double v[];
};

static struct vec constant = {3, {1, 2, 3}};

static void add(struct vec *p, int i, double amount) { p->v[i] += amount; }

static void add_to_all(struct vec *p, double amount) {
#pragma acc parallel loop present(p[0:1])
    for (int i = 0; i < p->n; i++) add(p, i, amount);
}

int main(void) {
    struct vec *p = calloc(1, sizeof *p + 1000 * sizeof(double));
    p->n = 1000;
#pragma acc parallel loop copy(p[0:1], p->v[0:1000])
    for (int i = 0; i < p->n; i++) p->v[i] = i;
    EXPECT(p->v[999] == 999);

#pragma acc parallel loop
    for (int i = 0; i < p->n; i++) p->v[i] += 1;
    EXPECT(p->v[999] == 1000);

#pragma acc data copyin(p[0:1]) copy(p->v[0:1000])
    add_to_all(p, 1);
    EXPECT(p->v[999] == 1001);

#pragma acc enter data copyin(p[0:1], p->v[0:1000])
    add_to_all(p, 1);
#pragma acc exit data copyout(p->v[0:1000])
    EXPECT(p->v[999] == 1002);
#pragma acc exit data delete(p)

#pragma acc data copyin(p[0:1])
#pragma acc data copy(p->v[0:1000])
    add_to_all(p, 1);
    EXPECT(p->v[999] == 1003);

#pragma acc parallel loop
    for (int i = 0; i < constant.n; i++) constant.v[i] *= 2;
    EXPECT(constant.v[2] == 6);
}
