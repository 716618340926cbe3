/* The runtime's only use of OpenMP. */
#include <omp.h>

/* The team is smaller than asked inside the user's own parallel region, or under a thread limit. */
static void run_team(int size, team_work *work, void *shared)
{
#pragma omp parallel num_threads(size)
    work(shared, omp_get_thread_num(), omp_get_num_threads());
}

/* Starts the OpenMP runtime, and adds the processors that it binds teams to: none, unless
 * OMP_PROC_BIND or its kin is set. */
static void add_bound_processors(struct processors *processors)
{
    if (omp_get_proc_bind() == omp_proc_bind_false)
        return;
    for (int place = 0; place < omp_get_num_places(); place++) {
        int count = omp_get_place_num_procs(place);
        int *ids = resize(NULL, count, sizeof *ids);
        omp_get_place_proc_ids(place, ids);
        for (int i = 0; i < count; i++)
            CPU_SET_S(ids[i], sizeof *processors, processors->set);
        free(ids);
    }
}
