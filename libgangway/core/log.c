/* The logs through which GPU kernels print and stop the program, one for each queue. */

static void reset_log(struct device *device, const struct block *log, unsigned tickets)
{
    struct gw_log empty = {.capacity = device->gpu->log_capacity, .tickets = tickets};
    device->driver->copy(device, SYNCHRONOUS, UPLOAD_VALUE, log->address, (uintptr_t)&empty, sizeof empty);
}

/* Gives the log for a kernel about to be queued. The caller holds the device's lock. */
static uintptr_t use_log(const struct call *call)
{
    struct device *device = call->device;
    int index = queue_index(call->queue);
    struct gpu_queue *queue = &device->gpu->queues[index];
    if (!queue->log) {
        queue->log = own_block(call, sizeof(struct gw_log) + device->gpu->log_capacity, "the kernels' log");
        reset_log(device, queue->log, 0);
    }
    if (!(device->unread_logs >> index & 1)) {
        queue->logged_at = tick();
        queue->logged_by = call->site;
        device->unread_logs |= (queue_set)1 << index;
    }
    return queue->log->address;
}

/* Moves the "file:line: " that starts a message into a site, and gives the rest. */
static const char *split_place(char *message, gw_site *site)
{
    for (char *colon = message; (colon = strchr(colon, ':')); colon++) {
        const char *end = colon + 1;
        int line = read_digits(&end);
        if (end > colon + 1 && strncmp(end, ": ", 2) == 0) {
            *colon = '\0';
            site->file = message;
            site->line = site->end_line = line;
            return end + 2;
        }
    }
    return message;
}

static _Noreturn void stop_for_record(const struct call *reader, struct log_record *record)
{
    gw_word argument = record->count > 0 ? record->items[record->count - 1].integer : 0;
    if (record->kind == GW_EXIT && !process.exiting)
        exit((int)argument);
    if (record->kind == GW_EXIT) {
        fflush(NULL);
        _exit((int)argument);
    }

    char message[2048] = "";
    FILE *out = fmemopen(message, sizeof message - 1, "w");
    if (out) {
        print_record(out, record);
        fclose(out);
    }
    for (size_t length = strlen(message); length > 0 && message[length - 1] == '\n';)
        message[--length] = '\0';
    gw_site site = *reader->site;
    struct call call = *reader;
    call.site = &site;
    const char *text = split_place(message, &site);
    if (record->kind == GW_OUT_OF_STACK)
        fail(&call, acc_error_out_of_memory,
             "%s\n  a thread on %s needs at least %lld bytes of stack; raise GANGWAY_STACK_BYTES, now %d",
             text, say_device(call.device).text, argument, call.device->gpu->open_stack_bytes);
    fail(&call, acc_error_execution, "%s", text);
}

/* Acts on the records in `count` words, and gives how many words they took. */
static size_t obey_records(const struct call *call, struct gpu_queue *queue, const gw_word *words, size_t count)
{
    size_t at = 0;
    for (size_t size; at < count && (size = (uint32_t)words[at] / sizeof *words) && size <= count - at;
         at += size) {
        if (words[at] >> 32 == GW_WRITE && size >= 3) {
            take_piece(&queue->open_statements, words + at + 1, size - 1);
            continue;
        }
        struct log_record record = read_record(words + at, size);
        if (record.kind != GW_PRINT && record.kind != GW_PRINT_ERROR)
            stop_for_record(call, &record);
        print_record(record.kind == GW_PRINT ? stdout : stderr, &record);
        free(record.items);
    }
    return at;
}

/* The queue is idle, or is SYNCHRONOUS, whose work a synchronous copy comes after. */
static void read_log(struct device *device, int index)
{
    struct gpu_queue *queue = &device->gpu->queues[index];
    struct call call = site_call(queue->logged_by);
    call.device = device;
    struct gw_log log;
    device->driver->copy(device, SYNCHRONOUS, DOWNLOAD, (uintptr_t)&log, queue->log->address, sizeof log);
    if (!log.used && !log.failed)
        return;

    unsigned capacity = device->gpu->log_capacity, bytes = log.used < capacity ? log.used : capacity;
    gw_word *words = resize(NULL, bytes, 1);
    if (bytes)
        device->driver->copy(device, SYNCHRONOUS, DOWNLOAD, (uintptr_t)words,
                             queue->log->address + sizeof log, bytes);
    reset_log(device, queue->log, log.tickets);
    size_t done = obey_records(&call, queue, words, bytes / sizeof *words) * sizeof *words;
    free(words);
    if (log.failed)
        fail(&call, acc_error_execution,
             "a kernel on %s stopped the program, but its message did not fit in the log; raise GANGWAY_LOG_BYTES, now %u",
             say_device(device).text, capacity);
    if (done < log.used)
        fail(&call, acc_error_out_of_memory,
             "the output of kernels on %s took at least %u bytes, and the rest of it is lost; raise GANGWAY_LOG_BYTES, now %u",
             say_device(device).text, log.used, capacity);
}

/* Reads, oldest first, the logs of the queues that the host has just seen finish, and of any other that
 * is idle, since those may have waited for it. */
static void read_logs(struct device *device, queue_set finished)
{
    if (!device->unread_logs || thread.failing)
        return;
    pthread_mutex_lock(&device->lock);
    for (queue_set rest = ~(queue_set)0; (rest &= device->unread_logs);) {
        const struct gpu_queue *queues = device->gpu->queues;
        int oldest = __builtin_ctzll(rest);
        for (int index = oldest; index < GPU_QUEUE_COUNT; index++)
            if ((rest >> index & 1) && queues[index].logged_at < queues[oldest].logged_at)
                oldest = index;
        rest &= ~((queue_set)1 << oldest);
        bool ready = finished >> oldest & 1;
        if (oldest != SYNCHRONOUS_INDEX && ready) /* another thread may have added work since */
            device->driver->finish(device, oldest);
        if (ready || (oldest != SYNCHRONOUS_INDEX && device->driver->is_idle(device, oldest))) {
            read_log(device, oldest);
            device->unread_logs &= ~((queue_set)1 << oldest);
            device->gpu->in_doubt &= ~((queue_set)1 << oldest);
        }
    }
    pthread_mutex_unlock(&device->lock);
}
