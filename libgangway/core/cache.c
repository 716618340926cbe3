/* The disk cache of compiled GPU programs. It only saves time, so any failure here means compiling.
 *
 * A file is a header, the whole key, and the binary. It is written under a temporary name and then
 * renamed, so a reader sees all of one or none. */

static const char CACHE_MAGIC[16] = "gangway binary 1";

struct cache_header {
    char magic[sizeof CACHE_MAGIC];
    uint64_t key_size, binary_size, checksum;
};

/* 64-bit FNV-1a. */
static uint64_t hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
    return hash;
}

/* Gives false if there is no cache. A set-user-ID program has none, since binaries are code. */
static bool find_cache_file(const char *key, char path[PATH_MAX])
{
    const char *folder = secure_getenv("GANGWAY_CACHE"), *below = "";
    if (!folder || !*folder)
        folder = secure_getenv("XDG_CACHE_HOME"), below = "/gangway";
    if (!folder || !*folder)
        folder = secure_getenv("HOME"), below = "/.cache/gangway";
    return folder && *folder &&
           snprintf(path, PATH_MAX, "%s%s/kernels/%016" PRIx64, folder, below,
                    hash_bytes(key, strlen(key))) < PATH_MAX;
}

static struct binary read_cache_file(FILE *file, const char *key)
{
    struct cache_header header;
    struct stat status;
    size_t key_size = strlen(key);
    if (fstat(fileno(file), &status) != 0 || (size_t)status.st_size <= sizeof header + key_size ||
        fread(&header, sizeof header, 1, file) != 1 ||
        memcmp(header.magic, CACHE_MAGIC, sizeof CACHE_MAGIC) != 0 || header.key_size != key_size ||
        header.binary_size != (size_t)status.st_size - sizeof header - key_size)
        return (struct binary){NULL, 0};

    char *stored_key = resize(NULL, key_size, 1);
    struct binary binary = {malloc(header.binary_size), header.binary_size};
    bool sound = binary.bytes && fread(stored_key, 1, key_size, file) == key_size &&
                 memcmp(stored_key, key, key_size) == 0 &&
                 fread(binary.bytes, 1, binary.size, file) == binary.size &&
                 hash_bytes(binary.bytes, binary.size) == header.checksum;
    free(stored_key);
    if (sound)
        return binary;
    free(binary.bytes);
    return (struct binary){NULL, 0};
}

/* Its bytes are null if there is none. */
static struct binary cached_binary(const char *key)
{
    char path[PATH_MAX];
    FILE *file = find_cache_file(key, path) ? fopen(path, "re") : NULL;
    if (!file)
        return (struct binary){NULL, 0};
    struct binary binary = read_cache_file(file, key);
    fclose(file);
    return binary;
}

static void make_parent_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0777);
    }
}

static void cache_binary(const char *key, struct binary binary)
{
    struct cache_header header = {"", strlen(key), binary.size, hash_bytes(binary.bytes, binary.size)};
    memcpy(header.magic, CACHE_MAGIC, sizeof CACHE_MAGIC);
    struct iovec parts[] = {{&header, sizeof header}, {(void *)key, header.key_size}, {binary.bytes, binary.size}};
    size_t size = sizeof header + header.key_size + binary.size;

    char path[PATH_MAX], temporary[PATH_MAX + 8];
    struct rlimit limit; /* to write beyond it raises a signal */
    if (!find_cache_file(key, path) || getrlimit(RLIMIT_FSIZE, &limit) != 0 || size > limit.rlim_cur)
        return;
    make_parent_folders(path);
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", path);
    int file = mkostemp(temporary, O_CLOEXEC);
    if (file < 0)
        return;
    bool whole = writev(file, parts, COUNT_OF(parts)) == (ssize_t)size;
    if (close(file) != 0 || !whole || rename(temporary, path) != 0)
        unlink(temporary);
}
