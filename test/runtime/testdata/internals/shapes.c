/* Cases for choose_shape. */

static const struct gpu_limits with_warps = {100, 2048, 32, {1024, 1024, 64}, {INT_MAX, 65535, 65535}, 0, 0};
static const struct gpu_limits no_warps = {2, 1024, 0, {4096, 4096, 4096}, {524287, 65535, 65535}, 0, 0};

static void expect_shape(int line, const struct gpu_limits *limits, gw_kernel kernel, gw_shape shape, const char *want)
{
    choose_shape(&shape, &(struct shape_rules){limits, &kernel, 256, 1024, kernel.needs.stack, 1 << 30});
    struct phrase got = phrase("%lldx%lldx%lld of %lldx%lldx%lld", shape.grid[0], shape.grid[1], shape.grid[2],
                               shape.block[0], shape.block[1], shape.block[2]);
    if (strcmp(got.text, want) != 0)
        check_failed(__FILE__, line, got.text);
}

#define SHAPE(limits, kind, want, ...)                                                             \
    expect_shape(__LINE__, &limits, (gw_kernel){.layout = kind}, (gw_shape){.trips = __VA_ARGS__}, want)

TEST(nests_are_covered_with_little_waste, "")
{
    SHAPE(with_warps, GW_ONE_THREAD, "1x1x1 of 1x1x1", {500, 1, 1}, .lanes = 64);
    SHAPE(with_warps, GW_PER_THREAD, "1x1x1 of 256x1x1", {0, 1, 1});
    SHAPE(with_warps, GW_PER_THREAD, "3907x1x1 of 256x1x1", {1000000, 1, 1});
    SHAPE(with_warps, GW_PER_THREAD, "2147483647x1x1 of 256x1x1", {LLONG_MAX, 1, 1});
    SHAPE(with_warps, GW_PER_THREAD, "4x1000x1 of 256x1x1", {1000, 1000, 1});
    SHAPE(with_warps, GW_PER_THREAD, "5x250x1 of 64x4x1", {300, 1000, 1});
    SHAPE(with_warps, GW_PER_THREAD, "1x65535x1 of 4x64x1", {3, 100000000, 1});
    SHAPE(with_warps, GW_PER_THREAD, "1x1x250 of 8x8x4", {8, 8, 1000});
    SHAPE(with_warps, GW_PER_THREAD, "1x1x16 of 4x1x64", {2, 1, 1000});
    SHAPE(no_warps, GW_PER_THREAD, "10x125x1 of 32x8x1", {300, 1000, 1});
}

TEST(unknown_trips_fill_the_device, "")
{
    SHAPE(with_warps, GW_PER_THREAD, "800x1x1 of 256x1x1", {-1, 1, 1});
    SHAPE(with_warps, GW_PER_THREAD, "28x28x1 of 32x8x1", {-1, -1, 1});
    SHAPE(with_warps, GW_PER_THREAD, "4x200x1 of 256x1x1", {1024, -1, 1});
    SHAPE(with_warps, GW_PER_GANG, "800x1x1 of 256x1x1", {-1, -1, -1});
    SHAPE(no_warps, GW_PER_GANG, "8x1x1 of 256x1x1", {-1, -1, 1});
}

TEST(clauses_are_honoured, "")
{
    SHAPE(with_warps, GW_PER_THREAD, "1x1x1 of 128x1x1", {3, 1, 1}, .lanes = 100);
    SHAPE(no_warps, GW_PER_THREAD, "1x1x1 of 100x1x1", {3, 1, 1}, .lanes = 100);
    SHAPE(with_warps, GW_PER_THREAD, "1x1x1 of 1024x1x1", {3, 1, 1}, .lanes = LLONG_MAX, .workers = LLONG_MAX);
    SHAPE(with_warps, GW_PER_THREAD, "7x1x1 of 128x1x1", {9000, 1, 1}, .gangs = 7, .workers = 4, .lanes = 32);
    SHAPE(with_warps, GW_PER_THREAD, "2x25x1 of 16x4x1", {32, 100, 1}, .workers = 4, .lanes = 16);
    SHAPE(with_warps, GW_PER_GANG, "5000x1x1 of 64x4x1", {-1, 9, 1}, .gangs = 5000, .workers = 4);
}

