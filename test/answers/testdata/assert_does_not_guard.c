// files: support/checked_row.c
// A failed assert, abort or exit guards all that follows it: in its team, in its callers and in later kernels.
// Each case runs in a child, which must end as the failure says, and not at the wild access after it.
#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 64, STATUS = 7 };
static double a[N][N];
static long row[N];

#pragma acc routine seq
long checked_elsewhere(long row);
#pragma acc routine vector
void check_all_elsewhere(const long *rows);

#pragma acc routine seq
static void check(long value) { assert(value < N); }

#pragma acc routine seq
static void check_twice_removed(long value) { check(value); }

#pragma acc routine vector
static void fill(double (*to)[N], long at) {
    if (at >= N) exit(STATUS);
#pragma acc loop vector
    for (int j = 0; j < N; j++) to[at][j] = j;
}

static void in_a_gang(void) {
#pragma acc parallel loop gang
    for (int i = 0; i < N; i++) {
        assert(row[i] < N);
#pragma acc loop vector
        for (int j = 0; j < N; j++) a[row[i]][j] = j;
    }
}

static void in_a_lane_of_a_worker(void) {
#pragma acc parallel loop gang num_workers(2) vector_length(32)
    for (int i = 0; i < 2; i++) {
#pragma acc loop worker
        for (int w = 0; w < 2; w++) {
#pragma acc loop vector
            for (int j = 0; j < N / 2; j++) assert(row[w * N / 2 + j] < N);
        }
#pragma acc loop vector
        for (int j = 0; j < N; j++) a[row[j]][i] = j;
    }
}

static void in_a_callee(void) {
    double sum = 0;
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < N; i++) {
        check_twice_removed(row[i]);
        sum += a[row[i]][0];
    }
    a[0][0] = sum;
}

static void in_a_vector_routine(void) {
#pragma acc parallel loop gang
    for (int i = 0; i < N; i++) {
        fill(a, row[i]);
        a[row[i]][0] = 1;
    }
}

static void in_another_file(void) {
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
        checked_elsewhere(row[i]);
        a[row[i]][0] = 1;
    }
}

static void in_a_team_of_another_file(void) {
#pragma acc parallel loop gang
    for (int i = 0; i < N; i++) {
        check_all_elsewhere(row);
#pragma acc loop vector
        for (int j = 0; j < N; j++) a[row[j]][i] = j;
    }
}

static void in_an_earlier_kernel(void) {
#pragma acc parallel
    {
        assert(row[9] < N);
#pragma acc loop
        for (int j = 0; j < N; j++) a[row[9]][j] = j;
    }
}

static void on_a_queue_that_is_awaited(void) {
#pragma acc data copy(a, row)
    {
#pragma acc parallel loop async(1)
        for (int i = 0; i < N; i++)
            if (row[i] >= N) exit(STATUS);
#pragma acc parallel loop wait(1) async(2)
        for (int i = 0; i < N; i++) a[row[i]][i] = i;
#pragma acc wait
    }
}

// A fault on a GPU also gives status 1, so the message decides.
static int stops(const char *name, void (*run)(void), int exits) {
    FILE *errors = tmpfile();
    pid_t child = fork();
    if (child == 0) {
        dup2(fileno(errors), STDERR_FILENO);
        run();
        _exit(0);
    }
    int status = 0;
    char said[4096] = "";
    waitpid(child, &status, 0);
    rewind(errors);
    said[fread(said, 1, sizeof said - 1, errors)] = 0;
    int aborted = WIFSIGNALED(status) ? WTERMSIG(status) == SIGABRT : WEXITSTATUS(status) == 1;
    int right = exits ? WIFEXITED(status) && WEXITSTATUS(status) == STATUS : aborted && strstr(said, "ssertion");
    if (!right) fprintf(stderr, "%s: status %#x: %s\n", name, status, said);
    return right;
}

#define ASSERTS(name) stops(#name, name, 0)
#define EXITS(name) stops(#name, name, 1)

int main(void) {
    for (int i = 0; i < N; i++) row[i] = i == 9 ? 1L << 34 : i;
    return !(ASSERTS(in_a_gang) & ASSERTS(in_a_lane_of_a_worker) & ASSERTS(in_a_callee) & EXITS(in_a_vector_routine) &
             ASSERTS(in_another_file) & ASSERTS(in_a_team_of_another_file) & ASSERTS(in_an_earlier_kernel) &
             EXITS(on_a_queue_that_is_awaited));
}
