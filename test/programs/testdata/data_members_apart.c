// stops on discrete opencl nvidia pezy: only some members of 'pair' are present
/* A region that cannot know that its struct is mapped in parts. */
#include "check.h"

struct pair {
    int count;
    double weight;
};

static void enter(struct pair *p);

int main(void) {
    struct pair pair = {1, 2};
    double sum = 0;
    enter(&pair);
#pragma acc serial copyout(sum)
    sum = pair.count + pair.weight;
    CHECK(sum == 3);
    return finish();
}

static void enter(struct pair *p) {
#pragma acc enter data copyin(p->count, p->weight)
}
