/* What the host offers to kernels: threads, vector width and memory. */

enum { THREAD_LIMIT = 8192 };

static int count_threads(void)
{
    /* A binding OpenMP runtime narrows the main thread's mask to one place before main begins. */
    struct processors allowed = unbound_processors;
    if (CPU_COUNT_S(sizeof allowed, allowed.set) == 0)
        sched_getaffinity(getpid(), sizeof allowed, allowed.set);

    int share = rank_share(describe_node(), CPU_COUNT_S(sizeof allowed, allowed.set), cgroup_quota(""));
    return number_setting("ACC_NUM_CORES", 1, THREAD_LIMIT, share);
}

#ifdef __x86_64__
#include <cpuid.h>

/* Whether the processor has all of x86-64-v3, and the system saves its registers. */
static bool runs_wide_kernels(void)
{
    const unsigned basic = bit_SSE3 | bit_SSSE3 | bit_FMA | bit_CMPXCHG16B | bit_SSE4_1 | bit_SSE4_2 |
                           bit_MOVBE | bit_POPCNT | bit_OSXSAVE | bit_AVX | bit_F16C;
    const unsigned structured = bit_BMI | bit_AVX2 | bit_BMI2;
    const unsigned extended = bit_LAHF_LM | bit_LZCNT;
    const unsigned sse_and_avx_state = 6;
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic)
        return false;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & structured) != structured)
        return false;
    if (!__get_cpuid(0x80000001, &a, &b, &c, &d) || (c & extended) != extended)
        return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & sse_and_avx_state) == sse_and_avx_state;
}
#else
static bool runs_wide_kernels(void)
{
    return false;
}
#endif

/* Fills in the facts that every device made of the host's processor shares. */
static void describe_processor(struct device_facts *facts)
{
    facts->vendor = "Gangway";
    facts->driver = "libgangway, OpenACC 3.3";
    facts->memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}
