/* The host device: all cores, on the program's own memory. */

static int host_count(const char **absence)
{
    (void)absence;
    return 1;
}

static void host_describe(int number, struct device_facts *facts)
{
    (void)number;
    describe_processor(facts);
    snprintf(facts->name, sizeof facts->name, "host processor, %d thread%s", process.threads,
             process.threads == 1 ? "" : "s");
}

static uintptr_t host_allocate(struct device *device, size_t bytes)
{
    (void)device;
    uintptr_t address = (uintptr_t)allocate_aligned(bytes);
    if (address)
        prefer_huge_pages(address, bytes);
    return address;
}

static void host_release(struct device *device, uintptr_t address)
{
    (void)device;
    free((void *)address);
}

static void host_copy(struct device *device, int queue, enum direction direction, uintptr_t to,
                      uintptr_t from, size_t bytes)
{
    (void)device, (void)queue, (void)direction;
    memmove((void *)to, (const void *)from, bytes);
}

static const struct driver host_driver = {
    .shares_memory = true,
    .api = acc_device_api_none,
    .count = host_count,
    .describe = host_describe,
    .allocate = host_allocate,
    .release = host_release,
    .copy = host_copy,
};
