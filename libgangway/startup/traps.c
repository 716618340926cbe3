/* Linked into a program for -Ktrap. Every thread inherits the traps from the first. */
#define _GNU_SOURCE
#include <fenv.h>
#include <stdio.h>

__attribute__((constructor(101))) static void enable_traps(void)
{
    if (feenableexcept(GW_TRAPS) < 0)
        fputs("gangway: warning: -Ktrap has no effect, because this processor cannot trap\n", stderr);
}
