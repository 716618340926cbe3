/* Strided and reversed sections, on the GPU under test or else on discrete. */
#include "sites.h"

enum { ROWS = 12, COLUMNS = 40, HOST = 1000, DEVICE = 2000 };

static int grid[ROWS][COLUMNS], seen[ROWS][COLUMNS];

struct triplet {
    int first, count, step;
};

static struct triplet random_triplet(int extent)
{
    int step = 1 + random_below(3), count = extent / step - random_below(3), span = (count - 1) * step;
    int first = random_below(extent - span);
    return random_below(2) ? (struct triplet){first, count, step} : (struct triplet){first + span, count, -step};
}

static bool selects(struct triplet t, int i)
{
    return (i - t.first) % t.step == 0 && (i - t.first) / t.step >= 0 && (i - t.first) / t.step < t.count;
}

static void fill(int from)
{
    for (int i = 0; i < ROWS * COLUMNS; i++)
        grid[i / COLUMNS][i % COLUMNS] = from + i;
}

TEST(a_strided_section_moves_only_its_elements, "")
{
    static const struct {
        int directive, action, flags;
        bool up;
    } clauses[] = {
        {GW_UPDATE, GW_UPDATE_DEVICE, 0, true},
        {GW_UPDATE, GW_UPDATE_SELF, 0, false},
        {GW_ENTER_DATA, GW_COPYIN, GW_ALWAYS_IN, true},
        {GW_EXIT_DATA, GW_COPYOUT, 0, false},
    };
    if (acc_get_device_type() == acc_device_host)
        acc_set_device_type(acc_device_discrete);
    seed_random(1);
    for (int round = 0; round < 48; round++) {
        struct triplet rows = random_triplet(ROWS), columns = random_triplet(COLUMNS);
        fill(DEVICE);
        void *copy = acc_copyin(grid, sizeof grid);
        fill(HOST);
        struct directive *d = directive(clauses[round % 4].directive);
        add_section(d, clauses[round % 4].action, "grid", &grid[rows.first][columns.first], sizeof(int), 0, rows.count);
        d->words[last_item(d)->word + GW_DIMS + 2] = rows.step * (gw_word)sizeof *grid;
        add_dimension(d, 0, columns.count, columns.step * (gw_word)sizeof(int));
        last_item(d)->flags = clauses[round % 4].flags | (round % 3 ? GW_CLAMPS : 0);
        run(round / 4 % 2 ? on_queue(d, 1) : d);
        acc_wait(1);

        bool up = clauses[round % 4].up;
        if (up)
            acc_memcpy_from_device(seen, copy, sizeof seen);
        else
            memcpy(seen, grid, sizeof seen);
        for (int i = 0; i < ROWS * COLUMNS; i++) {
            bool moved = selects(rows, i / COLUMNS) && selects(columns, i % COLUMNS);
            EQUAL(seen[i / COLUMNS][i % COLUMNS], (moved == up ? HOST : DEVICE) + i);
        }
        acc_delete_finalize(grid, sizeof grid);
    }
}
