/* Reports of what a kernel, a copy or a library does to device memory. */

struct finding {
    enum fault fault;
    gw_place *place, *other, *loop, *other_loop;
    uintptr_t address;
    size_t bytes;
    bool writes, other_writes, reverted;
    const struct lane *lane;
    gw_word subscripts[MOST_SUBSCRIPTS];
    unsigned char old[16];
};

/* The finding waits for its subscripts. The suspect is a write that races unless it changes nothing, as when
 * many iterations raise one flag; that is known once it has been made. */
static struct finding finding, suspect;

/* An access has at most one finding, which is its first. */
static bool found;

static bool find(enum fault fault, gw_place *place, uintptr_t address, size_t bytes, bool writes)
{
    if (found || was_reported(place, fault))
        return false;
    finding.fault = fault;
    finding.place = place;
    finding.address = address;
    finding.bytes = bytes;
    finding.writes = writes;
    return found = true;
}

static struct view *view_for(const struct finding *f)
{
    if (!is_on_device(f->address)) {
        FOR_EACH_VIEW(view, f->address, f->address + 1)
            if (view->mapping)
                return view;
        return NULL;
    }
    struct shadow *shadow = shadow_near(f->address);
    return holds(shadow, f->address, 1) ? view_at(shadow, f->address) : shadow->view;
}

static struct phrase say_access(const struct finding *f, const struct view *view)
{
    const char *text = f->place->text;
    if ((!text || !*text) && view)
        return say_element(view, is_on_device(f->address) ? host_of(view, f->address) : f->address, f->bytes);
    if (!text || !*text)
        return text ? phrase("an element of '%s'", f->place->detail) : phrase("the memory at 0x%" PRIxPTR, f->address);
    struct phrase said = {""};
    for (int n = 0; *text; text += *text != '\0') {
        int plain = (int)strcspn(text, "\1");
        said = phrase("%s%.*s", said.text, plain, text);
        if (*(text += plain))
            said = phrase("%s%lld", said.text, n < MOST_SUBSCRIPTS ? f->subscripts[n++] : 0);
    }
    return phrase("'%s'", said.text);
}

static const char *verb(bool writes)
{
    return writes ? "writes" : "reads";
}

/* What every report of a finding begins with. */
struct wording {
    const struct view *view;
    struct phrase variable, access;
    const char *actor;
};

