/* The cost of a launch: a hundred kernels of one block, with a wait after each or only after the last. */
#include "bench.h"

enum { LAUNCHES = 100, LENGTH = 256 };

static struct array counts;
static void *kernel;

static struct array setup(int tiny) {
    (void)tiny;
    kernel = cuda_kernel("increment");
    return counts = random_array(LENGTH);
}

static void run_twin(int wait_for_each) {
    struct {
        void *count;
    } argument = {counts.twin};
    for (int done = 1; done <= LAUNCHES; done++) {
        cuda_launch(kernel, (struct extent){1, 1}, (struct extent){LENGTH, 1}, &argument);
        if (wait_for_each || done == LAUNCHES)
            cuda_wait();
    }
}

static void openacc_waiting(void) {
    double *count = counts.host;
    for (int done = 0; done < LAUNCHES; done++) {
#pragma acc parallel loop present(count[0 : LENGTH])
        for (int i = 0; i < LENGTH; i++)
            count[i] += 1;
    }
}

static void twin_waiting(void) { run_twin(1); }
const struct benchmark launch = {"launch", setup, openacc_waiting, twin_waiting, NULL};

static void openacc_queued(void) {
    double *count = counts.host;
    for (int done = 0; done < LAUNCHES; done++) {
#pragma acc parallel loop present(count[0 : LENGTH]) async(1)
        for (int i = 0; i < LENGTH; i++)
            count[i] += 1;
    }
#pragma acc wait(1)
}

static void twin_queued(void) { run_twin(0); }
const struct benchmark launch_async = {"launch_async", setup, openacc_queued, twin_queued, NULL};
