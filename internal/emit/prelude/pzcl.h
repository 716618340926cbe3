/* What PZCL has its own way of saying. A gang is a processing element, and its lanes are that one's
 * eight threads. They share a cache, but what they write reaches other gangs only after a flush. */

#include <pzc_builtin.h>

#define GW_FUNCTION static
#define GW_INLINE static inline
#define GW_SHARED
#define GW_GLOBAL
#define GW_CONSTANT const
#define GW_LANES
#define GW_DOUBLES
#define GW_OF_FLOAT(function) function##f
#define GW_SLOTS_TYPE gw_element
#define GW_SLOTS gw_this_element

typedef void *gw_address;

/* Work has one dimension and comes in multiples of 128 threads, so a launch says which grid those stand
 * for. The kernel's argument follows it, and then the ranges of memory that gangs have parts of. */
struct gw_launch { long grid[3], lanes, range_count, ranges_at, unused[2]; };

/* What a thread knows of its processing element. It is part of the context, since kernels are not known to
 * have writable globals; and so the macros below need a variable named `context`. */
struct gw_element {
    char *slots;
    const gw_launch *launch;
    template <class T> operator T *() const { return (T *)slots; }
};
#define gw_this_launch context.slots.launch

template <class A> GW_INLINE void gw_run(void (*work)(A, gw_element), gw_element element) {
    work(*(const A *)(element.launch + 1), element);
}

#define GW_KERNEL(name, argument) \
    static void name(argument, gw_element); \
    void pzc_##name(const gw_launch *launch, char *slots) { \
        gw_element element = {slots + 256L * get_pid(), launch}; \
        gw_run(name, element); \
        pz_atomic_flush(); \
        flush(); \
    } \
    static void name(argument, gw_element gw_this_element)

#define gw_thread_at(d) ((d) == 0 ? (int)get_tid() : 0)
#define gw_block_size(d) ((d) == 0 ? (int)gw_this_launch->lanes : 1)
#define gw_grid_size(d) ((unsigned)gw_this_launch->grid[d])
GW_INLINE unsigned gw_block_in(const gw_launch *launch, int d) {
    unsigned width = launch->grid[0], height = launch->grid[1], row = get_pid() / width;
    return d == 0 ? get_pid() % width : d == 1 ? row % height : row / height;
}
#define gw_block_at(d) gw_block_in(gw_this_launch, d)
#define gw_has_work() (gw_block() < gw_blocks() && gw_lane() < gw_lanes())

template <class To, class From> GW_INLINE To gw_same_bits(From x) {
    union { From from; To to; } both = {x};
    return both.to;
}
#define gw_bits_of_float(x) gw_same_bits<unsigned, float>(x)
#define gw_float_of_bits(x) gw_same_bits<float, unsigned>(x)
#define gw_bits_of_double(x) gw_same_bits<unsigned long, double>(x)
#define gw_double_of_bits(x) gw_same_bits<double, unsigned long>(x)
#define gw_leading_zeros(x) ((x) ? __builtin_clzl(x) : 64)
#define gw_ones(x) __builtin_popcountl(x)

/* The directives. Levels 0 to 2 are an element, a village and a city. The SDK has no name for a
 * prefecture, so from 3 on they reach the whole chip. */

#if defined(__pezy_sc3__) || defined(__pezy_sc3s__) || defined(__pezy_sc4s__)
#define gw_sync_element() __builtin_pz_sync_lv(2)
#else
#define gw_sync_element() __builtin_pz_sync_lv(1)
#endif
#define gw_sync(level) ((level) == 0 ? gw_sync_element() : (level) == 1 ? sync_L1() : (level) == 2 ? sync_L2() : sync())
#define gw_flush(level) (pz_atomic_flush(), (level) == 1 ? flush_L1() : (level) == 2 ? flush_L2() : flush())
#define gw_yield() chgthread()

/* Teams. A gang has one worker, and its slots are in global memory. */

#define gw_team_wait_gang gw_sync_element
#define gw_team_wait_worker gw_sync_element
#define gw_slots_wait gw_sync_element

/* Atomics have a cache of their own, which does not see a gang's plain accesses. So what no other gang
 * can reach is changed by plain accesses too, under a lock at the end of the gang's slots. */

GW_INLINE bool gw_is_one_gangs(const gw_launch &launch, const void *word) {
    const unsigned long *range = (const unsigned long *)((const char *)&launch + launch.ranges_at);
    for (long left = launch.range_count; left > 0; left--, range += 2)
        if ((unsigned long)word - range[0] < range[1]) return true;
    return launch.grid[0] * launch.grid[1] * launch.grid[2] == 1;
}
#define GW_ATOMIC(name, type, shared, plain, ...) \
    GW_INLINE type gw_element_##name(gw_element element, type *word, ##__VA_ARGS__) { \
        if (!gw_is_one_gangs(*element.launch, word)) return shared; \
        unsigned *lock = (unsigned *)(element.slots + 192); \
        while (pz_atomic_xchg(lock, 1u)) chgthread(); \
        type old = *(volatile type *)word; \
        *(volatile type *)word = plain; \
        pz_atomic_xchg(lock, 0u); \
        return old; \
    }
#define GW_ATOMICS(bits, type) \
    GW_ATOMIC(load##bits, type, pz_atomic_load(word), old) \
    GW_ATOMIC(swap##bits, type, pz_atomic_xchg(word, x), x, type x) \
    GW_ATOMIC(replace##bits, type, pz_atomic_cmpxchg(word, expected, x), old == expected ? x : old, type expected, type x) \
    GW_ATOMIC(add##bits, type, pz_atomic_add(word, x), old + x, type x) \
    GW_ATOMIC(sub##bits, type, pz_atomic_sub(word, x), old - x, type x)
GW_ATOMICS(32, unsigned)
GW_ATOMICS(64, unsigned long)
GW_ATOMIC(and32, unsigned, pz_atomic_and(word, x), old & x, unsigned x)
GW_ATOMIC(or32, unsigned, pz_atomic_or(word, x), old | x, unsigned x)
GW_ATOMIC(xor32, unsigned, pz_atomic_xor(word, x), old ^ x, unsigned x)
#define gw_atomic_load32(...) gw_element_load32(context.slots, __VA_ARGS__)
#define gw_atomic_swap32(...) gw_element_swap32(context.slots, __VA_ARGS__)
#define gw_atomic_replace32(...) gw_element_replace32(context.slots, __VA_ARGS__)
#define gw_atomic_add32(...) gw_element_add32(context.slots, __VA_ARGS__)
#define gw_atomic_sub32(...) gw_element_sub32(context.slots, __VA_ARGS__)
#define gw_atomic_load64(...) gw_element_load64(context.slots, __VA_ARGS__)
#define gw_atomic_swap64(...) gw_element_swap64(context.slots, __VA_ARGS__)
#define gw_atomic_replace64(...) gw_element_replace64(context.slots, __VA_ARGS__)
#define gw_atomic_add64(...) gw_element_add64(context.slots, __VA_ARGS__)
#define gw_atomic_sub64(...) gw_element_sub64(context.slots, __VA_ARGS__)
#define gw_atomic_and32(...) gw_element_and32(context.slots, __VA_ARGS__)
#define gw_atomic_or32(...) gw_element_or32(context.slots, __VA_ARGS__)
#define gw_atomic_xor32(...) gw_element_xor32(context.slots, __VA_ARGS__)

/* What a lock guards is all done by atomics. But a thread that spins must let the holder run. */
#define gw_fence() chgthread()
