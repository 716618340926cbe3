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

/* The size of the widest registers that the system saves, and whose level of x86-64 the processor has all of. */
static int widest_vector_bits(void)
{
    const unsigned basic = bit_SSE3 | bit_SSSE3 | bit_FMA | bit_CMPXCHG16B | bit_SSE4_1 | bit_SSE4_2 |
                           bit_MOVBE | bit_POPCNT | bit_OSXSAVE | bit_AVX | bit_F16C;
    const unsigned structured = bit_BMI | bit_AVX2 | bit_BMI2;
    const unsigned extended = bit_LAHF_LM | bit_LZCNT;
    const unsigned avx512 = bit_AVX512F | bit_AVX512DQ | bit_AVX512CD | bit_AVX512BW | bit_AVX512VL;
    const unsigned avx_state = 0x06, avx512_state = 0xe6;
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic)
        return 128;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & structured) != structured)
        return 128;
    bool has_avx512 = (b & avx512) == avx512;
    if (!__get_cpuid(0x80000001, &a, &b, &c, &d) || (c & extended) != extended)
        return 128;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if (has_avx512 && (a & avx512_state) == avx512_state)
        return 512;
    return (a & avx_state) == avx_state ? 256 : 128;
}
#else
static int widest_vector_bits(void)
{
    return 128;
}
#endif

static int choose_vector_bits(void)
{
    int allowed = number_setting("GANGWAY_VECTOR_BITS", 128, 512, 512), widest = widest_vector_bits();
    return allowed < widest ? allowed : widest;
}

/* Fills in the facts that every device made of the host's processor shares. */
static void describe_processor(struct device_facts *facts)
{
    facts->vendor = "Gangway";
    facts->driver = "libgangway, OpenACC 3.3";
    facts->memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}
