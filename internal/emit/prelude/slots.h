
/* Teams that have no shuffles pass values through their gang's slots. */

/* Sixteen threads each combine every sixteenth value, and the first combines theirs. */
#define gw_team_reduce_gang(context, T, x, other, combined) \
    do { \
        T GW_SHARED *gw_all = (T GW_SHARED *)context.slots; \
        int gw_me = (int)gw_thread(), gw_count = (int)gw_threads(); \
        gw_all[gw_me] = x; \
        gw_slots_wait(); \
        if (gw_me < 16) { \
            for (int gw_i = gw_me + 16; gw_i < gw_count; gw_i += 16) other = gw_all[gw_i], x = combined; \
            gw_all[gw_me] = x; \
        } \
        gw_slots_wait(); \
        if (gw_me == 0) { \
            for (int gw_i = 1; gw_i < gw_count && gw_i < 16; gw_i++) other = gw_all[gw_i], x = combined; \
            gw_all[0] = x; \
        } \
        gw_slots_wait(); \
        x = gw_all[0]; \
        gw_slots_wait(); \
    } while (0)
#define gw_team_reduce_worker gw_team_reduce_gang

#define gw_team_broadcast_gang(context, T, x) \
    do { \
        if (gw_thread() == 0) *(T GW_SHARED *)context.slots = x; \
        gw_slots_wait(); \
        x = *(T GW_SHARED *)context.slots; \
        gw_slots_wait(); \
    } while (0)
#define gw_team_broadcast_worker gw_team_broadcast_gang
