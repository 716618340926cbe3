/* Choosing a launch's grid and block. The choice depends on nothing but its arguments, so a reduction
 * gives the same bits on every run. */

/* All that a shape depends on, besides what the launcher puts in it. */
struct shape_rules {
    const struct gpu_limits *limits;
    const gw_kernel *kernel;
    gw_word default_lanes;
    gw_word most_threads; /* in a block of this kernel */
    gw_word stack_bytes;  /* for each thread */
    gw_word budget;       /* bytes for the whole grid's stacks and scratch */
};

enum { MOST_RESIDENT_BLOCKS = 16 /* on one processor */, NARROWEST_ROW = 4 };

static gw_word lesser(gw_word a, gw_word b)
{
    return a < b ? a : b;
}

static gw_word greater(gw_word a, gw_word b)
{
    return a > b ? a : b;
}

/* How many parts of `size` cover `count`: at least one. */
static gw_word parts_covering(gw_word count, gw_word size)
{
    return count > 0 ? (count - 1) / size + 1 : 1;
}

static gw_word rounded_up(gw_word count, gw_word unit)
{
    return parts_covering(count, unit) * unit;
}

/* Of `threads`, how many to lay along a dimension: all, or the widest power of two that divides them
 * and leaves few idle. Some devices with no warps compile a kernel again for each size of block, so
 * there the choices are few. */
static gw_word widest_fit(gw_word threads, gw_word trips, gw_word warp, gw_word narrowest)
{
    gw_word step = warp ? 2 : 8, power = threads & -threads, width = threads;
    if (trips > INT_MAX)
        return threads;
    if (trips < 0)
        return warp && threads % warp == 0 ? warp : threads;
    for (;;) {
        gw_word covered = rounded_up(trips, width), tolerance = width > 32 ? 8 : 4;
        gw_word next = width > power ? power : width / step;
        if ((covered - trips) * tolerance <= covered || next < narrowest)
            return width;
        width = next;
    }
}

/* Makes a block whole warps, and no larger than `most` threads, which is whole warps itself. */
static void set_block(gw_shape *shape, const struct gpu_limits *limits, gw_word most, gw_word x,
                      gw_word y, gw_word z)
{
    gw_word warp = greater(limits->warp, 1);
    x = lesser(x, lesser(most, limits->block[0]));
    y = lesser(y, lesser(most / x, limits->block[1]));
    z = lesser(z, lesser(most / (x * y), limits->block[2]));
    if (x * y * z % warp != 0) {
        set_block(shape, limits, most, rounded_up(x, warp), y, z);
        return;
    }
    shape->block[0] = x;
    shape->block[1] = y;
    shape->block[2] = z;
}

static void block_for_nest(gw_shape *shape, const struct gpu_limits *limits, gw_word most, gw_word threads,
                           gw_word workers, gw_word lanes)
{
    const gw_word *trips = shape->trips;
    bool has_y = trips[1] != 1, has_z = trips[2] != 1;
    if (lanes || workers) {
        workers = greater(workers, 1);
        gw_word x = lanes ? lanes : rounded_up(threads / workers, greater(limits->warp, 1));
        set_block(shape, limits, most, has_y ? x : x * workers, has_y ? workers : 1, 1);
        return;
    }
    gw_word x = threads;
    if (has_y || has_z)
        x = widest_fit(threads, trips[0], limits->warp, limits->warp ? 1 : NARROWEST_ROW);
    gw_word rest = threads / x, y = !has_y ? 1 : !has_z ? rest : widest_fit(rest, trips[1], limits->warp, 1);
    gw_word z = rest / y;
    for (; z > limits->block[2] && z % 2 == 0; z /= 2)
        *(has_y ? &y : &x) *= 2;
    set_block(shape, limits, most, x, y, z);
}

static gw_word resident_blocks(const struct gpu_limits *limits, gw_word threads)
{
    return limits->processors * greater(1, lesser(limits->resident_threads / threads, MOST_RESIDENT_BLOCKS));
}

/* Whether each worker is one warp, as opposed to a whole block. */
static bool has_warp_workers(const gw_shape *shape, const struct shape_rules *rules, gw_word threads)
{
    const struct gpu_limits *limits = rules->limits;
    if (!limits->warp || shape->lanes > limits->warp || (shape->lanes > 0 && shape->workers < 1))
        return false;
    if (shape->workers > 0 || rules->kernel->layout == GW_PER_GANG_WITH_WORKERS)
        return true;
    gw_word resident_warps = (gw_word)limits->processors * limits->resident_threads / limits->warp;
    bool few = shape->trips[0] >= 0 && shape->trips[0] < resident_warps / 2;
    return !few || (shape->trips[1] >= 0 && shape->trips[1] < threads / 2);
}

