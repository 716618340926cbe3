/* For profile_test.go, which knows these lines by their numbers. */
#include <openacc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 1000, STEPS = 5 };
static double größe[N], kept[N];

static void wasteful(double *out, int n) {
    for (int step = 0; step < STEPS; step++) {
#pragma acc parallel loop copyin(größe[0:n])
        for (int i = 0; i < n; i++)
            out[i] += größe[i];
    }
}

static void queued(void) {
#pragma acc data copy(kept)
    for (int step = 0; step < STEPS; step++) {
#pragma acc parallel loop async(1)
        for (int i = 0; i < N / 2; i++)
            kept[i]++;
#pragma acc update self(kept[N / 2:10]) async(2)
#pragma acc wait
    }
}

int main(int argc, char **argv) {
    const char *ending = argc > 1 ? argv[1] : "";
    double *out = calloc(N, sizeof *out);
    wasteful(out, N);
    queued();
    acc_copyin(kept, sizeof kept);
    acc_memcpy_from_device(out, acc_deviceptr(kept), 80);
    if (strcmp(ending, "fork") == 0 && fork() == 0) {
        wasteful(out, N);
        return 0;
    }
    wait(NULL);
    if (strcmp(ending, "kill") == 0) {
        usleep(200000); /* longer than the profiler keeps anything to itself */
        wasteful(out, N);
        raise(SIGKILL);
    }
    if (strcmp(ending, "shutdown") == 0) {
#pragma acc update device(kept) async(3)
        acc_shutdown(acc_get_device_type());
    }
#pragma acc enter data copyin(größe) async(4)
    return strcmp(ending, "fail") == 0 ? 7 : 0;
}
