/* Races on the variables of device code. Each gang has its own, but its workers and lanes share those that are
 * declared outside their loops. */

/* A variable has a cell for every 1 << PRIVATE_SHIFT bytes, unless it has had a smaller access. */
enum { PRIVATE_SHIFT = 2 };

struct private_variable {
    uintptr_t start, end;
    stamp born; /* its cells may hold earlier moments, from another life */
    struct cell *cells;
    int shift;
};

/* A variable stays here until another takes its memory. */
static struct table private_variables;

static void drop_private(struct private_variable *variable)
{
    table_remove(&private_variables, variable->start);
    free(variable->cells);
    free(variable);
}

EXPORTED void __gangway_check_private(const void *address, gw_word bytes)
{
    if (!now.launch || bytes <= 0)
        return;
    uintptr_t start = (uintptr_t)address, end = start + (size_t)bytes;
    struct private_variable *variable;
    while ((variable = table_floor(&private_variables, end - 1)) && variable->end > start) {
        if (variable->start == start && variable->end == end) {
            variable->born = now.stamp;
            return;
        }
        drop_private(variable);
    }
    variable = new_zeroed(1, sizeof *variable);
    *variable = (struct private_variable){start, end, now.stamp, NULL, PRIVATE_SHIFT};
    table_insert(&private_variables, start, variable);
}

static void find_private_race(const struct private_variable *variable, gw_place *place, uintptr_t address, size_t bytes,
                              bool writes, stamp moment, unsigned other_id, bool other_writes)
{
    const struct level *level = moment >= variable->born ? rival_level(moment) : NULL;
    if (!level || (level->loop->flags & GW_ONLY_GANGS))
        return;
    gw_place *other = places[other_id];
    if ((place->flags & other->flags & GW_ATOMIC) || ((place->flags | other->flags) & GW_UNSHARED))
        return;
    level->loop->reported |= place->reported & 1u << RACE;
    if (!find(RACE, place, address, bytes, writes))
        return;
    finding.other = other;
    finding.other_writes = other_writes;
    finding.loop = level->loop;
}

/* Returns whether the address is in such a variable. */
static bool access_private(gw_place *place, uintptr_t address, size_t bytes, bool writes)
{
    struct private_variable *variable = now.launch ? table_floor(&private_variables, address) : NULL;
    if (!variable || address + bytes > variable->end)
        return false;
    if (level_count == 0 || variable->born >= now.iteration || (levels[level_count - 1].loop->flags & GW_ONLY_GANGS))
        return true;
    size_t offset = address - variable->start;
    if ((offset | bytes) % (1u << variable->shift) != 0) {
        free(variable->cells);
        variable->cells = NULL;
        variable->shift = 0;
    }
    if (!variable->cells)
        variable->cells = new_zeroed(((variable->end - variable->start) >> variable->shift) + 1, sizeof(struct cell));
    numbered(place);
    for (size_t i = offset >> variable->shift; i < (offset + bytes) >> variable->shift; i++) {
        struct cell *cell = &variable->cells[i];
        find_private_race(variable, place, address, bytes, writes, cell->written, cell->writer, true);
        if (writes) {
            find_private_race(variable, place, address, bytes, true, cell->read, cell->reader, false);
            cell->written = now.stamp;
            cell->writer = place->id;
        } else if (cell->read < levels[level_count - 1].first) {
            cell->read = now.stamp;
            cell->reader = place->id;
        }
    }
    return true;
}
