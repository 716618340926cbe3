/* The ordered table: a B+ tree whose keys lie side by side, so that a look-up among a million
 * touches a dozen cache lines.
 *
 * An inner node's key is exactly the least key under that child. Nodes are freed when they empty,
 * and never merged: the height still grows only by splitting a full root. */

enum { TABLE_FANOUT = 32 };

struct table_node {
    int count;
    bool is_leaf;
    uintptr_t keys[TABLE_FANOUT];
    void *values[TABLE_FANOUT]; /* children, in an inner node */
};

/* The last slot whose key is at most `key`, or -1. A count has no branch to mispredict. */
static int node_floor(const struct table_node *node, uintptr_t key)
{
    int below = 0;
    for (int i = 0; i < node->count; i++)
        below += node->keys[i] <= key;
    return below - 1;
}

/* The value with the greatest key that is at most `key`, or null. */
static void *table_floor(const struct table *table, uintptr_t key)
{
    for (const struct table_node *node = table->root; node;) {
        for (int i = 0; i < TABLE_FANOUT; i += 64 / sizeof(void *))
            __builtin_prefetch(&node->values[i]); /* so that its miss overlaps those of the keys */
        int slot = node_floor(node, key);
        if (slot < 0)
            break;
        if (node->is_leaf)
            return node->values[slot];
        node = node->values[slot];
    }
    return NULL;
}

static void *node_ceiling(const struct table_node *node, uintptr_t key)
{
    int slot = node_floor(node, key);
    for (slot = slot < 0 ? 0 : slot; slot < node->count; slot++) {
        void *found = !node->is_leaf            ? node_ceiling(node->values[slot], key)
                      : node->keys[slot] >= key ? node->values[slot]
                                                : NULL;
        if (found)
            return found;
    }
    return NULL;
}

/* The value with the least key that is at least `key`, or null. */
static void *table_ceiling(const struct table *table, uintptr_t key)
{
    return table->root ? node_ceiling(table->root, key) : NULL;
}

static struct table_node *new_node(bool is_leaf)
{
    struct table_node *node = resize(NULL, 1, sizeof *node);
    node->count = 0;
    node->is_leaf = is_leaf;
    return node;
}

static void move_slots(struct table_node *to, int at, struct table_node *from, int first, int count)
{
    memmove(to->keys + at, from->keys + first, count * sizeof *to->keys);
    memmove(to->values + at, from->values + first, count * sizeof *to->values);
}

/* Returns the node's new right sibling if it had to split. */
static struct table_node *node_put(struct table_node *node, int slot, uintptr_t key, void *value)
{
    struct table_node *sibling = NULL;
    if (node->count == TABLE_FANOUT) {
        sibling = new_node(node->is_leaf);
        node->count = sibling->count = TABLE_FANOUT / 2;
        move_slots(sibling, 0, node, node->count, sibling->count);
        if (slot > node->count) {
            slot -= node->count;
            node = sibling;
        }
    }
    move_slots(node, slot + 1, node, slot, node->count - slot);
    node->keys[slot] = key;
    node->values[slot] = value;
    node->count++;
    return sibling;
}

static struct table_node *node_insert(struct table_node *node, uintptr_t key, void *value)
{
    int slot = node_floor(node, key);
    if (node->is_leaf)
        return node_put(node, slot + 1, key, value);
    if (slot < 0)
        node->keys[slot = 0] = key;
    struct table_node *split = node_insert(node->values[slot], key, value);
    return split ? node_put(node, slot + 1, split->keys[0], split) : NULL;
}

/* The key must not be in the table. */
static void table_insert(struct table *table, uintptr_t key, void *value)
{
    if (!table->root)
        table->root = new_node(true);
    struct table_node *left = table->root, *right = node_insert(left, key, value);
    if (right) {
        table->root = new_node(false);
        node_put(table->root, 0, left->keys[0], left);
        node_put(table->root, 1, right->keys[0], right);
    }
}

static void node_remove(struct table_node *node, uintptr_t key)
{
    int slot = node_floor(node, key);
    if (!node->is_leaf) {
        struct table_node *child = node->values[slot];
        node_remove(child, key);
        if (child->count > 0) {
            node->keys[slot] = child->keys[0];
            return;
        }
        free(child);
    }
    node->count--;
    move_slots(node, slot, node, slot + 1, node->count - slot);
}

/* The key must be in the table. */
static void table_remove(struct table *table, uintptr_t key)
{
    node_remove(table->root, key);
    while (!table->root->is_leaf && table->root->count == 1) {
        struct table_node *old = table->root;
        table->root = old->values[0];
        free(old);
    }
}

/* Frees what a table keeps when its last key has been removed. */
static void table_discard(struct table *table)
{
    free(table->root);
    table->root = NULL;
}
