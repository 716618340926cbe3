/* Device memory, and the cells that describe it.
 *
 * All of it lies in one reserved arena, so an address shows at once whose it is. The arena has a zone for
 * each power of two, cut into slots of that size, and a block lies in the middle of a slot several times as
 * large. So a stray access lands in empty space beside the block that it missed, and does no harm. */

enum {
    ZONE_SHIFT = 38,
    LEAST_SLOT_SHIFT = 9,
    ZONE_COUNT = ZONE_SHIFT - LEAST_SLOT_SHIFT + 1,
    SLOT_LIMIT = 1 << 24,
    /* Wide slots cost a page each, so only so many small blocks get them. */
    WIDE_SLOT_SHIFT = 22,
    WIDE_SLOTS = 1024
};

static struct {
    uintptr_t start;
    size_t bytes;
    struct zone {
        struct shadow *slots;
        size_t used, spare_count, *spare;
    } zones[ZONE_COUNT];
} arena;

/* It advances whenever a block's cells move or go, which outdates what each gw_place remembers. */
static unsigned long cells_epoch = 1;

static void *reserve(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        fail(NULL, acc_error_out_of_memory, "the checker cannot reserve %zu GB of addresses: %s; it needs 'ulimit -v unlimited'",
             bytes >> 30, strerror(errno));
    (void)madvise(memory, bytes, MADV_DONTDUMP);
    (void)madvise(memory, bytes, MADV_NOHUGEPAGE);
    return memory;
}

static void reserve_arena(void)
{
    size_t bytes = (size_t)ZONE_COUNT << ZONE_SHIFT;
    arena.start = (uintptr_t)reserve(bytes);
    arena.bytes = bytes;
    for (int zone = 0; zone < ZONE_COUNT; zone++)
        arena.zones[zone].slots = reserve(SLOT_LIMIT * sizeof(struct shadow));
}

static inline bool is_on_device(uintptr_t address)
{
    return address - arena.start < arena.bytes;
}

/* The block of the slot in which a device address lies. It is all zeros if there has been none. */
static inline struct shadow *shadow_near(uintptr_t address)
{
    size_t offset = address - arena.start, zone = offset >> ZONE_SHIFT;
    size_t slot = (offset & (((size_t)1 << ZONE_SHIFT) - 1)) >> (zone + LEAST_SLOT_SHIFT);
    return &arena.zones[zone].slots[slot % SLOT_LIMIT];
}

static inline bool holds(const struct shadow *shadow, uintptr_t address, size_t bytes)
{
    return address - shadow->start < shadow->bytes && bytes <= shadow->bytes - (address - shadow->start);
}

static uintptr_t allocate_slot(struct device *device, size_t bytes)
{
    (void)device;
    int shift = (int)most(66 - __builtin_clzll(bytes | 1), LEAST_SLOT_SHIFT);
    lock_checker();
    const struct zone *wide = &arena.zones[WIDE_SLOT_SHIFT - LEAST_SLOT_SHIFT];
    if (shift < WIDE_SLOT_SHIFT && wide->used - wide->spare_count < WIDE_SLOTS)
        shift = WIDE_SLOT_SHIFT;
    uintptr_t address = 0;
    struct zone *zone = shift <= ZONE_SHIFT ? &arena.zones[shift - LEAST_SLOT_SHIFT] : NULL;
    if (zone && (zone->spare_count || zone->used < least(SLOT_LIMIT, (size_t)1 << (ZONE_SHIFT - shift)))) {
        size_t slot = zone->spare_count ? zone->spare[--zone->spare_count] : zone->used++;
        /* Blocks at like offsets would compete for the same few lines of the processor's caches. */
        size_t stagger = shift < WIDE_SLOT_SHIFT ? 0 : (slot + shift) * 67 % 1024 * MEMORY_ALIGNMENT;
        address = arena.start + ((size_t)(zone - arena.zones) << ZONE_SHIFT) + (slot << shift) + ((size_t)3 << (shift - 3)) + stagger;
    }
    unlock_checker();
    return address;
}

static void release_slot(struct device *device, uintptr_t address)
{
    (void)device;
    lock_checker();
    size_t number = (address - arena.start) >> ZONE_SHIFT, size = (size_t)1 << (number + LEAST_SLOT_SHIFT);
    struct zone *zone = &arena.zones[number];
    size_t slot = (size_t)(shadow_near(address) - zone->slots);
    if (size >= (size_t)1 << WIDE_SLOT_SHIFT)
        (void)madvise((void *)(arena.start + (number << ZONE_SHIFT) + slot * size), size, MADV_DONTNEED);
    if (!zone->spare)
        zone->spare = reserve(SLOT_LIMIT * sizeof *zone->spare);
    zone->spare[zone->spare_count++] = slot;
    unlock_checker();
}

static void open_shadow(const struct call *call, const struct block *block)
{
    if (!is_on_device(block->address))
        return;
    int shift = __builtin_ctzll(block->bytes | 8);
    struct cell *cells = resize(NULL, block->bytes >> shift, sizeof *cells);
    for (size_t i = 0; i < block->bytes >> shift; i++)
        cells[i] = (struct cell){.state = UNWRITTEN};
    lock_checker();
    *shadow_near(block->address) = (struct shadow){block->address, block->bytes, cells, shift, NULL, place_of_call(call)};
    unlock_checker();
}

static void close_shadow(const struct block *block)
{
    if (!is_on_device(block->address))
        return;
    lock_checker();
    struct shadow *shadow = shadow_near(block->address);
    free(shadow->cells);
    shadow->cells = NULL;
    shadow->bytes = 0;
    cells_epoch++;
    unlock_checker();
}

static inline unsigned fingerprint(uintptr_t address, size_t bytes)
{
    uint64_t value = bytes == 8 ? read_pointer(address) : 0;
    for (size_t i = 0; bytes < 8 && i < bytes; i++)
        value = value << 8 | ((const unsigned char *)address)[i];
    return (value ^ value >> 29) * 0x9e3779b97f4a7c15u >> (64 - PRINT_BITS);
}

static bool is_poison(uintptr_t address, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        if (((const unsigned char *)address)[i] != POISON)
            return false;
    return true;
}

static inline bool differ(uintptr_t a, uintptr_t b, size_t bytes)
{
    return memcmp((const void *)a, (const void *)b, bytes) != 0;
}