#define BEGIN_FINDING(f, words, format, ...)                                                       \
    begin_report(f->fault, f->place, words->variable.text, "%s %s %s" format, words->actor, verb(f->writes), words->access.text, ##__VA_ARGS__)

static void report_stale(const struct finding *f, const struct wording *words)
{
    if (!BEGIN_FINDING(f, words, ", but %s", f->reverted ? "its newer value was dropped with an earlier mapping" : "its newer value is on the host"))
        return;
    note(f->other, "the %s wrote it here", f->reverted ? "device" : "host");
    note_mapping(words->view);
    if (f->reverted)
        end_with_fix("keep it on the device with '%s data' around both regions, or end the earlier mapping with %s",
                     sentinel(f->place), say_copyout(words->view).text);
    else
        end_with_fix("put %s after the host's write", say_update(words->view, f->place, "device").text);
}

static void report_uninitialized(const struct finding *f, const struct wording *words)
{
    if (!BEGIN_FINDING(f, words, ", which nothing has written on the device"))
        return;
    if (!words->view) {
        note(shadow_near(f->address)->origin, "the memory is allocated here");
        end_with_fix("write it first, in a region or with acc_memcpy_to_device");
        return;
    }
    note(words->view->origin, "%s is mapped here, with no value for it", say_data(words->view).text);
    end_with_fix("map it with %s, or put %s before the region",
                 words->view->name ? phrase("'copyin(%s)'", words->view->name).text : "acc_copyin", say_update(words->view, f->place, "device").text);
}

static void report_outside(const struct finding *f, const struct wording *words)
{
    const struct shadow *shadow = shadow_near(f->address);
    if (!shadow->bytes) {
        if (!BEGIN_FINDING(f, words, ", which is in device memory that is %s", shadow->origin ? "no longer allocated" : "not allocated"))
            return;
        if (shadow->origin)
            note(shadow->origin, "it was allocated here");
        end_with_fix("keep the data present with '%s enter data' until its last use, and map every element that is used", sentinel(f->place));
        return;
    }
    bool early = f->address < shadow->start;
    if (!BEGIN_FINDING(f, words, ", which is %s %s", early ? "before the start of" : "past the end of", words->view ? "its mapped section" : "its allocation"))
        return;
    note(shadow->origin, "%zu bytes are %s here%s%s", shadow->bytes, words->view ? "mapped" : "allocated",
         words->view && words->view->name ? ", as " : "", words->view && words->view->name ? say_data(words->view).text : "");
    end_with_fix("widen the %s to hold it, or correct the subscript", words->view && words->view->name ? "section in that data clause" : "allocation");
}

static void report_host_pointer(const struct finding *f, const struct wording *words)
{
    if (!BEGIN_FINDING(f, words, " through a pointer to host memory"))
        return;
    if (words->view)
        note(words->view->origin, "%s is mapped here, but this pointer still holds its host address", say_data(words->view).text);
    else
        note(place_of_call(&(struct call){.site = now.launch->site}), "this region was given no device copy of it");
    const char *name = f->place->detail;
    end_with_fix("map what it points at after the pointer itself, as in '%s enter data copyin(%s%s)'; 'deviceptr' is only for device addresses",
                 sentinel(f->place), name, f->place->flags & GW_IN_FORTRAN ? "" : "[0:n]");
}

static void report_race(const struct finding *f, const struct wording *words)
{
    f->loop->reported |= 1u << RACE;
    if (!begin_report(RACE, f->place, words->variable.text, "one iteration %s %s, which another %s at the same time",
                      verb(f->writes), words->access.text, verb(f->other_writes)))
        return;
    f->other->reported |= 1u << RACE;
    if (f->other != f->place)
        is_new(RACE, f->other, words->variable.text);
    note(f->other, "the other iteration %s it here", verb(f->other_writes));
    note(f->loop, "the iterations of this loop run in parallel");
    int flags = f->place->flags;
    const char *acc = sentinel(f->place), *name = words->variable.text;
    if ((flags ^ f->other->flags) & GW_ATOMIC)
        end_with_fix("put '%s atomic' before both accesses", acc);
    else if (flags & GW_UPDATES)
        end_with_fix("put '%s atomic update' before the statement, or give the loop a 'reduction' clause for '%s'", acc, name);
    else if (flags & f->other->flags & GW_INVARIANT)
        end_with_fix("add 'private(%s)' to the loop, if each iteration is to have its own", name);
    else if (f->writes && f->other_writes)
        end_with_fix("give each iteration its own element; if any one value will do, put '%s atomic write' before the statement", acc);
    else
        end_with_fix("run the loop in order with '%s loop seq', or write the results to another array", acc);
}

static void report_no_barrier(const struct finding *f, const struct wording *words)
{
    if (!begin_report(NO_BARRIER, f->place, words->variable.text, "one gang %s %s, which another %s in an earlier loop; gangs do not wait for each other",
                      verb(f->writes), words->access.text, verb(f->other_writes)))
        return;
    note(f->other, "the other gang %s it here", verb(f->other_writes));
    note(f->other_loop, "a GPU need not finish this loop first, although Gangway does");
    end_with_fix("give each loop a '%s parallel loop' of its own", sentinel(f->place));
}

static void report_no_wait(const struct finding *f, const struct wording *words)
{
    if (!BEGIN_FINDING(f, words, ", which queue %lld may still be %s", f->lane->async, f->other_writes ? "writing" : "reading"))
        return;
    note(f->other, "queue %lld %s it here", f->lane->async, verb(f->other_writes));
    end_with_wait(f->place, f->lane, now.launch ? "the region" : checking.copy ? "the copy" : "this line");
}

RARE static void report_finding(const struct finding *f)
{
    static void (*const reporters[])(const struct finding *, const struct wording *) = {
        [STALE_ON_DEVICE] = report_stale, [UNINITIALIZED] = report_uninitialized, [OUTSIDE] = report_outside,
        [HOST_POINTER] = report_host_pointer, [RACE] = report_race, [NO_BARRIER] = report_no_barrier, [NO_WAIT] = report_no_wait,
    };
    struct wording words = {.view = view_for(f), .actor = now.launch ? "the device" : checking.copy ? "a copy" : "this"};
    words.variable = f->place->text ? phrase("%s", f->place->detail) : say_variable_of(words.view);
    words.access = say_access(f, words.view);
    reporters[f->fault](f, &words);
}

static void settle_suspect(void)
{
    has_suspect = false;
    if (differ(suspect.address, (uintptr_t)suspect.old, suspect.bytes))
        report_finding(&suspect);
}

EXPORTED void __gangway_check_subscripts(int count, const gw_word *subscripts)
{
    for (int i = 0; i < count && i < MOST_SUBSCRIPTS; i++)
        finding.subscripts[i] = subscripts[i];
    bool overlaps = finding.fault == RACE || finding.fault == NO_BARRIER;
    if (!overlaps || !finding.writes || finding.bytes > sizeof finding.old || (finding.place->flags & GW_CACHED)) {
        report_finding(&finding);
        return;
    }
    if (has_suspect)
        settle_suspect();
    suspect = finding;
    memcpy(suspect.old, (const void *)suspect.address, suspect.bytes);
    has_suspect = true;
}
