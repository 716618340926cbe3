/* declare, at file scope and in functions. */
#include "check.h"
#include <openacc.h>
#include <stdlib.h>

enum { N = 100 };

static int initialised[3] = {1, 2, 3}, factor, resident[N], linked[N], *heap, *raw;
#pragma acc declare copyin(initialised) create(factor, heap) device_resident(resident)
#pragma acc declare link(linked) deviceptr(raw)

#pragma acc routine seq
static int from_globals(int i) { return factor * initialised[i % 3] + resident[i]; }

#pragma acc routine seq
static void bump_linked(int i) { linked[i]++; }

#pragma acc routine seq
static void bump_heap(int i) { heap[i]++; }

static void file_scope(void) {
    int out[N];
    CHECK(acc_is_present(initialised, sizeof initialised));
    factor = 10;
#pragma acc update device(factor)
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        resident[i] = i;
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        out[i] = from_globals(i);
    CHECK_EACH(i, N, out[i] == 10 * (i % 3 + 1) + i);

    /* A declared scalar is not firstprivate. */
#pragma acc serial
    factor++;
    CHECK_EQ(factor, SEPARATE_MEMORY ? 10 : 11);
#pragma acc update self(factor)
    CHECK_EQ(factor, 11);
}

static void links(void) {
    CHECK(!SEPARATE_MEMORY || !acc_is_present(linked, sizeof linked));
    for (int pass = 0; pass < 2; pass++) {
#pragma acc parallel loop copy(linked)
        for (int i = 0; i < N; i++)
            bump_linked(i);
    }
    CHECK_EACH(i, N, linked[i] == 2);
}

static void global_pointers(void) {
    heap = calloc(N, sizeof *heap);
#pragma acc enter data copyin(heap[0 : N])
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
        bump_heap(i);
        heap[i] += i;
    }
#pragma acc exit data copyout(heap[0 : N])
    CHECK_EACH(i, N, heap[i] == i + 1);

    raw = acc_malloc(N * sizeof *raw);
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        raw[i] = -i;
    acc_memcpy_from_device(heap, raw, N * sizeof *raw);
    CHECK_EACH(i, N, heap[i] == -i);
    acc_free(raw);
    free(heap);
}

/* The data leaves the device by whichever way the function returns. */
static int in_a_function(int *out, const int *in, int n, int leave_early) {
    int scratch[N];
#pragma acc declare create(scratch) copyin(in[0 : n]) copyout(out[0 : n])
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        out[i] = scratch[i] = in[i] + 1;
    if (leave_early)
        return 1;
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        out[i] += scratch[i];
    return 2;
}

static void needs_present(int *a) {
#pragma acc declare present(a[0 : N])
#pragma acc serial
    a[0] = 42;
}

int main(void) {
    file_scope();
    links();
    global_pointers();

    int in[N], out[N];
    FILL(in, N, i, i);
    for (int early = 0; early < 2; early++) {
        int times = in_a_function(out, in, N, early);
        CHECK_EACH(i, N, out[i] == times * (i + 1));
        CHECK(!SEPARATE_MEMORY || !acc_is_present(out, sizeof out));
    }
#pragma acc data copy(out)
    needs_present(out);
    CHECK_EQ(out[0], 42);
    return finish();
}
