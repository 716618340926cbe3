/* Which accesses of one kernel could overlap. Iterations run in order, and each takes a new stamp, so an
 * earlier access could overlap if it falls in a loop that is still running, before its current iteration. */

enum { LEVEL_LIMIT = 32, PHASE_LIMIT = 64, PHASE_ITERATION_LIMIT = 1 << 20 };

static struct level {
    stamp first, current;
    gw_place *loop;
    gw_word iterations;
    bool is_phase;
} levels[LEVEL_LIMIT];
static int level_count, levels_past_limit;

/* The finished gang loops of this parallel region. Nothing orders them, but every compiler gives like
 * iterations of like loops to the same gang, so those are let pass. */
static struct phase {
    stamp first, last;
    gw_place *loop;
    size_t start, count; /* in phase_iterations */
} phases[PHASE_LIMIT];
static int phase_count;
static stamp phase_iterations[PHASE_ITERATION_LIMIT];
static size_t phase_iteration_count;

static void settle_suspect(void);
static bool has_suspect;

static inline struct level *rival_level(stamp moment)
{
    for (struct level *level = levels; level < levels + level_count && moment >= level->first; level++)
        if (moment < level->current)
            return level;
    return NULL;
}

static const struct phase *rival_phase(stamp moment)
{
    if (level_count == 0 || !levels->is_phase)
        return NULL;
    for (const struct phase *phase = phases; phase < phases + phase_count; phase++) {
        if (moment < phase->first || moment > phase->last)
            continue;
        const stamp *starts = phase_iterations + phase->start;
        size_t like = (size_t)levels->iterations - 1;
        bool alike = like < phase->count && starts[like] <= moment && (like + 1 == phase->count || moment < starts[like + 1]);
        return alike ? NULL : phase;
    }
    return NULL;
}

static void forget_phases(void)
{
    phase_count = 0;
    phase_iteration_count = 0;
}

static void find_calm(void)
{
    now.iteration = level_count ? levels[level_count - 1].current : now.stamp;
    now.calm = least(now.ordered, phase_count ? phases->first : level_count ? levels->first : now.stamp);
}

/* The run has reached a fault that the compiler found, and put into words. */
static void report_reached(enum fault fault, gw_place *place)
{
    if (now.launch && !was_reported(place, fault) && begin_report(fault, place, place->text, "%s", place->text))
        end_with_fix("%s", place->detail);
}

EXPORTED void __gangway_check_forgiven(gw_place *place)
{
    report_reached(FORGIVEN, place);
}

EXPORTED void __gangway_check_lost(gw_place *place)
{
    report_reached(LOST, place);
}

EXPORTED void __gangway_check_loop(gw_place *loop, int several_gangs)
{
    if (!now.launch)
        return;
    if (level_count == LEVEL_LIMIT) {
        levels_past_limit++;
        return;
    }
    bool is_phase = level_count == 0 && (loop->flags & GW_PHASE) && several_gangs;
    if (is_phase && phase_count == PHASE_LIMIT)
        forget_phases();
    now.stamp++;
    levels[level_count++] = (struct level){now.stamp, now.stamp, loop, 0, is_phase};
    find_calm();
}

EXPORTED void __gangway_check_iteration(void)
{
    if (level_count == 0 || levels_past_limit)
        return;
    if (has_suspect)
        settle_suspect();
    struct level *level = &levels[level_count - 1];
    now.iteration = level->current = ++now.stamp;
    level->iterations++;
    if (level->is_phase && phase_iteration_count < PHASE_ITERATION_LIMIT)
        phase_iterations[phase_iteration_count++] = now.stamp;
}

EXPORTED void __gangway_check_loop_end(void)
{
    if (level_count == 0 || levels_past_limit) {
        levels_past_limit -= levels_past_limit > 0;
        return;
    }
    if (has_suspect)
        settle_suspect();
    const struct level *level = &levels[--level_count];
    size_t count = (size_t)level->iterations;
    if (level->is_phase && phase_iteration_count == PHASE_ITERATION_LIMIT)
        forget_phases();
    else if (level->is_phase)
        phases[phase_count++] = (struct phase){level->first, now.stamp, level->loop, phase_iteration_count - count, count};
    now.stamp++;
    find_calm();
    /* A race that has been seen says the same, and better. */
    if (*level->loop->text && count > 1 && !was_reported(level->loop, RACE))
        __gangway_check_forgiven(level->loop);
}
