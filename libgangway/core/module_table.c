/* The memory that a module finds through gw_header.table. The caller holds the device's lock. */

/* A block in a table that is keyed by a host address. */
struct keyed_block {
    uintptr_t key;
    struct block *block;
};

static uintptr_t find_keyed_block(const struct table *table, uintptr_t key)
{
    const struct keyed_block *found = table_floor(table, key);
    return found && found->key == key ? found->block->address : 0;
}

static uintptr_t add_keyed_block(struct table *table, uintptr_t key, struct block *block)
{
    struct keyed_block *entry = resize(NULL, 1, sizeof *entry);
    *entry = (struct keyed_block){key, block};
    table_insert(table, key, entry);
    return block->address;
}

/* Gives what a kernel is to use for a global of a routine in another file. */
static uintptr_t global_on_device(const struct call *call, const gw_global_use *use, uintptr_t host)
{
    struct device *device = call->device;
    if (use->constant == GW_IS_VALUE || !host)
        return host;
    struct mapping *mapping = find_target(device, host);
    if (mapping) {
        mapping->queues |= only_queue(call->queue);
        return device_address(mapping, host);
    }
    if (!use->constant)
        fail_absent_global(call, use->name);
    if (use->size <= 0 || !device->gpu)
        return host;
    uintptr_t address = find_keyed_block(&device->gpu->constants, host);
    if (!address) {
        size_t bytes = (size_t)use->size;
        address = add_keyed_block(&device->gpu->constants, host, own_block(call, bytes, "constants"));
        device->driver->copy(device, SYNCHRONOUS, UPLOAD, address, host, bytes);
    }
    return address;
}

/* A Fortran global may have been allocated anew since the last launch, so it is located each time. */
static uintptr_t global_address(const struct call *call, const struct table_global *global)
{
    const gw_program *program = global->program;
    return global_on_device(call, &program->globals[global->index], (uintptr_t)program->locate(global->index));
}

/* Gives the table for a kernel about to be queued, and uploads it if it has changed. */
static uintptr_t use_table(const struct call *call, struct module *module, const struct loaded_kernel *kernel)
{
    struct device *device = call->device;
    const struct joined *joined = &module->joined;
    size_t bytes = table_start(joined, joined->count) * sizeof(gw_word);
    struct address_table *table = module->tables[queue_index(call->queue)];
    bool changed = !table;
    if (!table) {
        table = module->tables[queue_index(call->queue)] = new_zeroed(1, sizeof *table + bytes);
        table->block = own_block(call, bytes, "addresses");
        for (int i = 0; i < joined->count; i++)
            table->entries[table_start(joined, i)] =
                (gw_word)find_keyed_block(&device->gpu->statics, (uintptr_t)joined->programs[i]);
    }
    for (int i = 0; i < kernel->global_count; i++) {
        gw_word address = (gw_word)global_address(call, &kernel->globals[i]);
        changed |= table->entries[kernel->globals[i].entry] != address;
        table->entries[kernel->globals[i].entry] = address;
    }
    if (changed)
        device->driver->copy(device, call->queue, UPLOAD_VALUE, table->block->address,
                             (uintptr_t)table->entries, bytes);
    return table->block->address;
}

static void drop_keyed_blocks(struct device *device, struct table *table)
{
    for (struct keyed_block *entry; (entry = table_ceiling(table, 0)); free(entry)) {
        table_remove(table, entry->key);
        return_block(device, entry->block);
    }
    table_discard(table);
}
