/* Gangs are logical: a program that can count them finds as many as it asked for. */
#include "check.h"
#include <string.h>

static int a[BIG], b[BIG];

static void redundant_code(int gangs) {
    int count = 0, ticket = 0, seen[100] = {0};
#pragma acc parallel num_gangs(gangs) reduction(+ : count)
    count++;
    CHECK_EQ(count, gangs);

#pragma acc parallel num_gangs(gangs) copy(ticket)
    {
        int mine;
#pragma acc atomic capture
        mine = ticket++;
        seen[mine]++;
    }
    CHECK_EACH(g, 100, seen[g] == (g < gangs));

    count = 0;
#pragma acc parallel num_gangs(gangs) reduction(+ : count)
    {
        count += 1000000;
#pragma acc loop gang reduction(+ : count)
        for (int i = 0; i < BIG; i++)
            count++;
    }
    CHECK_EQ(count, 1000000 * gangs + BIG);

    count = 0;
#pragma acc parallel num_gangs(gangs) reduction(+ : count)
    {
#pragma acc loop seq reduction(+ : count)
        for (int i = 0; i < 10; i++)
            count++;
    }
    CHECK_EQ(count, 10 * gangs);
}

static void defaults(int zero) {
    int count = 0;
#pragma acc parallel reduction(+ : count)
    count++;
    CHECK_EQ(count, 1);

#pragma acc parallel num_workers(4) vector_length(32) reduction(+ : count)
    count++;
    CHECK_EQ(count, 2);

#pragma acc kernels num_gangs(8)
    count++;
    CHECK_EQ(count, 3);

    memset(a, 0, sizeof a);
#pragma acc parallel loop num_gangs(zero)
    for (int i = 0; i < BIG; i++)
        a[i]++;
    CHECK_EACH(i, BIG, a[i] == 1);
}

/* Each gang counts its own iterations, and keeps its count and its number from one loop to the next. */
static void state_of_each_gang(int gangs) {
    int ticket = 0, mine = 0, counts[100] = {0};
#pragma acc parallel num_gangs(gangs) copy(ticket) firstprivate(mine)
    {
        int me;
#pragma acc atomic capture
        me = ticket++;
#pragma acc loop gang(static : 3)
        for (int i = 0; i < BIG; i++) {
            a[i] = me;
            mine++;
        }
#pragma acc loop gang(static : 3)
        for (int i = 0; i < BIG; i++)
            b[i] = me;
        counts[me] = mine;
    }
    CHECK_EACH(i, BIG, a[i] == b[i] && a[i] == a[i / 3 % gangs * 3]);
    for (int i = 0; i < BIG; i++)
        counts[a[i]]--;
    CHECK_EACH(g, 100, counts[g] == 0);
    CHECK(gangs == 1 || a[0] != a[3]);
}

static void dimensions(int two) {
    enum { PLANES = SIZED(41, 5), ROWS = SIZED(43, 7) };
    int count = 0;
#pragma acc parallel num_gangs(two, 3, 4) copy(count)
    {
#pragma acc atomic
        count++;
    }
    CHECK_EQ(count, 24);

    memset(a, 0, sizeof a);
#pragma acc parallel loop num_gangs(two, 3, 4) gang(dim : 3)
    for (int k = 0; k < PLANES; k++) {
#pragma acc loop gang(dim : 2)
        for (int j = 0; j < ROWS; j++) {
#pragma acc loop gang(dim : 1) vector
            for (int i = 0; i < 47; i++)
                a[(k * ROWS + j) * 47 + i]++;
        }
    }
    CHECK_EACH(i, BIG, a[i] == (i < PLANES * ROWS * 47));

    /* The dimension that no loop shares out stays redundant. */
    memset(a, 0, sizeof a);
#pragma acc parallel loop num_gangs(two, 3) gang(dim : 2)
    for (int i = 0; i < 1000; i++) {
#pragma acc atomic
        a[i]++;
    }
    CHECK_EACH(i, 1000, a[i] == 2);
}

/* With the same static chunks, a gang finds in a later loop what it left in an earlier one. */
static void handed_from_loop_to_loop(int gangs) {
    int kept, seen[100];
#pragma acc parallel num_gangs(gangs) private(kept) copyout(seen[0 : gangs])
    {
#pragma acc loop gang(static : 1)
        for (int i = 0; i < gangs; i++)
            kept = 2 * i;
#pragma acc loop gang(static : 1)
        for (int i = 0; i < gangs; i++)
            seen[i] = kept;
    }
    CHECK_EACH(i, gangs, seen[i] == 2 * i);
}

int main(void) {
    int counts[] = {1, 2, 7, SIZED(100, 20)};
    for (int c = 0; c < 4; c++) {
        redundant_code(counts[c]);
        state_of_each_gang(counts[c]);
        handed_from_loop_to_loop(counts[c]);
    }
    defaults(opaque(0));
    dimensions(opaque(2));
    return finish();
}
