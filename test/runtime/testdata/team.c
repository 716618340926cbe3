/* Replaces core/team_openmp.c under ThreadSanitizer, which cannot see OpenMP's synchronisation. */

static void run_team(int size, team_work *work, void *shared)
{
    run_pthread_team(size, work, shared);
}

static void add_bound_processors(struct processors *processors)
{
    (void)processors;
}
