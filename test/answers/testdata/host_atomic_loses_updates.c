// flags: -pthread; devices: host
// Atomics in host code and in a region exclude each other, in every form, and evaluate their operands once.
#include <complex.h>
#include <pthread.h>
#include <stdio.h>

enum { N = 300000 };
static struct totals {
    long hits, tickets;
    double sums[2];
    unsigned char small;
    float complex turned;
    int *cursor;
} totals;

#pragma acc routine seq
static int counted(int *calls) {
    ++*calls;
    return 1;
}

// Gives the sum of its tickets, or -1 if a retry has repeated an effect.
#pragma acc routine seq
static long count(struct totals *t) {
    long mine = 0, ticket[2];
    int calls = 0, at = 0;
    for (int i = 0; i < N; i++) {
#pragma acc atomic update
        (t->hits)++;
#pragma acc atomic
        t->sums[at++ % 2] += i % 2 ? counted(&calls) : 2 * counted(&calls) - 1;
#pragma acc atomic
        t->small = 3 + t->small;
#pragma acc atomic
        t->turned += I;
#pragma acc atomic
        --t->cursor;
#pragma acc atomic capture
        {
            ticket[counted(&calls)] = t->tickets;
            t->tickets += 1;
        }
        mine += ticket[1];
    }
#pragma acc atomic read
    ticket[0] = t->hits;
    return calls == 2 * N && at == N && ticket[0] >= N ? mine : -1;
}

static long others;

static void *other(void *unused) {
    others = count(&totals);
    return unused;
}

int main(void) {
    static int cells[2 * N];
    long own = 0;
    pthread_t thread;
#pragma acc atomic write
    totals.cursor = cells + 2 * N;
    pthread_create(&thread, 0, other, 0);
#pragma acc serial copy(totals, own)
    own = count(&totals);
    pthread_join(thread, 0);
    printf("%ld hits; tickets %ld and %ld\n", totals.hits, own, others);
    return totals.hits != 2 * N || totals.sums[0] != N || totals.sums[1] != N || totals.small != 6 * N % 256 ||
           totals.turned != 2 * N * I || totals.cursor != cells || own + others != N * (2L * N - 1);
}
