/* What kernels print, and how they stop the program. */
#include <stdio.h>
#include <unistd.h>

#include "programs.h"

/* A case's pattern is for standard error. */
static void print_to_stderr(void)
{
    EQUAL(dup2(STDERR_FILENO, STDOUT_FILENO), STDOUT_FILENO);
}

CASE(output_comes_when_the_host_waits, "", 0, "sync 1\\nsync 1\\nhost\\nqueued 2\\nwaited\\ntested 3\\nidle\\nlast 4\\n")
{
    print_to_stderr();
    say(acc_async_sync, 2, GW_PRINT, "sync %d\n", 1);
    puts("host");
    say(1, 1, GW_PRINT, "queued %d\n", 2);
    acc_wait(1);
    puts("waited");
    say(2, 1, GW_PRINT, "tested %d\n", 3);
    while (!acc_async_test(2))
        continue;
    puts("idle");
    say(3, 1, GW_PRINT, "last %d\n", 4);
}

CASE(output_follows_the_order_of_queues, "", 0, "first 7\\nsecond 3\\nhost\\nshutdown 5\\nhost\\n")
{
    print_to_stderr();
    say(7, 1, GW_PRINT, "first %d\n", 7);
    acc_wait_async(7, 3);
    say(3, 1, GW_PRINT, "second %d\n", 3);
    acc_wait(3);
    puts("host");
    say(5, 1, GW_PRINT, "shutdown %d\n", 5);
    acc_shutdown(acc_device_current);
    puts("host");
}

CASE(lost_output_is_an_error, "GANGWAY_LOG_BYTES=100", 1,
     "1\\n1\\ngangway: user.c:10: error: the output of kernels on " GPU
     " took at least 200 bytes, and the rest of it is lost; raise GANGWAY_LOG_BYTES, now 96\\n")
{
    print_to_stderr();
    say(acc_async_sync, 5, GW_PRINT, "%d\n", 1);
    say(acc_async_sync, 1, GW_PRINT, "%d\n", 2);
}

FAILS(a_kernel_aborts, "", "a:b.c:33: error: assertion 5 failed")
{
    say(1, 3, GW_ABORT, "a:b.c:33: assertion %d failed\n", 5);
}

FAILS(an_abort_that_did_not_fit, "GANGWAY_LOG_BYTES=64", AT "a kernel on " GPU " stopped the program, .*")
{
    say(acc_async_sync, 1, GW_ABORT, "user.c:33: a message that is too long for this log", 0);
}

FAILS(a_kernel_runs_out_of_stack, "",
      "user.c:33: error: no room\\n  a thread on " GPU " needs at least 70000 bytes of stack; raise GANGWAY_STACK_BYTES, now 65536")
{
    say(acc_async_sync, 1, GW_OUT_OF_STACK, "user.c:33: no room", 70000);
}

CASE(a_kernel_exits, "", 42, "")
{
    say(acc_async_sync, 2, GW_EXIT, "", 42);
    CHECK(false);
}

CASE(a_kernel_exits_after_main, "", 43, "")
{
    say(1, 1, GW_EXIT, "", 43);
}
