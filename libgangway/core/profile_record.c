/* The record that `gangway profile` reads: tallies, and the file that they go to.
 *
 * A process appends lines to a file of its own, now and then as it runs, so that a program which is
 * killed still has a profile. internal/profile/record.go has the grammar. Programs outlive the command
 * that built them, so any change to it raises RECORD_VERSION. */

enum { RECORD_VERSION = 1, TALLY_BUCKETS = 4096, SPAN_ROOM = 4096 };

/* What tells one tally from another. A directive's tally is the parent of those for its kernels and
 * copies. The strings are static, and are compared by address. */
struct tally_key {
    struct tally *parent;
    const gw_site *site; /* or null, with the name an API routine's */
    const struct device *device;
    const char *kind, *name;
};

/* Since the last flush. */
struct counts {
    uint64_t calls, repeats, bytes;
    int64_t time; /* that the work took, on its queue if it has one */
    int64_t held; /* that it kept a host thread */
};

struct tally {
    struct tally_key key;
    struct tally *same_bucket, *next;
    int id;
    bool described;
    const char *cause; /* of a copy */
    struct counts counts;
    uint64_t serial;                 /* counts all of a directive's calls */
    uint64_t last_call, last_repeat; /* the parent's serial when a copy was last counted so */
    size_t shape[5];                 /* the largest launch: its grid, then its lanes and workers */
    int threads;                     /* the most that a directive's loops have forked */
};

/* One bar of the timeline. */
struct span {
    const struct tally *tally;
    bool queued;
    int lane; /* a host thread, or a queue of the tally's device */
    int64_t start, time;
    size_t bytes;
};

/* It guards `record`, and no other lock is taken under it. It is recursive, since exit flushes. */
static pthread_mutex_t record_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static struct {
    char *folder, *path; /* the path is null until the first flush */
    bool lost;           /* the file cannot be written */
    struct tally **buckets, *first, *last;
    struct span *spans; /* null unless a timeline is wanted */
    int span_count;
    int64_t origin, next_flush;
} record;

/* A run's time includes what comes before its first directive. */
__attribute__((constructor(101))) static void note_origin(void)
{
    if (!record.origin)
        record.origin = nanoseconds(CLOCK_MONOTONIC);
}

static int64_t run_time(void)
{
    return nanoseconds(CLOCK_MONOTONIC) - record.origin;
}

static size_t spread_bits(uintptr_t bits, size_t buckets)
{
    return (size_t)(bits * 0x9e3779b97f4a7c15u >> 40) % buckets;
}

static inline bool is_same_key(const struct tally_key *a, const struct tally_key *b)
{
    return a->parent == b->parent && a->site == b->site && a->device == b->device && a->kind == b->kind &&
           a->name == b->name;
}

/* Makes the tally if it is new. The caller holds record_lock. */
static inline struct tally *tally_for(struct tally_key key)
{
    uintptr_t bits = (uintptr_t)key.parent + (uintptr_t)key.site + 3 * (uintptr_t)key.name;
    struct tally **link = &record.buckets[spread_bits(bits, TALLY_BUCKETS)];
    while (*link && !is_same_key(&(*link)->key, &key))
        link = &(*link)->same_bucket;
    if (!*link) {
        struct tally *tally = *link = new_zeroed(1, sizeof *tally);
        tally->key = key;
        tally->id = record.last ? record.last->id + 1 : 1;
        *(record.last ? &record.last->next : &record.first) = tally;
        record.last = tally;
    }
    return *link;
}

static inline struct tally *directive_tally(const gw_site *site, const struct device *device)
{
    static const char *const kinds[] = {"parallel", "serial",  "kernels", "data", "enter data", "exit data", "update",
                                        "host_data", "declare", "wait",    "init", "shutdown",   "set"};
    return tally_for((struct tally_key){NULL, site, device, kinds[site->directive], NULL});
}

static void write_quoted(FILE *file, const char *text)
{
    fputs(" \"", file);
    for (const unsigned char *c = (const unsigned char *)(text ? text : ""); *c; c++)
        fprintf(file, *c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? "\\x%02x" : "%c", *c);
    fputc('"', file);
}

/* As the launchers of Open MPI, MPICH and Slurm give it, or -1. */
static int mpi_rank(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        const char *value = getenv(names[i]);
        if (value && isdigit((unsigned char)*value))
            return atoi(value);
    }
    return -1;
}

