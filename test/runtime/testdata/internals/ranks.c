/* Cases for sharing a node among MPI ranks. */

TEST(ranks_share_a_node_by_how_they_are_bound, "")
{
#define SHARE(ranks, processors, allowed, quota) rank_share((struct node){ranks, processors}, allowed, quota)
    EQUAL(SHARE(1, 0, 64, INT_MAX), 64);
    EQUAL(SHARE(1, 0, 64, 6), 6);
    EQUAL(SHARE(4, 64, 64, INT_MAX), 16); /* unbound */
    EQUAL(SHARE(5, 64, 64, INT_MAX), 12);
    EQUAL(SHARE(4, 64, 32, INT_MAX), 16); /* to sockets */
    EQUAL(SHARE(3, 64, 32, INT_MAX), 16);
    EQUAL(SHARE(4, 64, 8, INT_MAX), 8); /* to cores of their own */
    EQUAL(SHARE(2, 64, 1, INT_MAX), 1);
    EQUAL(SHARE(4, 2, 2, INT_MAX), 1);
    EQUAL(SHARE(4, 64, 64, 8), 2);
    EQUAL(SHARE(4, 1, 64, INT_MAX), 16); /* by a launcher that is itself bound */
}

TEST(slurm_gives_the_tasks_of_each_node, "")
{
    const int tasks[] = {4, 4, 3, 12, 12, 12, 0};
    for (int node = 0; node < COUNT_OF(tasks); node++)
        EQUAL(slurm_tasks_on(node, "4(x2),3,12(x3)"), tasks[node]);
    const char *nonsense[] = {"", "x", "-2", "2(x0)", "2(x", "99999999999"};
    for (int i = 0; i < COUNT_OF(nonsense); i++)
        EQUAL(slurm_tasks_on(0, nonsense[i]), 0);
}

TEST(the_nearest_launcher_describes_the_node, "")
{
    clearenv();
    setenv("SLURM_NTASKS", "8", 1); /* as in a batch script, outside any step */
    EQUAL(describe_node().ranks, 1);
    setenv("SLURM_STEP_TASKS_PER_NODE", "4,3", 1);
    setenv("SLURM_NODEID", "1", 1);
    setenv("SLURM_CPUS_ON_NODE", "48", 1);
    setenv("OMPI_COMM_WORLD_LOCAL_SIZE", "-1", 1);
    EQUAL(describe_node().ranks, 3);
    EQUAL(describe_node().processors, 48);
    setenv("MPI_LOCALNRANKS", "6", 1);
    EQUAL(describe_node().ranks, 6);
}
