/* File-scope declare directives. */

struct declaration {
    const gw_site *site;
    _Atomic(struct declaration *) next;
    gw_word words[];
};

/* The list only grows, so it is read without the lock. */
static pthread_mutex_t declarations_lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(struct declaration *) first_declaration;
static struct declaration *last_declaration;

/* Maps what has been declared since the last time. The caller holds the device's lock. */
static void map_declarations(struct device *device)
{
    const struct declaration *next;
    while ((next = device->last_declared ? device->last_declared->next : first_declaration)) {
        device->last_declared = next;
        struct call call = site_call(next->site);
        call.device = device;
        struct region region = site_region(&call, next->words);
        enter_region(&region);
        free(region.pieces);
    }
}

/* This may run before any constructor of ours, so it needs nothing but static storage. */
static void serve___gangway_declare(const gw_site *site, gw_word *words)
{
    check_format(site);
    size_t bytes = site->word_count * sizeof *words;
    struct declaration *declaration = new_zeroed(1, sizeof *declaration + bytes);
    declaration->site = site;
    if (bytes)
        memcpy(declaration->words, words, bytes);
    pthread_mutex_lock(&declarations_lock);
    *(last_declaration ? &last_declaration->next : &first_declaration) = declaration;
    last_declaration = declaration;
    pthread_mutex_unlock(&declarations_lock);

    if (!process.ready)
        return;
    FOR_EACH_DEVICE(device) {
        pthread_mutex_lock(&device->lock);
        if (device->running && !device->driver->shares_memory)
            map_declarations(device);
        pthread_mutex_unlock(&device->lock);
    }
}
