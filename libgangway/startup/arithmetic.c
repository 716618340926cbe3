/* Linked into a program for -Ktrap, -Mflushz and -Mdaz. Every thread inherits its arithmetic from the first. */
#define _GNU_SOURCE
#include <fenv.h>
#include <stdio.h>

#ifdef GW_TRAPS
__attribute__((constructor(101))) static void enable_traps(void)
{
    if (feenableexcept(GW_TRAPS) < 0)
        fputs("gangway: warning: -Ktrap has no effect, because this processor cannot trap\n", stderr);
}
#endif

#if defined GW_FLUSH_RESULTS || defined GW_FLUSH_OPERANDS
__attribute__((constructor(101))) static void flush_subnormals(void)
{
    fenv_t environment;
    fegetenv(&environment);
#ifdef __x86_64__
#ifdef GW_FLUSH_RESULTS
    environment.__mxcsr |= 1 << 15; /* FTZ */
#endif
#ifdef GW_FLUSH_OPERANDS
    environment.__mxcsr |= 1 << 6; /* DAZ */
#endif
#else
    environment.__fpcr |= 1 << 24; /* AArch64's FZ, which does both */
#endif
    fesetenv(&environment);
}
#endif
