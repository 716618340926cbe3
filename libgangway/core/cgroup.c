/* The processor quota that control groups, of version 1 or 2, put on this process. Every path is
 * read under `root`, which is "" except in tests. */

static FILE *open_under(const char *directory, const char *name)
{
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s/%s", directory, name);
    return length < (int)sizeof path ? fopen(path, "re") : NULL;
}

/* Leaves a number as it was where the file is missing or holds a word, such as "max". */
static void read_numbers(const char *directory, const char *name, long long *first, long long *second)
{
    FILE *file = open_under(directory, name);
    if (!file)
        return;
    long long numbers[2];
    int count = fscanf(file, "%lld %lld", &numbers[0], &numbers[1]);
    if (count >= 1)
        *first = numbers[0];
    if (count == 2 && second)
        *second = numbers[1];
    fclose(file);
}

/* One group's own quota in processors, rounded up, or INT_MAX. */
static int group_quota(const char *directory, bool version2)
{
    long long quota = 0, period = 0;
    if (version2) {
        read_numbers(directory, "cpu.max", &quota, &period);
    } else {
        read_numbers(directory, "cpu.cfs_quota_us", &quota, NULL);
        read_numbers(directory, "cpu.cfs_period_us", &period, NULL);
    }
    if (quota <= 0 || period <= 0 || quota / period >= INT_MAX)
        return INT_MAX;
    return (int)((quota - 1) / period + 1);
}

static bool lists_cpu(char *names)
{
    for (const char *name; (name = strsep(&names, ","));)
        if (strcmp(name, "cpu") == 0)
            return true;
    return false;
}

/* Finds this process's group among the lines "id:controllers:path". */
static bool find_own_group(const char *root, bool version2, char group[PATH_MAX])
{
    FILE *file = open_under(root, "proc/self/cgroup");
    if (!file)
        return false;
    bool found = false;
    char *line = NULL;
    for (size_t capacity = 0; !found && getline(&line, &capacity, file) > 0;) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        found = rest && (version2 ? *controllers == '\0' : lists_cpu(controllers));
        if (found)
            snprintf(group, PATH_MAX, "%s", strsep(&rest, "\n"));
    }
    free(line);
    fclose(file);
    return found;
}

/* mountinfo writes a space in a path as \040. */
static char *decode_octal(char *path)
{
    char *to = path;
    for (const char *from = path; *from; from++) {
        bool escape = *from == '\\' && strspn(from + 1, "01234567") >= 3;
        *to++ = escape ? (char)((from[1] - '0') * 64 + (from[2] - '0') * 8 + from[3] - '0') : *from;
        from += escape ? 3 : 0;
    }
    *to = '\0';
    return path;
}

/* The least quota from our group up to the group `top`, which is mounted at `mount`. */
static int hierarchy_quota(const char *root, const char *top, const char *mount, bool version2)
{
    char group[PATH_MAX], directory[PATH_MAX];
    if (!find_own_group(root, version2, group))
        return INT_MAX;
    size_t skip = strcmp(top, "/") == 0 ? 0 : strlen(top);
    if (strncmp(group, top, skip) != 0 || (group[skip] != '/' && group[skip] != '\0'))
        return INT_MAX;
    if (snprintf(directory, sizeof directory, "%s%s%s", root, mount, group + skip) >= PATH_MAX)
        return INT_MAX;

    int least = INT_MAX;
    for (char *below_mount = directory + strlen(root) + strlen(mount);;) {
        int quota = group_quota(directory, version2);
        least = quota < least ? quota : least;
        char *slash = strrchr(below_mount, '/');
        if (!slash)
            return least;
        *slash = '\0';
    }
}

/* A line of mountinfo is "id parent device top mount options... - type source controllers". */
static int mount_quota(const char *root, char *line)
{
    char *tail = strstr(line, " - "), *fields[5];
    if (!tail)
        return INT_MAX;
    *tail = '\0';
    tail += 3;
    for (int i = 0; i < COUNT_OF(fields); i++)
        fields[i] = strsep(&line, " ");
    const char *type = strsep(&tail, " ");
    strsep(&tail, " ");
    bool version2 = strcmp(type, "cgroup2") == 0;
    if (!fields[4] || !(version2 || (strcmp(type, "cgroup") == 0 && lists_cpu(strsep(&tail, "\n")))))
        return INT_MAX;
    return hierarchy_quota(root, decode_octal(fields[3]), decode_octal(fields[4]), version2);
}

/* INT_MAX if there is none. */
static int cgroup_quota(const char *root)
{
    int least = INT_MAX;
    FILE *file = open_under(root, "proc/self/mountinfo");
    if (!file)
        return least;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;) {
        int quota = mount_quota(root, line);
        least = quota < least ? quota : least;
    }
    free(line);
    fclose(file);
    return least;
}
