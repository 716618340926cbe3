/* Device memory. Freed blocks are kept by size class, because a device's own allocator is slow. The
 * caller holds the device's lock. */

/* Spare blocks hold at most this fraction of the device's memory. The host's is shared with other
 * processes, but pooling pays there too: fresh pages fault on first use. */
enum { SPARE_SHARE = 8, HOST_SPARE_SHARE = 16 };

/* A block is rounded up to the top of its class, so that it suits any later request in that class. That may
 * add a quarter, so it stops once all the blocks in use waste this fraction of the memory. */
enum { SLACK_SHARE = 128 };

/* A request looks at this many spare blocks of its class. */
enum { SPARE_SEARCH = 16 };

/* Sizes rise by quarters of a power of two: 64, 80, 96, 112, 128, 160 and so on. */
static int size_class(size_t bytes)
{
    size_t last = (bytes < MEMORY_ALIGNMENT ? MEMORY_ALIGNMENT : bytes) - 1;
    int shift = 61 - __builtin_clzll(last);
    return 4 * shift + (int)(last >> shift & 3);
}

static size_t class_bytes(int class)
{
    return (size_t)(5 + class % 4) << class / 4;
}

static size_t free_memory(const struct device *device)
{
    return device->facts.memory - device->pool.used_bytes;
}

static void empty_pool(struct device *device)
{
    for (int class = 0; class < SIZE_CLASS_COUNT; class++) {
        for (struct block *block; (block = device->pool.spare[class]); free(block)) {
            device->pool.spare[class] = block->next;
            device->driver->release(device, block->address);
        }
    }
    device->pool.spare_bytes = 0;
}

static bool suits(const struct device *device, size_t room, size_t bytes)
{
    if (room < bytes)
        return false;
    size_t slack = room - bytes;
    return slack <= MEMORY_ALIGNMENT || device->pool.slack_bytes + slack <= device->facts.memory / SLACK_SHARE;
}

/* Null if none suits. */
static struct block *take_spare_block(struct device *device, size_t bytes)
{
    struct block **link = &device->pool.spare[size_class(bytes)];
    for (int tried = 0; *link && tried < SPARE_SEARCH; tried++, link = &(*link)->next) {
        struct block *block = *link;
        if (suits(device, block->room, bytes)) {
            *link = block->next;
            device->pool.spare_bytes -= block->room;
            return block;
        }
    }
    return NULL;
}

/* Null when there is no room. */
static struct block *make_block(struct device *device, size_t bytes)
{
    size_t rounded = class_bytes(size_class(bytes));
    struct block made = {.room = suits(device, rounded, bytes) ? rounded : bytes};
    made.address = device->driver->allocate(device, made.room);
    if (!made.address) {
        empty_pool(device);
        made.address = device->driver->allocate(device, made.room);
    }
    if (!made.address && bytes > 0 && bytes < made.room) {
        made.room = bytes;
        made.address = device->driver->allocate(device, made.room);
    }
    return made.address ? memcpy(resize(NULL, 1, sizeof made), &made, sizeof made) : NULL;
}

/* Null when there is no room. */
static struct block *take_block(struct device *device, size_t bytes)
{
    struct block *block = take_spare_block(device, bytes);
    if (!block)
        block = make_block(device, bytes);
    if (!block)
        return NULL;
    block->bytes = bytes;
    device->pool.slack_bytes += block->room - bytes;
    return block;
}

/* No queued work may still use the block. */
static void return_block(struct device *device, struct block *block)
{
    struct pool *pool = &device->pool;
    int class = size_class(block->room);
    int share = device->driver->shares_memory ? HOST_SPARE_SHARE : SPARE_SHARE;
    pool->slack_bytes -= block->room - block->bytes;
    if (pool->spare_bytes + block->room > device->facts.memory / share) {
        device->driver->release(device, block->address);
        free(block);
        return;
    }
    block->next = pool->spare[class];
    pool->spare[class] = block;
    pool->spare_bytes += block->room;
}

/* Null when there is no room. Poison is spared where the caller overwrites all of it at once. */
static struct block *allocate_block(const struct call *call, struct subject subject, bool overwritten)
{
    struct device *device = call->device;
    if (subject.bytes > free_memory(device))
        return NULL;
    struct block *block = take_block(device, subject.bytes);
    if (!block)
        return NULL;
    device->pool.used_bytes += block->bytes;
    if (device->driver->poisons && !overwritten)
        device->driver->fill(device, SYNCHRONOUS, block->address, POISON, block->bytes);
    CHECKED(open_shadow(call, block));
    subject.address = block->address;
    send_data_event(call, acc_ev_alloc, subject);
    return block;
}

/* No queued work may still use the block. */
static void release_block(const struct call *call, struct block *block)
{
    send_data_event(call, acc_ev_free, (struct subject){.address = block->address, .bytes = block->bytes});
    CHECKED(close_shadow(block));
    call->device->pool.used_bytes -= block->bytes;
    return_block(call->device, block);
}
