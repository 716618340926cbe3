/* The procedures of the module gangway_host, under the symbols that gfortran gives them. Being C, they
 * need no Fortran compiler or library where a program has no Fortran. */

#define MODULE_PROCEDURE(name) __gangway_host_MOD_##name

/* Gives a procedure the symbol that it has in the module gangway_pure too. */
#define ALSO_PURE(name)                                                                            \
    FOR_FORTRAN __typeof__(MODULE_PROCEDURE(name)) __gangway_pure_MOD_##name                       \
        __attribute__((alias("__gangway_host_MOD_" #name)))

FOR_FORTRAN gw_word __gangway_address(const struct c_descriptor *x)
{
    return x ? (gw_word)(uintptr_t)x->base : 0;
}

FOR_FORTRAN gw_word __gangway_scalar_at(const void *x)
{
    return (gw_word)(uintptr_t)x;
}

FOR_FORTRAN __typeof__(__gangway_scalar_at) __gangway_array_at __attribute__((alias("__gangway_scalar_at")));

FOR_FORTRAN gw_word __gangway_stride(const struct c_descriptor *x, int dim)
{
    return x->dims[dim - 1].byte_stride;
}

FOR_FORTRAN gw_word __gangway_bytes(const struct c_descriptor *x)
{
    return (gw_word)x->element_bytes;
}

static gw_word object_bytes(const struct descriptor *x, int rank)
{
    const struct dynamic_type *type = rank ? (const void *)&x->dims[rank] : (const void *)(&x->base + 1);
    return (gw_word)(type->table->bytes * (type->length ? type->length : 1));
}

/* Points `bytes`, an array of integer(1), at an object or at an array of them. */
static void point_at_storage(struct descriptor *bytes, const struct descriptor *x, int rank)
{
    ptrdiff_t count = x->base != NULL;
    for (int d = 0; d < rank && count > 0; d++) {
        if (extent_of(&x->dims[d]) > 1 && x->dims[d].stride != count) {
            struct call call = routine_call("a routine of the API");
            fail(&call, acc_error_invalid_argument, "the array is not contiguous; name it in a directive instead");
        }
        count *= extent_of(&x->dims[d]);
    }
    *bytes = (struct descriptor){.base = x->base, .offset = -1, .element_bytes = 1, .rank = 1,
                                 .type = FORTRAN_INTEGER, .span = 1};
    bytes->dims[0] = (struct descriptor_dim){1, 1, count > 0 ? count * object_bytes(x, rank) : 0};
}

#define OBJECTS_OF_RANK(rank)                                                                      \
    FOR_FORTRAN gw_word MODULE_PROCEDURE(address_##rank)(void *const *x)                           \
    {                                                                                              \
        return (gw_word)(uintptr_t)*x;                                                             \
    }                                                                                              \
    FOR_FORTRAN gw_word MODULE_PROCEDURE(bytes_##rank)(const struct descriptor *x)                 \
    {                                                                                              \
        return object_bytes(x, rank);                                                              \
    }                                                                                              \
    FOR_FORTRAN gw_word MODULE_PROCEDURE(stride_##rank)(const struct descriptor *x, int dim)       \
    {                                                                                              \
        return object_bytes(x, rank) * (rank ? x->dims[dim - 1].stride : 1);                       \
    }                                                                                              \
    FOR_FORTRAN void MODULE_PROCEDURE(storage_##rank)(struct descriptor *bytes, const struct descriptor *x) \
    {                                                                                              \
        point_at_storage(bytes, x, rank);                                                          \
    }                                                                                              \
    ALSO_PURE(address_##rank);                                                                     \
    ALSO_PURE(bytes_##rank);                                                                       \
    ALSO_PURE(stride_##rank);
#define OBJECTS_OF_RANKS(a, b, c, d) OBJECTS_OF_RANK(a) OBJECTS_OF_RANK(b) OBJECTS_OF_RANK(c) OBJECTS_OF_RANK(d)
OBJECTS_OF_RANKS(0, 1, 2, 3)
OBJECTS_OF_RANKS(4, 5, 6, 7)
OBJECTS_OF_RANKS(8, 9, 10, 11)
OBJECTS_OF_RANKS(12, 13, 14, 15)

#define WORDS_OF_KIND(kind, type)                                                                  \
    FOR_FORTRAN gw_word MODULE_PROCEDURE(integer_##kind)(type x)                                   \
    {                                                                                              \
        return (gw_word)x;                                                                         \
    }                                                                                              \
    FOR_FORTRAN gw_word MODULE_PROCEDURE(logical_##kind)(type x)                                   \
    {                                                                                              \
        return x != 0;                                                                             \
    }
WORDS_OF_KIND(1, int8_t)
WORDS_OF_KIND(2, int16_t)
WORDS_OF_KIND(4, int32_t)
WORDS_OF_KIND(8, int64_t)
#ifdef __SIZEOF_INT128__
WORDS_OF_KIND(16, __int128)
#endif

FOR_FORTRAN void MODULE_PROCEDURE(gw_data_begin)(const gw_site *site, gw_word *words, void **region)
{
    *region = __gangway_data_begin(site, words);
}

FOR_FORTRAN void MODULE_PROCEDURE(gw_data_end)(void **region)
{
    __gangway_data_end(region);
}

/* gfortran calls a finalizer through a wrapper that takes any rank. A region is always a scalar. */
FOR_FORTRAN int MODULE_PROCEDURE(__final_gangway_host_Gw_region)(const struct descriptor *region)
{
    __gangway_data_end(region->base);
    return 0;
}

FOR_FORTRAN void *MODULE_PROCEDURE(gw_c_ptr)(gw_word word)
{
    return (void *)(uintptr_t)word;
}

FOR_FORTRAN gw_word MODULE_PROCEDURE(gw_type_number)(void *const *x)
{
    const struct dynamic_type *type = (const void *)(x + 1);
    return type->table->hash;
}

FOR_FORTRAN gw_word MODULE_PROCEDURE(gw_procedure)(void (*address)(void))
{
    return (gw_word)(uintptr_t)address;
}

FOR_FORTRAN void MODULE_PROCEDURE(gw_allocated_now)(gw_word address, gw_word bytes, const char *name,
                                                    size_t name_length)
{
    __gangway_allocated(address, bytes, name, (gw_word)name_length);
}

FOR_FORTRAN void MODULE_PROCEDURE(gw_freeing)(gw_word address)
{
    __gangway_freeing(address);
}

FOR_FORTRAN void MODULE_PROCEDURE(gw_local_end)(const gw_word *cell)
{
    if (*cell)
        __gangway_leaving(*cell);
}

FOR_FORTRAN int MODULE_PROCEDURE(__final_gangway_host_Gw_local)(const struct descriptor *local)
{
    MODULE_PROCEDURE(gw_local_end)(local->base);
    return 0;
}

/* Gives the address of the descriptor of a pointer or allocatable argument. Generated code declares it afresh for
 * each type and rank, as an external function, whose name the user's flags may end with underscores. */
FOR_FORTRAN gw_word gw_cell(const void *descriptor)
{
    return (gw_word)(uintptr_t)descriptor;
}
FOR_FORTRAN __typeof__(gw_cell) gw_cell_ __attribute__((alias("gw_cell")));
FOR_FORTRAN __typeof__(gw_cell) gw_cell__ __attribute__((alias("gw_cell")));

FOR_FORTRAN void MODULE_PROCEDURE(gw_finish)(void)
{
    acc_wait_all();
    CHECKED(checking.reallocating = true);
}

ALSO_PURE(gw_data_begin);
ALSO_PURE(gw_data_end);
ALSO_PURE(gw_finish);

FOR_FORTRAN int __gangway_pure_MOD___final_gangway_pure_Gw_region(const struct descriptor *region)
{
    return MODULE_PROCEDURE(__final_gangway_host_Gw_region)(region);
}
