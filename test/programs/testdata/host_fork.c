// devices: host discrete
/* A child process can run regions, although its parent's threads are gone. */
#include "check.h"
#include <sys/wait.h>
#include <unistd.h>

static long count_to(int n) {
    long total = 0;
#pragma acc parallel loop reduction(+ : total) async(1)
    for (int i = 0; i < n; i++)
        total += i % 2;
#pragma acc wait(1)
#pragma acc parallel loop reduction(+ : total)
    for (int i = 0; i < n; i++)
        total += 1 - i % 2;
    return total;
}

static int status_of_child(int generations) {
    pid_t child = fork();
    if (child == 0) {
        alarm(60); /* a hang becomes a failure, and leaves no process behind */
        _exit(count_to(5 * BIG) != 5 * BIG || (generations > 1 && status_of_child(generations - 1)));
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

int main(void) {
    CHECK_EQ(status_of_child(1), 0);
    CHECK_EQ(count_to(5 * BIG), 5 * BIG);
    CHECK_EQ(status_of_child(2), 0);
    CHECK_EQ(count_to(5 * BIG), 5 * BIG);
    return finish();
}
