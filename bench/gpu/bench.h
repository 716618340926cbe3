/* Each benchmark is a kernel in plain OpenACC, and its twin in twins.cu. They run on the same GPU and
 * the same inputs, but each has its own memory. */
#ifndef BENCH_H
#define BENCH_H

#include <stddef.h>

/* Data with a copy for OpenACC, present under `host`, and one for the twin. */
struct array {
    void *host, *twin;
    size_t bytes;
    int on_host; /* for an answer that has come back: both pointers are the host's */
};

struct benchmark {
    const char *name;
    /* Makes the arrays, at a size fit for timing or just large enough to check, and gives the one that
     * receives the answer. */
    struct array (*setup)(int tiny);
    /* Each returns when the GPU has finished. */
    void (*openacc)(void), (*twin)(void);
    /* If not null, the bytes that one run must read and write. */
    double (*traffic)(void);
};

extern const struct benchmark copy, triad, dot, stencil, matmul, sparse, launch, launch_async;

/* arrays.c. Arrays last until release_arrays. */
void *allocate(size_t bytes);
double uniform(void);
struct array share(void *allocated, size_t bytes);
struct array random_array(size_t count);
void release_arrays(void);

/* cuda.c. A twin's kernel takes one struct, and runs on the stream that cuda_wait waits for. */
struct extent {
    unsigned x, y;
};
void cuda_start(const char *twins_path, int device_number);
void *cuda_kernel(const char *name);
void cuda_launch(void *kernel, struct extent grid, struct extent block, void *argument);
void cuda_wait(void);
int cuda_processors(void);
void *cuda_allocate(size_t bytes);
void cuda_release(void *memory);
void cuda_upload(void *to, const void *from, size_t bytes);
void cuda_download(void *to, const void *from, size_t bytes);
void cuda_copy(void *to, const void *from, size_t bytes);

static inline unsigned blocks(long items, int per_block) { return (items + per_block - 1) / per_block; }

#endif
