/* The floating-point environment, which belongs to each thread: its traps, flags and rounding mode. */

static fenv_t enter_default_arithmetic(void)
{
    fenv_t users;
    fegetenv(&users);
    fesetenv(FE_DFL_ENV);
    return users;
}

static void leave_default_arithmetic(const fenv_t *users)
{
    fesetenv(users);
}

/* Holds the user's traps until the end of the block, and then gives the environment back as it was.
 * Vendors' compilers overflow and divide by zero as they work. A thread inherits its creator's traps,
 * so this also goes around whatever may start a vendor's threads. */
#define HOLD_TRAPS() \
    __attribute__((cleanup(leave_default_arithmetic), unused)) const fenv_t users_arithmetic = enter_default_arithmetic()

/* Gives this thread the rounding mode of one that it works for, and returns the mode that it had. */
static int adopt_rounding(int wanted)
{
    int own = fegetround();
    if (own != wanted)
        fesetround(wanted);
    return own;
}
