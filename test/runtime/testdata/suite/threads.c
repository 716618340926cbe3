/* Forks, the user's threads, and child processes. */
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sites.h"

enum { MOST_PARTS = 100 };

struct tally {
    gw_word parts;
    int threads;
    int runs[MOST_PARTS];
    pthread_t runner[MOST_PARTS];
};

static void count_part(const gw_context *context, const void *frame, gw_word part)
{
    struct tally *tally = (struct tally *)frame;
    CHECK(context->threads == 1 && acc_on_device((acc_device_t)context->device_type));
    char *scratch = __gangway_allocate(context, part);
    EQUAL((uintptr_t)scratch % 64, 0);
    memset(scratch, 0, (size_t)part);
    __gangway_release(scratch);
    tally->runs[part]++;
    tally->runner[part] = pthread_self();
}

static void fork_kernel(const gw_context *context, const gw_word *args)
{
    struct tally *tally = (struct tally *)args[0];
    tally->threads = context->threads;
    __gangway_fork(context, count_part, tally, tally->parts);
}

static struct tally fork_parts(int parts, int queue)
{
    struct tally tally = {.parts = parts};
    struct directive *k = on_queue(compute(fork_kernel), queue);
    pass_address(k, OBJECT(k, GW_COPY, tally));
    run(k);
    acc_wait(queue);
    for (int i = 0; i < MOST_PARTS; i++)
        EQUAL(tally.runs[i], i < parts);
    return tally;
}

static void fork_every_way(void)
{
    static const int counts[] = {0, 1, 2, 3, 4, MOST_PARTS};
    for (int i = 0; i < 6; i++) {
        acc_set_device_type(acc_device_host);
        fork_parts(counts[i], acc_async_sync);
        acc_set_device_type(acc_device_discrete);
        fork_parts(counts[i], acc_async_sync);
        fork_parts(counts[i], 1);
    }
}

static void check_three_threads(void)
{
    acc_set_device_type(acc_device_host);
    struct tally tally = fork_parts(3, acc_async_sync);
    CHECK(pthread_equal(tally.runner[0], pthread_self()));
    CHECK(!pthread_equal(tally.runner[1], tally.runner[0]));
    CHECK(!pthread_equal(tally.runner[2], tally.runner[0]));
    CHECK(!pthread_equal(tally.runner[2], tally.runner[1]));
}

TEST(every_part_runs_once, "ACC_NUM_CORES=3")
{
    fork_every_way();
    check_three_threads();
}

TEST(the_thread_count_follows_the_affinity_mask, "")
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    EQUAL(sched_setaffinity(0, sizeof one, &one), 0);
    EQUAL(fork_parts(4, acc_async_sync).threads, 1);
}

static long double wide_total;
static int shared[16];

static void add_under_lock(const gw_context *context, const gw_word *args)
{
    (void)context;
    __gangway_lock();
    __gangway_lock();
    wide_total += ((int *)args[0])[3];
    __gangway_unlock();
    __gangway_unlock();
}

enum { USERS = 6, ROUNDS = 300 };

static void *use_device_heavily(void *argument)
{
    int id = (int)(intptr_t)argument, own[4] = {0}, queue = id % 3 - 1;
    acc_set_device_num(id % 2, acc_device_discrete);
    struct directive *add = on_queue(compute(add_under_lock), queue), *k = on_queue(increment(0, 4), queue);
    pass_address(add, OBJECT(add, GW_PRESENT, shared));
    pass_address(k, OBJECT(k, GW_COPY, own));
    for (int round = 0; round < ROUNDS; round++) {
        acc_copyin(shared, sizeof shared);
        run(add);
        run(k);
        acc_free(acc_malloc(round + 1));
        CHECK(acc_is_present(shared, sizeof shared));
        acc_delete(shared, sizeof shared);
        acc_wait(queue);
    }
    EQUAL(own[3], ROUNDS);
    fork_every_way();
    return NULL;
}

static void start_users(pthread_t users[USERS])
{
    shared[3] = 1;
    for (intptr_t i = 0; i < USERS; i++)
        EQUAL(pthread_create(&users[i], NULL, use_device_heavily, (void *)i), 0);
}

static void join_users(pthread_t users[USERS])
{
    for (int i = 0; i < USERS; i++)
        pthread_join(users[i], NULL);
    EQUAL(wide_total, USERS * ROUNDS);
}

TEST(many_threads_share_the_devices, "ACC_NUM_CORES=2 GANGWAY_DISCRETE_DEVICES=2")
{
    pthread_t users[USERS];
    start_users(users);
    join_users(users);
    for (int number = 0; number < 2; number++) {
        acc_set_device_num(number, acc_device_discrete);
        CHECK(!acc_is_present(shared, 1));
    }
}

#ifdef _OPENMP
TEST(regions_run_inside_the_user_s_openmp, "ACC_NUM_CORES=3")
{
#pragma omp parallel num_threads(2)
    fork_every_way();
}
#endif

/* The sanitizers' own allocators do not survive fork with threads, and hide malloc's statistics. */
#ifndef SANITIZED
static void in_child(void (*body)(void))
{
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        body();
        exit(0);
    }
    int status;
    EQUAL(waitpid(child, &status, 0), child);
    EQUAL(status, 0);
}

TEST(a_child_runs_regions_after_the_user_s_openmp, "ACC_NUM_CORES=3")
{
    atomic_int members = 0;
#pragma omp parallel num_threads(3)
    members++;
    EQUAL(members, 3);
    in_child(check_three_threads);
}

static int inherited;

static void use_inherited_data(void)
{
    EQUAL(device_int(&inherited), 1);
    fork_every_way();
    check_three_threads();
    in_child(fork_every_way);
    acc_shutdown(acc_device_discrete);
}

TEST(a_child_inherits_finished_queues, DISCRETE "ACC_NUM_CORES=3")
{
    static atomic_bool gate;
    fork_every_way();
    acc_copyin(&inherited, sizeof inherited);
    block_queue(1, &gate);
    struct directive *k = on_queue(increment(0, 1), 1), *team = on_queue(compute(fork_kernel), 1);
    run_increment(k, OBJECT(k, GW_PRESENT, inherited));
    pass_raw(team, &(struct tally){.parts = 3}); /* it needs OpenMP while fork is under way */
    run(team);
    open_soon(&gate);
    in_child(use_inherited_data);
    fork_every_way();
}

TEST(a_child_inherits_no_held_lock, "ACC_NUM_CORES=2 GANGWAY_DISCRETE_DEVICES=2")
{
    pthread_t users[USERS];
    acc_init(acc_device_host);
    start_users(users);
    for (int i = 0; i < 20; i++)
        in_child(fork_every_way);
    join_users(users);
}

static size_t heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(a_million_regions_do_not_grow_memory, DISCRETE)
{
    enum { REGIONS = 1000000, SLACK = 2 << 20 };
    static int a[REGIONS + 100];
    struct directive *k = on_queue(increment(0, 1), acc_async_sync);
    pass_address(k, SECTION(k, GW_COPY, a, 0, 100));
    run(k);
    size_t before = heap_bytes();
    for (int i = 1; i < REGIONS; i++) {
        k->words[0] = k->words[k->items[0].word + GW_DIMS] = i;
        k->words[k->variants[0].async] = i < REGIONS * 9 / 10 ? acc_async_sync : 1;
        run(k);
        if (i % 1000 == 0)
            CHECK(heap_bytes() < before + SLACK);
    }
    acc_wait(1);
    for (int i = 0; i < REGIONS; i++)
        EQUAL(a[i], 1);
}
#endif
