/* What the compiler and the clauses tell of an array's shape, so that a report can name an element. */

struct item_shape {
    const gw_item *item;
    struct shape shape;
};
static struct table item_shapes;

/* The words are those of __gangway_check_shape. */
static struct shape shape_from(int count, const gw_word *words)
{
    struct shape shape = {.element_bytes = (size_t)words[0], .rank = count > 1 && count / 2 <= MOST_SUBSCRIPTS ? count / 2 : -1};
    for (int d = 0; d < shape.rank; d++) {
        shape.lower[d] = words[1 + 2 * d];
        shape.stride[d] = words[2 + 2 * d];
    }
    return shape;
}

static void set_shape(struct view *view, struct shape shape)
{
    view->shape = view->shape ? view->shape : resize(NULL, 1, sizeof shape);
    *view->shape = shape;
}

static const struct shape *shape_of_item(const gw_item *item)
{
    const struct item_shape *known = table_floor(&item_shapes, (uintptr_t)item);
    return known && known->item == item ? &known->shape : NULL;
}

EXPORTED void __gangway_check_item(const gw_item *item, int count, const gw_word *words)
{
    lock_checker();
    struct item_shape entry = {item, shape_from(count, words)};
    if (!shape_of_item(item))
        table_insert(&item_shapes, (uintptr_t)item, memcpy(resize(NULL, 1, sizeof entry), &entry, sizeof entry));
    unlock_checker();
}

/* A C section tells the array's shape. One in Fortran does not tell the declared bounds. */
static struct shape shape_of_section(const struct region *region, const struct piece *piece)
{
    const gw_item *item = piece->item;
    const gw_word *words = region->words + item->word;
    bool known = !item->indirect && !(item->flags & GW_CLAMPS) && item->rank <= MOST_SUBSCRIPTS;
    struct shape shape = {.element_bytes = piece->holds_rows ? sizeof(void *) : (size_t)words[GW_SIZE], .rank = known ? item->rank : -1};
    for (int d = 0; d < shape.rank; d++)
        shape.stride[d] = dimension(words + GW_DIMS, d, STRIDE);
    return shape;
}

static void shape_view(const struct region *region, const struct piece *piece, const struct mapping *mapping)
{
    lock_checker();
    struct view *view = view_of(mapping);
    if (view && piece->item->rank > 0)
        set_shape(view, shape_of_section(region, piece));
    else if (view && shape_of_item(piece->item))
        set_shape(view, *shape_of_item(piece->item));
    unlock_checker();
}

/* The length of a clause's text without the section at its end. */
static int variable_length(const char *text)
{
    int length = (int)strlen(text);
    for (int i = length - 1, depth = 0, colons = 0; i > 0 && (depth > 0 || text[i] == ']' || text[i] == ')'); i--) {
        depth += (text[i] == ']' || text[i] == ')') - (text[i] == '[' || text[i] == '(');
        colons += text[i] == ':';
        if (depth == 0 && colons > 0)
            length = i;
    }
    return length;
}

EXPORTED void __gangway_check_shape(const void *pointer, const char *name, int count, const gw_word *words)
{
    uintptr_t address = (uintptr_t)pointer;
    struct view *view = is_on_device(address) ? shadow_near(address)->view : NULL;
    if (!view || !view->name || device_of(view, view->base) != address)
        return;
    /* Under another name, or in the other language, it may have another shape. */
    size_t length = (size_t)variable_length(view->name);
    bool same = strlen(name) == length && strncasecmp(name, view->name, length) == 0 &&
                (!view->mapping->site || is_in_fortran(view->mapping->site) == is_in_fortran(now.launch->site));
    if (!view->shape || (same && count > 1))
        set_shape(view, shape_from(same ? count : 1, words));
}
