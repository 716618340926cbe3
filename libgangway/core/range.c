/* Ranges of addresses. */

static bool is_void(struct range range)
{
    return range.start >= range.end;
}

static struct range common_range(struct range a, struct range b)
{
    return (struct range){a.start > b.start ? a.start : b.start, a.end < b.end ? a.end : b.end};
}

static bool ranges_meet(struct range a, struct range b)
{
    return !is_void(common_range(a, b));
}

static bool range_holds(struct range outer, struct range inner)
{
    return is_void(inner) || (outer.start <= inner.start && inner.end <= outer.end);
}

/* The least range that holds both. */
static struct range hull(struct range a, struct range b)
{
    if (is_void(a) || is_void(b))
        return is_void(a) ? b : a;
    return (struct range){a.start < b.start ? a.start : b.start, a.end > b.end ? a.end : b.end};
}

/* The host's bytes. It is void for null. */
static struct range range_of(const struct mapping *mapping)
{
    return mapping ? (struct range){mapping->start, mapping->end} : (struct range){0, 0};
}
