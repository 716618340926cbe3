/* How many MPI ranks share this process's processors, from what their launchers say. Nothing here asks
 * the other ranks, so the answer does not depend on which of them have started. */

/* Launchers own these variables, so a value that makes no sense counts as none, which gives 0. */
static int launcher_count(const char *name)
{
    const char *value = getenv(name);
    long count = value ? strtol(value, NULL, 10) : 0;
    return count > 0 && count <= INT_MAX ? (int)count : 0;
}

/* Slurm writes "4(x2),3" for four tasks on each of two nodes, and three on the next. */
static int slurm_tasks_on(long node, const char *list)
{
    while (list) {
        char *rest;
        long tasks = strtol(list, &rest, 10);
        long nodes = strncmp(rest, "(x", 2) == 0 ? strtol(rest + 2, &rest, 10) : 1;
        if (tasks < 1 || tasks > INT_MAX || nodes < 1)
            break;
        if ((node -= nodes) < 0)
            return (int)tasks;
        list = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL;
    }
    return 0;
}

/* Whether an entry of a process's file, which has the given separator, starts with the prefix. If so,
 * the number after it goes in *number. */
static bool process_has(pid_t pid, const char *file, int separator, const char *prefix, long *number)
{
    FILE *entries = open_under(phrase("/proc/%d", (int)pid).text, file);
    if (!entries)
        return false;
    bool found = false;
    char *entry = NULL;
    for (size_t capacity = 0; !found && getdelim(&entry, &capacity, separator, entries) > 0;)
        found = strncmp(entry, prefix, strlen(prefix)) == 0;
    if (found)
        *number = strtol(entry + strlen(prefix), NULL, 10);
    free(entry);
    fclose(entries);
    return found;
}

/* The processors that the launcher had to hand out. It is the nearest ancestor that lacks the variable
 * which it set: any between are wrappers, already bound as this rank is. */
static int launcher_processors(const char *variable)
{
    struct phrase setting = phrase("%s=", variable);
    long pid = getppid(), unused;
    while (pid > 0 && process_has((pid_t)pid, "environ", '\0', setting.text, &unused))
        if (!process_has((pid_t)pid, "status", '\n', "PPid:", &pid))
            pid = 0;
    struct processors allowed;
    if (pid > 0 && sched_getaffinity((pid_t)pid, sizeof allowed, allowed.set) == 0)
        return CPU_COUNT_S(sizeof allowed, allowed.set);
    return (int)sysconf(_SC_NPROCESSORS_ONLN); /* it is outside our container */
}

/* The part of a job that is on this machine. */
struct node {
    int ranks, processors;
};

/* Slurm comes last, because it also starts the daemons of the others. */
static struct node describe_node(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS", "MV2_COMM_WORLD_LOCAL_SIZE",
                                        "PALS_LOCAL_SIZE"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (launcher_count(names[i]))
            return (struct node){launcher_count(names[i]), launcher_processors(names[i])};
    int tasks = slurm_tasks_on(launcher_count("SLURM_NODEID"), getenv("SLURM_STEP_TASKS_PER_NODE"));
    return (struct node){tasks ? tasks : 1, launcher_count("SLURM_CPUS_ON_NODE")};
}

/* The threads for a rank that may use `allowed` processors, under a quota for the whole node. Launchers bind
 * ranks to equal groups of processors, such as cores or sockets, and spread them evenly over those. */
static int rank_share(struct node node, int allowed, int quota)
{
    int groups = allowed > 0 && node.processors > allowed ? node.processors / allowed : 1;
    int share = allowed / ((node.ranks - 1) / groups + 1);
    share = quota / node.ranks < share ? quota / node.ranks : share;
    return share > 0 ? share : 1;
}