TEST(a_worker_is_a_warp_or_a_block, "")
{
    SHAPE(with_warps, GW_PER_WORKER, "12500x1x1 of 32x8x1", {100000, 5000, 1});
    SHAPE(with_warps, GW_PER_WORKER, "800x1x1 of 32x8x1", {-1, 5000, 1});
    SHAPE(with_warps, GW_PER_WORKER, "13x1x1 of 32x8x1", {100, 20, 1});
    SHAPE(with_warps, GW_PER_WORKER, "100x1x1 of 256x1x1", {100, 5000, 1});
    SHAPE(with_warps, GW_PER_WORKER, "100000x1x1 of 64x1x1", {100000, 20, 1}, .lanes = 64);
    SHAPE(with_warps, GW_PER_WORKER, "34x1x1 of 32x3x1", {100, 5000, 1}, .workers = 3);
    SHAPE(no_warps, GW_PER_WORKER, "100000x1x1 of 256x1x1", {100000, 20, 1}, .workers = 3);
    SHAPE(with_warps, GW_PER_GANG_WITH_WORKERS, "100x1x1 of 32x8x1", {100, 5000, 1});
    SHAPE(with_warps, GW_PER_GANG_WITH_WORKERS, "100x1x1 of 128x1x1", {100, 5000, 1}, .workers = 4, .lanes = 128);
}

TEST(reductions_and_private_memory_bound_the_grid, "")
{
    gw_shape many = {.trips = {1 << 30, 1, 1}};
    expect_shape(__LINE__, &with_warps, (gw_kernel){.layout = GW_PER_THREAD, .reduces = 1}, many, "800x1x1 of 256x1x1");
    expect_shape(__LINE__, &with_warps, (gw_kernel){.layout = GW_PER_THREAD, .needs.stack = 1 << 16}, many,
                 "64x1x1 of 256x1x1");
    SHAPE(with_warps, GW_PER_THREAD, "1x1x1 of 64x1x1", {1 << 30, 1, 1}, .thread_bytes = 1 << 24);
    SHAPE(with_warps, GW_PER_GANG, "4x1x1 of 256x1x1", {1 << 30, 1, 1}, .gang_bytes = 1 << 28);
    SHAPE(with_warps, GW_PER_WORKER, "16x1x1 of 32x8x1", {1 << 30, 1, 1}, .worker_bytes = 1 << 23);
}

static gw_word any_amount(void)
{
    static const gw_word edges[] = {-1, 0, 1, 1, 1, 2, 32, 33, 1024, INT_MAX, LLONG_MAX};
    return random_below(2) ? edges[random_below(COUNT_OF(edges))] : random_below(1 << random_below(20));
}

static gw_word any_clause(void)
{
    return random_below(3) ? 0 : any_amount();
}

TEST(every_shape_keeps_the_promises_of_its_layout, "")
{
    seed_random(2);
    for (int trial = 0; trial < 100000; trial++) {
        const struct gpu_limits *limits = trial % 2 ? &with_warps : &no_warps;
        gw_kernel kernel = {.layout = 1 + random_below(4), .reduces = random_below(2)};
        struct shape_rules rules = {limits, &kernel, 1 + random_below(1024), 32 + random_below(993), any_clause(), 1 << 28};
        rules.stack_bytes = greater(rules.stack_bytes, 0);
        gw_shape shape = {0, {any_amount(), any_amount(), any_amount()}, any_clause(), any_clause(), any_clause(),
                          any_clause(), any_clause(), any_clause(), {0}, {0}};
        choose_shape(&shape, &rules);
        for (int d = 0; d < 3; d++) {
            CHECK(shape.block[d] >= 1 && shape.block[d] <= limits->block[d]);
            CHECK(shape.grid[d] >= 1 && shape.grid[d] <= limits->grid[d]);
            if (d > 0 && kernel.layout == GW_PER_THREAD && shape.trips[d] == 1)
                CHECK(shape.block[d] == 1 && shape.grid[d] == 1);
        }
        gw_word warp = greater(limits->warp, 1);
        CHECK(block_threads(&shape) <= rules.most_threads && block_threads(&shape) % warp == 0);
        CHECK(grid_blocks(&shape) <= (shape.gangs > 0 ? shape.gangs : INT_MAX));
        CHECK(block_bytes(&shape, &rules) <= rules.budget / grid_blocks(&shape) ||
              (grid_blocks(&shape) == 1 && block_threads(&shape) == warp));
        if (kernel.layout != GW_PER_THREAD)
            CHECK(shape.block[2] == 1 && grid_blocks(&shape) == shape.grid[0]);
        if (kernel.layout == GW_PER_WORKER || kernel.layout == GW_PER_GANG_WITH_WORKERS)
            CHECK(shape.block[0] == limits->warp || shape.block[1] == 1);
    }
}

TEST(a_device_with_no_warps_sees_few_blocks, "")
{
    bool seen[257][257] = {0};
    int sizes = 0;
    for (int trial = 0; trial < 20000; trial++) {
        gw_shape shape = {.trips = {any_amount(), any_amount(), any_amount()}};
        choose_shape(&shape, &(struct shape_rules){&no_warps, &(gw_kernel){.layout = GW_PER_THREAD}, 256, 4096, 0, 1 << 30});
        EQUAL(block_threads(&shape), 256);
        sizes += !seen[shape.block[0]][shape.block[1]];
        seen[shape.block[0]][shape.block[1]] = true;
    }
    EQUAL(sizes, 6);
}
