/* A team of plain threads, for a child of fork, where an OpenMP runtime may hang. */

/* Enough for the largest machine that Linux runs on. */
struct processors {
    cpu_set_t set[8];
};

/* Where the OpenMP runtime has bound the main thread, the processors that it was given. Threads of
 * our own move there, since they would inherit the binding. */
static struct processors unbound_processors;

/* Deep enough for any kernel, whatever the stack limit is. Untouched pages cost nothing. */
enum { THREAD_STACK_BYTES = 32 << 20 };

/* Returns 0 or an errno value. */
static int start_thread(pthread_t *id, void *(*body)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    if (CPU_COUNT_S(sizeof unbound_processors, unbound_processors.set))
        pthread_attr_setaffinity_np(&attributes, sizeof unbound_processors, unbound_processors.set);
    int error = pthread_create(id, &attributes, body, argument);
    pthread_attr_destroy(&attributes);
    return error;
}

/* The work of member `index` of a team of `size`. Members never wait for each other. */
typedef void team_work(void *shared, int index, int size);

struct member {
    pthread_t id;
    bool has_thread;
    team_work *work;
    void *shared;
    int index, size;
};

static void *run_member(void *argument)
{
    const struct member *member = argument;
    member->work(member->shared, member->index, member->size);
    return NULL;
}

static void run_pthread_team(int size, team_work *work, void *shared)
{
    struct member *members = resize(NULL, size, sizeof *members);
    for (int i = 0; i < size; i++) {
        members[i] = (struct member){.work = work, .shared = shared, .index = i, .size = size};
        members[i].has_thread = i > 0 && !start_thread(&members[i].id, run_member, &members[i]);
    }
    for (int i = 0; i < size; i++) {
        if (members[i].has_thread)
            pthread_join(members[i].id, NULL);
        else
            run_member(&members[i]);
    }
    free(members);
}
