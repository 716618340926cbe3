/* Cases for the runtime's static functions. */
#include <core/runtime.c>

#include "check.h"

enum { KEYS = 6000 };

static char in_table[KEYS];

static void check_neighbours(const struct table *table, int key)
{
    int below = key, above = key;
    while (below >= 0 && !in_table[below])
        below--;
    while (above < KEYS && !in_table[above])
        above++;
    CHECK(table_floor(table, key) == (below >= 0 ? &in_table[below] : NULL));
    CHECK(table_ceiling(table, key) == (above < KEYS ? &in_table[above] : NULL));
}

/* Each phase fills or empties the table: at random, rising, or falling. */
TEST(the_table_agrees_with_an_array, "")
{
    static struct table table;
    seed_random(1);
    for (int phase = 0; phase < 18; phase++) {
        bool fill = phase % 2 == 0;
        int order = random_below(3);
        for (int step = 0; step < KEYS; step++) {
            int key = order == 0 ? random_below(KEYS) : order == 1 ? step : KEYS - 1 - step;
            if (fill && !in_table[key])
                table_insert(&table, key, &in_table[key]);
            else if (!fill && in_table[key])
                table_remove(&table, key);
            in_table[key] = fill;
            check_neighbours(&table, step % 2 ? key : random_below(KEYS));
        }
    }
}

TEST(size_classes_fit_and_waste_at_most_a_quarter, "")
{
    for (size_t bytes = 1; bytes < (size_t)1 << 60; bytes += 1 + bytes / 97) {
        size_t room = class_bytes(size_class(bytes));
        CHECK(size_class(bytes) < SIZE_CLASS_COUNT && room >= bytes);
        CHECK(room <= MEMORY_ALIGNMENT || room - bytes <= bytes / 4);
        EQUAL(size_class(room), size_class(bytes));
    }
}

TEST(negative_strides_reach_downwards, "")
{
    const gw_word dims[] = {-1, 3, -16};
    struct section section = make_section(NULL, "a", 1000, 4, 1, dims);
    CHECK(section.start == 984 && section.end == 1020 && run_count(&section) == 3);
    EQUAL(run_start(&section, 2), 984);
}

/* Writes a file under the case's own empty directory. */
static void put(const char *name, const char *text)
{
    struct phrase path = phrase("%s/%s", getenv("SCRATCH"), name);
    for (char *slash = path.text; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        CHECK(mkdir(path.text, 0700) == 0 || errno == EEXIST);
    }
    FILE *file = fopen(path.text, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int quota(void)
{
    return cgroup_quota(getenv("SCRATCH"));
}

TEST(version_2_takes_the_least_quota_above_us, "")
{
    EQUAL(quota(), INT_MAX);
    put("proc/self/mountinfo", "1 0 8:1 / / rw - ext4 /dev/sda rw\n"
                               "damaged - cgroup2\n"
                               "2 1 0:2 / /my\\040groups rw shared:4 - cgroup2 cgroup2 rw\n");
    put("proc/self/cgroup", "1:cpu:/other\n0::/job/step:1/task\n");
    put("my groups/other/cpu.max", "100000 100000\n");
    put("my groups/job/step:1/task/cpu.max", "max 100000\n");
    EQUAL(quota(), INT_MAX);
    put("my groups/job/step:1/cpu.max", "800000 100000\n");
    EQUAL(quota(), 8);
    put("my groups/job/cpu.max", "250000 100000\n");
    EQUAL(quota(), 3);
    put("my groups/cpu.max", "1000 100000\n");
    EQUAL(quota(), 1);
    put("my groups/cpu.max", "1000 0\n");
    EQUAL(quota(), 3);
}

TEST(version_1_is_found_below_a_container_s_mount, "")
{
    put("proc/self/mountinfo", "1 0 0:1 / /set rw - cgroup cgroup rw,cpuset\n"
                               "2 0 0:2 /box /both rw - cgroup cgroup rw,cpuacct,cpu\n"
                               "3 0 0:2 /bo /stray rw - cgroup cgroup rw,cpuacct,cpu\n");
    put("proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/box/inner\n0::/\n");
    const char *groups[] = {"set", "stray", "both", "both/inner"};
    const char *quotas[] = {"50000\n", "50000\n", "200000\n", "-1\n"};
    for (int i = 0; i < 4; i++) {
        put(phrase("%s/cpu.cfs_quota_us", groups[i]).text, quotas[i]);
        put(phrase("%s/cpu.cfs_period_us", groups[i]).text, "50000\n");
    }
    EQUAL(quota(), 4);
    put("both/inner/cpu.cfs_quota_us", "100000\n");
    EQUAL(quota(), 2);
}

#include "binaries.c"
#include "ranks.c"
#include "records.c"
#include "shapes.c"
