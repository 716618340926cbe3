/* Cases for OpenCL alone. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "programs.h"

static int a;

static void add_one(int kernel)
{
    run(gpu_region(kernel, GW_COPY, &a, sizeof a, 1, 1));
}

FAILS(recursion_across_files, "", AT "this region cannot run on " GPU ": it calls 'again', which is recursive, .*\\n.*")
{
    programs()->library_import.routine = &programs()->routine;
    programs()->routine.needs.import_count = 1;
    programs()->library.routines = "this does not compile";
    add_one(ADD);
    EQUAL(a, 1);
    add_one(CALL);
}

/* Some compilers count their errors aloud. */
#define COUNT_OF_ERRORS "(?:\\d+ errors? generated.\\n)?"

CASE(a_kernel_that_does_not_compile, "", 1,
     COUNT_OF_ERRORS "gangway: " AT "internal error: " GPU " cannot compile .* user.c\\n  GANGWAY_DEBUG=1 .*\\n")
{
    programs()->user.kernels = "no_such_type x;";
    add_one(ADD);
}

CASE(the_compiler_s_log, "GANGWAY_DEBUG=1", 1, "(?s).*no_such_type.*internal error: .* user.c\\n")
{
    programs()->user.kernels = "no_such_type x;";
    add_one(ADD);
}

/* With contraction, the product keeps bits that rounding loses. */
TEST(contraction_can_be_turned_off, "")
{
    float numbers[] = {1 + 0x1p-13f, 1 - 0x1p-13f, -1};
    programs()->library.flags = GW_NO_CONTRACTION;
    programs()->user.kernels = "KERNEL(add, A) { global float *f = AT(float, a.data);"
                               "                 if (FIRST == 0) f[0] = f[0] * f[1] + f[2]; }";
    run(gpu_region(ADD, GW_COPY, numbers, sizeof numbers, 1, 0));
    CHECK(numbers[0] == 0);
}

/* Each thread writes the last word of its slot, and the first adds those up. */
TEST(slots_fit_in_local_memory, "")
{
    programs()->kernels[ADD].slot_bytes = 16384;
    programs()->user.kernels = "KERNEL(add, A) { slots[get_local_id(0) * 2048 + 2047] = 1;"
                               "  barrier(CLK_LOCAL_MEM_FENCE);"
                               "  for (int i = 0; FIRST == 0 && i < STEP; i++)"
                               "    *AT(int, a.data) += slots[i * 2048 + 2047]; }";
    add_one(ADD);
    CHECK(a > 0 && a <= 64);
}

FAILS(a_copy_beyond_device_memory, "", "error: 4096 bytes at .* are not memory of " GPU)
{
    static char host[4096];
    acc_memcpy_to_device(acc_malloc(8), host, sizeof host);
}

CASE(a_child_of_fork_is_told_and_can_use_the_host, "", 0,
     "gangway: error: " GPU " cannot be used in a child of fork, .*\\n  fork before .*\\n")
{
    run(on_queue(gpu_region(ADD, GW_COPY, &a, sizeof a, 1, 1), 1));
    for (int on_host = 0; on_host < 2; on_host++) {
        pid_t child = fork();
        if (child == 0) {
            EQUAL(a, 1);
            acc_wait_all();
            if (on_host)
                acc_set_device_type(acc_device_host);
            acc_copyin(&a, sizeof a);
            _exit(0);
        }
        int status;
        EQUAL(waitpid(child, &status, 0), child);
        CHECK(WIFEXITED(status) && WEXITSTATUS(status) == !on_host);
    }
    add_one(ADD);
    EQUAL(a, 2);
}
