/* Reports of what the host does, and the records of copies that they need. */

/* What names the elements of a view, which may have ended by the time of a report. */
struct names {
    struct view view;
    struct shape shape;
};

static void keep_names(struct names *names, const struct view *view)
{
    names->view = *view;
    if (view->shape)
        names->shape = *view->shape;
}

static struct view named_view(const struct names *names)
{
    struct view view = names->view;
    view.shape = view.shape ? (struct shape *)&names->shape : NULL;
    return view;
}

/* Host memory that a queued copy uses until the host waits. */
struct flight {
    uintptr_t start, end;
    struct rows rows;
    const struct lane *lane;
    stamp moment;
    gw_place *place;
    bool writes;
    struct names names;
};

/* Host memory in which a download has destroyed something. That is a fault only if the host goes on to read it. */
struct scar {
    uintptr_t start, end;
    gw_place *download;
    gw_place *writer; /* of the host's lost value; null if the download brought memory that nothing wrote */
    unsigned char value[8];
    struct names names;
};

RARE static void report_stale_on_host(gw_place *place, const struct view *view, const struct cell *cell, uintptr_t host, size_t bytes)
{
    if (!begin_report(STALE_ON_HOST, place, say_variable_of(view).text, "the host reads %s, but its newer value %s",
                      say_element(view, host, bytes).text, view->mapping ? "is on the device" : "was never copied from the device"))
        return;
    note(places[cell->writer], "the device wrote it here");
    note_mapping(view);
    if (view->mapping)
        end_with_fix("put %s before this line", say_update(view, place, "self").text);
    else
        end_with_fix("end the mapping with %s", say_copyout(view).text);
}

RARE static void report_scar(gw_place *place, const struct scar *scar, uintptr_t host, size_t bytes)
{
    const struct view named = named_view(&scar->names), *view = &named;
    if (!begin_report(scar->writer ? STALE_ON_DEVICE : UNINITIALIZED, place, say_variable_of(view).text, "the host reads %s, which %s",
                      say_element(view, host, bytes).text,
                      scar->writer ? "was overwritten with the device's older value" : "was overwritten with device memory that nothing wrote"))
        return;
    if (scar->writer)
        note(scar->writer, "the host wrote its newer value here");
    note(scar->download, "this copies it from the device");
    if (view->origin != scar->download)
        note_mapping(view);
    if (scar->writer)
        end_with_fix("put %s after the host's write", say_update(view, place, "device").text);
    else if (view->name)
        end_with_fix("map it with 'copy(%s)' or 'copyin(%s)', or copy out only the section that the device writes", view->name, view->name);
    else
        end_with_fix("copy it to the device first, or copy back only what the device writes");
}

RARE static void report_flight(gw_place *place, const struct flight *flight, uintptr_t host, size_t bytes, bool writes)
{
    const struct view named = named_view(&flight->names), *view = &named;
    if (!begin_report(NO_WAIT, place, say_variable_of(view).text, "%s %s %s, which queue %lld may still be copying %s the device",
                      checking.copy ? "a copy" : "the host", verb(writes), say_element(view, host, bytes).text, flight->lane->async,
                      flight->writes ? "from" : "to"))
        return;
    note(flight->place, "the copy is queued here");
    end_with_wait(place, flight->lane, "this line");
}

RARE static void report_device_pointer(gw_place *place, uintptr_t address, size_t bytes, bool writes)
{
    struct shadow *shadow = shadow_near(address);
    const struct view *view = holds(shadow, address, 1) ? view_at(shadow, address) : NULL;
    struct phrase what = view ? phrase("the device's copy of %s", say_element(view, host_of(view, address), bytes).text)
                              : phrase("byte %lld of a block of device memory", (gw_word)(address - shadow->start));
    if (!begin_report(DEVICE_POINTER, place, say_variable_of(view).text, "the host %s %s through a device pointer", verb(writes), what.text))
        return;
    if (view)
        note_mapping(view);
    else if (shadow->origin)
        note(shadow->origin, "the block is allocated here");
    if (view)
        end_with_fix("use the host's copy, outside 'host_data', with %s; or do this in a region with 'deviceptr'",
                     say_update(view, place, writes ? "device" : "self").text);
    else
        end_with_fix("copy it with acc_memcpy_%s_device, or do this in '%s serial deviceptr(...)'", writes ? "to" : "from", sentinel(place));
}

RARE static void report_freed(gw_place *place, const struct view *view)
{
    if (!begin_report(FREED, place, say_variable_of(view).text, "the host frees %s while it is mapped", say_data(view).text))
        return;
    note_mapping(view);
    if (view->mapping->structured)
        end_with_fix("free it after the end of that data construct");
    else if (view->name)
        end_with_fix("put '%s exit data delete(%s)' before this line", sentinel(place), view->name);
    else
        end_with_fix("call %s before this line", view->mapping->block ? "acc_delete" : "acc_unmap_data");
}
