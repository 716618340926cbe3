/* The array descriptors of gfortran 12 and later. They are spelt out because Clang has no
 * ISO_Fortran_binding.h, and no header at all gives gfortran's own. */

/* What a bind(c) procedure gets. */
struct c_descriptor {
    void *base;
    size_t element_bytes;
    int version;
    signed char rank, attribute;
    short type;
    struct {
        ptrdiff_t lower, extent, byte_stride;
    } dims[];
};

/* What any other gets. */
struct descriptor {
    void *base;
    ptrdiff_t offset;
    size_t element_bytes;
    int version;
    signed char rank, type;
    short attribute;
    ptrdiff_t span;
    struct descriptor_dim {
        ptrdiff_t stride, lower, upper; /* the stride counts elements */
    } dims[];
};

static ptrdiff_t extent_of(const struct descriptor_dim *dim)
{
    return dim->upper < dim->lower ? 0 : dim->upper - dim->lower + 1;
}

enum { FORTRAN_INTEGER = 1 };

/* In a class(*) object, this follows a scalar's address or an array's descriptor. */
struct dynamic_type {
    const struct {
        int hash;
        size_t bytes;
    } *table;
    size_t length; /* of a character, and otherwise 0 */
};

/* Like the entry points, each executable and library has its own. */
#define FOR_FORTRAN __attribute__((visibility("hidden")))