static void choose_block(gw_shape *shape, const struct shape_rules *rules, gw_word most)
{
    const struct gpu_limits *limits = rules->limits;
    gw_word warp = greater(limits->warp, 1);
    most = greater(most - most % warp, warp);
    gw_word threads = lesser(rounded_up(rules->default_lanes, warp), most);
    gw_word workers = lesser(greater(shape->workers, 0), most), lanes = lesser(greater(shape->lanes, 0), most);
    if (rules->kernel->layout == GW_PER_THREAD) {
        block_for_nest(shape, limits, most, threads, workers, lanes);
    } else if (rules->kernel->layout == GW_PER_GANG) {
        workers = greater(workers, 1);
        set_block(shape, limits, most, lanes ? lanes : rounded_up(threads / workers, warp), workers, 1);
    } else if (has_warp_workers(shape, rules, threads)) {
        set_block(shape, limits, most, warp, workers ? workers : threads / warp, 1);
    } else {
        set_block(shape, limits, most, lanes ? lanes : threads, 1, 1);
    }
}

static gw_word block_threads(const gw_shape *shape)
{
    return shape->block[0] * shape->block[1] * shape->block[2];
}

static gw_word grid_blocks(const gw_shape *shape)
{
    return shape->grid[0] * shape->grid[1] * shape->grid[2];
}

/* A size so large that no device has it counts as less, to keep sums from overflowing. */
static gw_word sane_bytes(gw_word bytes)
{
    return lesser(greater(bytes, 0), 1LL << 44);
}

static gw_word block_bytes(const gw_shape *shape, const struct shape_rules *rules)
{
    return block_threads(shape) * (sane_bytes(shape->thread_bytes) + sane_bytes(rules->stack_bytes)) +
           shape->block[1] * shape->block[2] * sane_bytes(shape->worker_bytes) + sane_bytes(shape->gang_bytes);
}

/* Cuts a grid down to `most` blocks, and to not many fewer. */
static void trim_grid(gw_word grid[3], gw_word most)
{
    gw_word wanted[3] = {grid[0], grid[1], grid[2]}, best = 0;
    if (grid[0] * grid[1] * grid[2] <= most)
        return;
    for (gw_word rounds = 1; rounds <= 8 && best < most - most / 8; rounds++) {
        gw_word x = lesser(parts_covering(wanted[0], rounds), most), y = lesser(wanted[1], most / x);
        gw_word z = lesser(wanted[2], most / (x * y));
        if (x * y * z > best)
            best = x * y * z, grid[0] = x, grid[1] = y, grid[2] = z;
    }
}

/* Gives each dimension whose trips are unknown, marked by 0, an equal part in reaching `blocks`. */
static void spread_grid(gw_word grid[3], const gw_word limit[3], gw_word blocks)
{
    int unknown = 0;
    for (int d = 0; d < 3; d++) {
        unknown += !grid[d];
        blocks = parts_covering(blocks, greater(grid[d], 1));
    }
    for (int d = 2; d >= 0; d--) {
        if (grid[d])
            continue;
        gw_word side = unknown == 1 ? blocks : 1;
        while (unknown > 1 && (side + 1) * (side + 1) * (unknown == 3 ? side + 1 : 1) <= blocks)
            side++;
        grid[d] = lesser(side, limit[d]);
        blocks /= grid[d];
        unknown--;
    }
}

static void choose_grid(gw_shape *shape, const struct shape_rules *rules)
{
    const struct gpu_limits *limits = rules->limits;
    int layout = rules->kernel->layout;
    for (int d = 0; d < 3; d++) {
        gw_word trips = d == 0 || layout == GW_PER_THREAD ? shape->trips[d] : 1;
        gw_word each = layout == GW_PER_THREAD ? shape->block[d] : layout == GW_PER_WORKER ? shape->block[1] : 1;
        shape->grid[d] = trips < 0 ? 0 : lesser(parts_covering(trips, each), limits->grid[d]);
    }
    gw_word bytes = block_bytes(shape, rules), resident = resident_blocks(limits, block_threads(shape));
    gw_word filling = shape->gangs > 0 ? lesser(shape->gangs, INT_MAX) : resident;
    gw_word most = shape->gangs > 0 || rules->kernel->reduces || bytes > 0 ? filling : INT_MAX;
    if (bytes > 0)
        most = lesser(most, greater(rules->budget / bytes, 1));
    if (limits->most_blocks > 0)
        most = lesser(most, limits->most_blocks);
    spread_grid(shape->grid, limits->grid, lesser(filling, most));
    trim_grid(shape->grid, most);
}

static void choose_shape(gw_shape *shape, const struct shape_rules *rules)
{
    for (int d = 0; d < 3; d++)
        shape->grid[d] = shape->block[d] = 1;
    if (rules->kernel->layout == GW_ONE_THREAD)
        return;
    choose_block(shape, rules, rules->most_threads);
    while (block_bytes(shape, rules) > rules->budget && block_threads(shape) > greater(rules->limits->warp, 1))
        choose_block(shape, rules, block_threads(shape) / 2);
    choose_grid(shape, rules);
}
