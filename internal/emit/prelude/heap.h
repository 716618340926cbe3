
/* The device's heap, as gw_heap in gangway_offload.h lays it out. A block has a power of two of bytes. Its first word
 * is the address of the list that it goes back to, and its second links it there. Threads are spread over many sets
 * of lists, so that few contend for one. A list's head counts its changes in the upper half, or a thread that was
 * slow to take a block could not tell that it had been taken and given back meanwhile. */

#if !defined __OPENCL_VERSION__ || defined cl_khr_int64_base_atomics
/* Each is long, and a routine may call it in many places. */
#define GW_APART GW_FUNCTION __attribute__((noinline, unused))
#define gw_word_at(address) ((GW_GLOBAL unsigned long *)(address))
#define gw_heap(context) ((long)gw_word_at(context.header.lock)[1])
#define gw_heap_list(heap, set, order) (heap + 64 + 8 * ((set) % 4096 * 32 + (order)))
#define gw_heap_changed(head, first) ((((head >> 32) + 1) << 32) + (first))

GW_INLINE long gw_heap_pop(gw_place context, long list) {
    for (unsigned long head = gw_atomic_load64(gw_word_at(list)), seen; (unsigned)head; head = seen) {
        long block = gw_heap(context) + 32L * (unsigned)head;
        unsigned long next = gw_atomic_load64(gw_word_at(block + 8));
        seen = gw_atomic_replace64(gw_word_at(list), head, gw_heap_changed(head, (unsigned)next));
        if (seen == head) return block;
    }
    return 0;
}

/* Gives 0 if there is no room. */
GW_APART long gw_heap_take_for(gw_place context, long set, long bytes) {
    long heap = gw_heap(context), capacity = gw_word_at(heap)[1], order = 0;
    if (bytes < 0 || bytes > capacity) return 0;
    while (32L << order < bytes + 16) order++;
    long block = gw_heap_pop(context, gw_heap_list(heap, set, order));
    if (!block && (long)gw_atomic_load64(gw_word_at(heap)) + (32L << order) <= capacity) {
        long at = gw_atomic_add64(gw_word_at(heap), 32L << order);
        block = at + (32L << order) <= capacity ? heap + at : 0;
    }
    for (long other = 1; !block && other < 4096; other++)
        block = gw_heap_pop(context, gw_heap_list(heap, set + other, order));
    if (!block) return 0;
    gw_fence();
    gw_atomic_swap64(gw_word_at(block), gw_heap_list(heap, set, order));
    return block + 16;
}
#define gw_heap_take(context, bytes) gw_heap_take_for(context, gw_block() * gw_threads() + gw_thread(), bytes)

/* Gives the room at an address from gw_heap_take, or 0 if it is no such one. */
GW_INLINE long gw_heap_room(gw_place context, long address) {
    long heap = gw_heap(context), at = address - heap;
    if (at < 0 || at >= (long)gw_word_at(heap)[1] || at % 32 != 16) return 0;
    unsigned long list = (gw_atomic_load64(gw_word_at(address - 16)) - gw_heap_list(heap, 0, 0)) / 8;
    return list < 4096 * 32 ? (32L << list % 32) - 16 : 0;
}

GW_APART void gw_heap_give(gw_place context, long address) {
    long block = address - 16, list = gw_atomic_swap64(gw_word_at(block), 0);
    for (unsigned long head = gw_atomic_load64(gw_word_at(list)), seen;; head = seen) {
        gw_atomic_swap64(gw_word_at(block + 8), (unsigned)head);
        gw_fence();
        seen = gw_atomic_replace64(gw_word_at(list), head, gw_heap_changed(head, (block - gw_heap(context)) / 32));
        if (seen == head) return;
    }
}
#endif
