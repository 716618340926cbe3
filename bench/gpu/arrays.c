#include <assert.h>
#include <err.h>
#include <openacc.h>
#include <stdlib.h>

#include "bench.h"

enum { MOST_ARRAYS = 8 };
static struct array arrays[MOST_ARRAYS];
static int array_count;

void *allocate(size_t bytes) {
    void *memory = malloc(bytes);
    if (!memory)
        err(1, "allocating %zu bytes", bytes);
    return memory;
}

/* Between 0 and 1. Zeros would hide wrong indices, and can run faster than real data. */
double uniform(void) {
    static unsigned long long state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (double)(state >> 11) * 0x1p-53;
}

struct array share(void *allocated, size_t bytes) {
    struct array array = {allocated, cuda_allocate(bytes), bytes, .on_host = 0};
    cuda_upload(array.twin, array.host, bytes);
    acc_copyin(array.host, bytes);
    assert(array_count < MOST_ARRAYS);
    return arrays[array_count++] = array;
}

struct array random_array(size_t count) {
    double *values = allocate(count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = uniform();
    return share(values, count * sizeof *values);
}

void release_arrays(void) {
    while (array_count > 0) {
        struct array array = arrays[--array_count];
        acc_delete(array.host, array.bytes);
        cuda_release(array.twin);
        free(array.host);
    }
}