/* The file is open only for one flush, since programs close descriptors that they do not own. */
static FILE *open_record(void)
{
    if (record.path)
        return fopen(record.path, "ae");
    record.path = new_zeroed(strlen(record.folder) + sizeof "/XXXXXX", 1);
    int descriptor = mkostemp(strcat(strcpy(record.path, record.folder), "/XXXXXX"), O_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (file) {
        fprintf(file, "gangway-profile %d\nprocess %d %d %" PRId64, RECORD_VERSION, (int)getpid(), mpi_rank(),
                nanoseconds(CLOCK_REALTIME) - run_time());
        write_quoted(file, program_invocation_short_name);
        fputc('\n', file);
    }
    return file;
}

static void describe_tally(FILE *file, const struct tally *tally)
{
    const struct tally_key *key = &tally->key;
    fprintf(file, "tally %d %d %d", tally->id, key->parent ? key->parent->id : 0, key->site ? key->site->line : 0);
    write_quoted(file, key->kind);
    write_quoted(file, key->name);
    write_quoted(file, tally->cause);
    write_quoted(file, key->site ? key->site->file : NULL);
    write_quoted(file, key->site ? key->site->function : NULL);
    write_quoted(file, say_device(key->device).text);
    fputc('\n', file);
}

static void write_tally(FILE *file, struct tally *tally)
{
    if (!tally->described)
        describe_tally(file, tally);
    tally->described = true;
    const struct counts *c = &tally->counts;
    const size_t *s = tally->shape;
    if (c->calls || c->bytes || c->time || c->held)
        fprintf(file, "add %d %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRId64 " %" PRId64 " %d %zu %zu %zu %zu %zu\n",
                tally->id, c->calls, c->repeats, c->bytes, c->time, c->held, tally->threads, s[0], s[1], s[2],
                s[3], s[4]);
    tally->counts = (struct counts){0};
}

/* Flushes grow rarer as the run goes on, so the file stays small. The caller holds record_lock. */
static void flush_record(bool last)
{
    int user_errno = errno;
    int64_t now = run_time();
    FILE *file = record.lost ? NULL : open_record();
    if (file) {
        for (struct tally *tally = record.first; tally; tally = tally->next)
            write_tally(file, tally);
        for (int i = 0; i < record.span_count; i++) {
            const struct span *span = &record.spans[i];
            fprintf(file, "span %d %d %d %" PRId64 " %" PRId64 " %zu\n", span->tally->id, span->queued, span->lane,
                    span->start, span->time, span->bytes);
        }
        fprintf(file, "time %" PRId64 " %d\n", now, last);
    }
    bool failed = !file || ferror(file);
    if (((file && fclose(file) != 0) || failed) && !record.lost) {
        fprintf(stderr, "gangway: warning: cannot write the profile in '%s': %s\n", record.folder, strerror(errno));
        record.lost = true;
    }
    record.span_count = 0;
    record.next_flush = now + 50000000 + now / 32;
    errno = user_errno;
}

/* The caller holds record_lock. */
static void add_span(struct span span)
{
    if (!record.spans)
        return;
    record.spans[record.span_count++] = span;
    if (record.span_count == SPAN_ROOM)
        flush_record(false);
}

/* The most threads that the region which this thread is running on the host has forked. */
static _Thread_local int forked_threads;

static inline void record_threads(struct tally *tally, int threads)
{
    if (threads > tally->threads)
        tally->threads = threads;
}

/* A launch event gives the threads that a CPU kernel may use. This is how many it did. */
static void record_fork(const gw_context *context, int threads)
{
    const struct launch *launch = context->device;
    if (launch) { /* which may be on a queue's thread */
        pthread_mutex_lock(&record_lock);
        record_threads(directive_tally(launch->site, launch->device), threads);
        pthread_mutex_unlock(&record_lock);
    } else if (threads > forked_threads) {
        forked_threads = threads;
    }
}

/* Also for a child of fork, which leaves what it has inherited to its parent. */
static void start_record(void)
{
    record.buckets = new_zeroed(TALLY_BUCKETS, sizeof *record.buckets);
    record.first = record.last = NULL;
    record.path = NULL;
    record.span_count = 0;
    record.next_flush = 0;
}
