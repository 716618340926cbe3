// flags: -pthread
/* Regions and data directives from several host threads at once. */
#include "check.h"
#include <pthread.h>
#include <stdlib.h>

enum { THREADS = 4, ROUNDS = 10 };
static int shared_input[BIG];

struct job {
    int number;
    long total;
};

static void *work(void *argument) {
    struct job *job = argument;
    int number = job->number, *own = malloc(BIG * sizeof *own);
    for (int round = 0; round < ROUNDS; round++) {
        long total = 0;
#pragma acc data copyin(shared_input) create(own[0 : BIG])
        {
#pragma acc parallel loop async(number)
            for (int i = 0; i < BIG; i++)
                own[i] = shared_input[i] + number;
#pragma acc parallel loop wait(number) reduction(+ : total)
            for (int i = 0; i < BIG; i++)
                total += own[i];
        }
        job->total += total;
    }
    free(own);
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    struct job jobs[THREADS];
    FILL(shared_input, BIG, i, 2);
    for (int t = 0; t < THREADS; t++) {
        jobs[t] = (struct job){t, 0};
        CHECK_EQ(pthread_create(&threads[t], NULL, work, &jobs[t]), 0);
    }
    for (int t = 0; t < THREADS; t++) {
        CHECK_EQ(pthread_join(threads[t], NULL), 0);
        CHECK_EQ(jobs[t].total, (long)ROUNDS * BIG * (2 + t));
    }
    return finish();
}
