/* A region finds the members of a struct, though it cannot know that they are mapped one by one. */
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
