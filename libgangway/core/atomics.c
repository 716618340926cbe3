/* The lock behind atomics that the processor cannot do in one step. */

static pthread_mutex_t atomics_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static void serve___gangway_lock(void)
{
    pthread_mutex_lock(&atomics_lock);
}

static void serve___gangway_unlock(void)
{
    pthread_mutex_unlock(&atomics_lock);
}
