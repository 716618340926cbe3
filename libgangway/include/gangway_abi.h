/* The contract between generated code and the runtime.
 *
 * A runtime serves only objects of its own format. Raise GW_FORMAT in the first change after a release to this
 * header, gangway_offload.h or core/entries.h. A site starts with its format and has its file and line at the same
 * places in every format, for the error that says to rebuild. This header includes no system header, because it opens
 * every kernel unit. */
#ifndef GW_ABI_H
#define GW_ABI_H

#define GW_FORMAT 3

/* Host code hands a directive's run-time values to the runtime as one array of words: integers, and
 * addresses converted to integers. The directive's gw_site says which word is which. */
typedef long long gw_word;

/* The index of a word or item that the directive does not have. */
#define GW_ABSENT (-1)

enum gw_directive {
    GW_PARALLEL,
    GW_SERIAL,
    GW_KERNELS,
    GW_DATA,
    GW_ENTER_DATA,
    GW_EXIT_DATA,
    GW_UPDATE,
    GW_HOST_DATA,
    GW_DECLARE,
    GW_WAIT,
    GW_INIT,
    GW_SHUTDOWN,
    GW_SET
};

enum gw_action {
    GW_COPY,
    GW_COPYIN,
    GW_COPYOUT,
    GW_CREATE,
    GW_NO_CREATE,
    GW_PRESENT,
    GW_DELETE,
    GW_ATTACH, /* only the item's cell matters */
    GW_DETACH, /* likewise */
    GW_UPDATE_SELF,
    GW_UPDATE_DEVICE,
    GW_USE_DEVICE,
    GW_DEVICE_RESIDENT,
    GW_LINK,
    /* A snapshot for one launch, outside the present table; kernels only read it. With GW_IMPLICIT it is a scalar
     * that they work on in place, and means GW_COPY if a routine or a pointer shares that. */
    GW_FIRSTPRIVATE
};

enum gw_item_flag {
    GW_ZERO = 1 << 0,
    GW_ALWAYS_IN = 1 << 1,  /* copy in even when already present */
    GW_ALWAYS_OUT = 1 << 2, /* copy out even when still present */
    /* No clause on this directive names the item. A mapping that holds any part of it will do, the
     * one at base + hint first. */
    GW_IMPLICIT = 1 << 3,
    /* The item is whatever a pointer points at, with no section given. Its base is the pointer's
     * value, and its size is 0 unless a declaration gives one. A null pointer or a device address
     * passes through. Otherwise it is present data; failing that, the range from `infer` or its size
     * is mapped by the item's action; failing that, an error names the clause to write. With
     * GW_NO_CREATE the pointer passes through instead. */
    GW_POINTEE = 1 << 4,
    GW_CLAMPS = 1 << 5, /* a negative length makes the section empty, as in Fortran, and is no error */
    /* The item lies in the local variable of the site's function with which its name starts. If another
     * such variable is mapped at its address, that one has died with no exit data. */
    GW_AUTOMATIC = 1 << 6,
    /* The kernel reaches several members of the struct at the item's base, so all of `members` must be on
     * the device, however it was mapped. */
    GW_MEMBERS = 1 << 7,
    /* The kernel may reach a flexible array member too, which starts where `members` ends. */
    GW_FLEXIBLE = 1 << 16,
    GW_SECTIONS = 1 << 17,    /* other items of the directive are sections of the same variable */
    GW_SOLE_CLAUSE = 1 << 18, /* one enclosing clause names the variable, so the kernel keeps to its section */
    /* The item is a pointer, named with no section. In exit data and update it stands for its target. */
    GW_BARE_POINTER = 1 << 19,
    GW_GLOBAL = 1 << 20, /* it is a global variable, or is reached from one */
    GW_TAIL = 1 << 21,   /* it is a section of a flexible array member, and shares memory with its struct */
    /* A GW_POINTEE with no pointers in it. If nothing tells its size, a copy of the memory around it will do. */
    GW_FLAT = 1 << 22,
    /* For an item that has `reached`: it is a Fortran component; the region may change it; and, for a pointer member,
     * the region has default(present). */
    GW_COMPONENT = 1 << 27,
    GW_WRITTEN = 1 << 28,
    GW_MUST_BE_PRESENT = 1 << 29
};

/* Bits 8 to 15 of an item's flags give the words in the Fortran descriptor that starts at its cell, or 0
 * for a plain pointer. Attaching keeps the rest of the device's descriptor equal to the host's, and
 * starts its count afresh if the host's pointer has changed. */
#define GW_DESCRIPTOR_SHIFT 8

/* An item's words, from gw_item.word on. */
enum gw_item_word {
    GW_BASE, /* the address of the object, or of element 0 of a section */
    GW_CELL, /* the address of the pointer that holds the base, to attach if it is present; or 0 */
    GW_SIZE, /* bytes in the object, or in one element of a section */
    GW_HINT, /* with GW_IMPLICIT, the byte offset at which an enclosing clause's section starts */
    GW_DIMS  /* then, outermost dimension first: lower bound, length, stride in bytes */
};
#define GW_WORDS_PER_DIM 3

/* How much is known of a range that a region reaches through a pointer. */
enum gw_certainty {
    GW_POSSIBLE, /* it touches nothing outside */
    GW_CERTAIN,  /* it touches both ends, so the range lies in one object */
    GW_FILLED    /* it touches every byte */
};

/* Whether a region comes to some data, if each of its loops runs. */
enum gw_reached { GW_NEVER, GW_PERHAPS, GW_SURELY };

/* What gw_item.infer works on. All but `read` starts as zeros. */
typedef struct gw_inference {
    gw_word ranges[3][2]; /* by gw_certainty: the bytes [low, high) from the base */
    int wraps;            /* an unsigned value may stand for a negative one, so the ranges mean nothing */
    /* Gives the address of the value that the kernel will find for some host bytes. It may use the buffer. */
    const void *(*read)(struct gw_inference *inference, const void *host, gw_word bytes, void *buffer);
} gw_inference;

/* One variable or section of a data clause, written or implied. */
typedef struct gw_item {
    const char *name; /* as the user spelt it, such as "s.a[0:n]" */
    int action;       /* enum gw_action */
    int flags;        /* enum gw_item_flag */
    int word;
    int rank;
    /* Bit d is set when dimension d > 0 is reached through pointers that dimension d - 1 holds. In exit
     * data and update, a table of pointers has these bits even if it is named with no section. */
    int indirect;
    /* A pointer member that a region follows with no clause for it is an implicit GW_POINTEE item
     * whose cell lies `offset` bytes from the base of the earlier item `parent`. Its words arrive as
     * zeros. The runtime attaches it if its target is present, maps the inferred range if this
     * directive has just mapped the parent or the region is sure to follow it, and otherwise leaves it alone. */
    int parent;
    gw_word offset;
    /* If not null, works out what the region can touch. */
    void (*infer)(const gw_word *words, gw_inference *inference);
    /* If the base is that of a struct: the bytes [members[0], members[1]) from there hold the members that
     * the region reaches, and members[2] is the struct's size. */
    gw_word members[3];
    /* If not null, gives an enum gw_reached. It is asked only if the data is absent. */
    int (*reached)(const gw_word *words, gw_inference *inference);
} gw_item;

/* The implicit items for the globals of a file's routines. The item of a pointer variable is its target, with
 * the variable as the cell. Word w is locate(first_word + w). */
typedef struct gw_globals {
    int item_count, word_count, first_word;
    const gw_item *items;
    void *(*locate)(int index);
} gw_globals;

typedef struct gw_use {
    int item;    /* in gw_globals; its members come with it */
    int changes; /* whether the variable may be assigned */
} gw_use;

/* What a region or a routine reaches beyond its arguments, on any device. A routine that other files can call
 * has one under the name __gangway_calls_ and its symbol. */
typedef struct gw_calls {
    int calls_host; /* it may call a function that has no device version, and so uses the host's addresses */
    int callee_count;
    const struct gw_calls *const *callees; /* those in other files; null for one with no device version */
    const gw_globals *globals;             /* a region has items of its own instead */
    int use_count;
    const gw_use *uses;
    struct gw_member *members; /* of a family, which has nothing else */
} gw_calls;

/* A family is the routines among which a call chooses at run time, by a dynamic type or a procedure's address. Each
 * file that adds to one enrols a member as it is loaded. A call tries each member until one returns 1. */
typedef struct gw_member {
    struct gw_member *next;
    void (*cpu)(void);
    const gw_calls *calls;
    int version_count;
    const struct gw_member_version {
        const char *family, *name; /* as a GPU's source has them, for one level of parallelism */
        const struct gw_routine *routine;
    } *versions;
} gw_member;

static inline void gw_enrol(gw_calls *family, gw_member *member)
{
    member->next = family->members;
    family->members = member;
}

static inline void gw_withdraw(gw_calls *family, const gw_member *member)
{
    gw_member **link = &family->members;
    while (*link != member)
        link = &(*link)->next;
    *link = member->next;
}

/* What a kernel finds in args[i]. Word i is the same thing on the host, so on shared memory the
 * words are the arguments. */
enum gw_param_kind {
    GW_VALUE,   /* the address of `size` bytes, which are captured when the directive is reached, or
                 * in its turn if a queued download has yet to write them */
    GW_ADDRESS, /* the device address that corresponds to the base of `item` */
    GW_RAW,     /* an address that is not translated: a deviceptr, or a function */
    /* The address of a pointer variable that the kernel may read or assign; `item` is its target.
     * If the variable is itself present, this is its device copy. Otherwise it is a temporary that
     * holds the translated value, and a changed value is translated back when the kernel ends. */
    GW_POINTER_CELL,
    /* Like GW_VALUE, but if the bytes are present they are read from the device, in the region's turn. */
    GW_CURRENT_VALUE
};

typedef struct gw_param {
    int kind; /* enum gw_param_kind */
    int item;
    int size;
} gw_param;

/* Where a kernel, or a routine that it calls, is running. */
typedef struct gw_context {
    int device_type; /* acc_device_t */
    int threads;     /* how many threads a gang loop may use; 1 inside a part */
    int vector_bits; /* 256 if the processor runs the kernels built for x86-64-v3, 512 if it has AVX-512 too */
    int local;       /* a false `if` has left the region to the calling thread, as its only gang */
    void *device;    /* the runtime's own; null on shared memory */
    const struct gw_site *site;
    gw_word gang[3];  /* this gang's number in each dimension, from 0 */
    gw_word gangs[3]; /* 1, 1, 1 unless generated code runs gangs redundantly */
    gw_word fork_threshold; /* the operations that each thread must have before a loop forks */
} gw_context;

/* A bare `async`, and a bare `wait`. */
#define GW_DEFAULT_QUEUE (-2)
#define GW_ALL_QUEUES (-2)

/* What device_type clauses can change. */
typedef struct gw_variant {
    int device_type; /* the last variant has 0, and serves every type not listed before it */
    int async;       /* a word, GW_ABSENT or GW_DEFAULT_QUEUE */
    int wait;        /* the first of wait_count words, GW_ABSENT or GW_ALL_QUEUES */
    int wait_count;
    int wait_device;      /* the word of `devnum:`, or GW_ABSENT */
    const char *schedule; /* for traces, such as "gang vector" or "seq" */
    void (*cpu)(const gw_context *context, const gw_word *args);
} gw_variant;

enum gw_site_flag { GW_FINALIZE = 1 << 0, GW_IF_PRESENT = 1 << 1 };

/* A chain is neighbouring regions that have one kernel on the host device. The runtime puts each off, keeping its
 * arguments, until the last is reached; or if that is in a loop, until __gangway_end_chain. */
typedef struct gw_chain {
    int member_count, argument_count;
    const struct gw_chain_member *members;
    /* Its last argument is the address of an int, which it sets unless it leaves the work to the members' kernels. */
    void (*cpu)(const gw_context *context, const gw_word *args);
} gw_chain;

enum gw_slot_flag {
    GW_LOOP_INDEX = 1 << 0, /* the index of the member's loop, of which the chain gets the first value */
    GW_EXPOSED = 1 << 1     /* a scalar at which no earlier pointer may point */
};

/* Where the chain's kernel finds a member's parameter. Those that share an argument must turn out to be equal. */
typedef struct gw_slot {
    int argument;
    int flags; /* enum gw_slot_flag */
} gw_slot;

typedef struct gw_chain_member {
    const struct gw_site *site;
    const gw_slot *slots;
    /* For the members in one loop of the host's: the argument that leads to its trip count, a long; and its step.
     * For others, GW_ABSENT and 0. */
    int trips;
    gw_word step;
} gw_chain_member;

/* All that is known of one directive when it is compiled. */
typedef struct gw_site {
    int format;    /* GW_FORMAT of the compiler that wrote it */
    int directive; /* enum gw_directive */
    int flags;     /* enum gw_site_flag */
    const char *file;
    const char *function; /* "" at file scope */
    int line, end_line;
    int word_count, item_count, param_count;
    const gw_item *items;
    const gw_param *params;
    const gw_variant *variants;
    /* Words, or GW_ABSENT. When the condition's word is 0, only the parameters' words are set. */
    int condition, self, device_num, default_async;
    /* For init, shutdown and set, bit t is acc_device_t t. 0 means no device_type clause, and
     * acc_device_none's bit stands for a name that Gangway does not know. */
    unsigned device_types;
    /* A compute construct's code for GPUs, or null. */
    const struct gw_offload *offloads;
    const gw_calls *calls; /* or null */
    /* The kernels to run instead of those above, if the link has made any. */
    const struct gw_linked *linked;
    /* The chain that it is in, or null; and its place among the members. */
    const gw_chain *chain;
    int place;
} gw_site;

/* Runs a compute construct. */
void __gangway_compute(const gw_site *site, gw_word *words);

/* Follows a loop whose regions are the last of a chain. */
void __gangway_end_chain(void);

/* Stops the program, since a pointer that the construct uses as an array points at a scalar that it names. */
void __gangway_refuse_alias(const gw_site *site, const char *pointer, const char *scalar);

/* Runs enter data, exit data, update, wait, init, shutdown or set. */
void __gangway_execute(const gw_site *site, gw_word *words);

/* Opens a data construct, or a declare in a function; the words are not needed afterwards. The
 * result, which may be null, is closed by passing its address, as a cleanup attribute does. */
void *__gangway_data_begin(const gw_site *site, gw_word *words);
void __gangway_data_end(void **region);

/* For host_data: replaces each item's GW_BASE word by the address that the body is to use. */
void __gangway_use_device(const gw_site *site, gw_word *words);

/* Registers a file-scope declare from a constructor. It starts no device: the data is mapped on
 * each device when that device starts, or at once where one is already running. */
void __gangway_declare(const gw_site *site, gw_word *words);

/* Follow the allocation of a Fortran variable that a declare directive names. In between, it is present
 * on each device as if declared at file scope. Its name need not end in a null. An earlier variable that
 * it overlaps must have been freed unseen, and is dropped. */
void __gangway_allocated(gw_word address, gw_word bytes, const char *name, gw_word name_length);
void __gangway_freeing(gw_word address);

/* The words of an allocatable variable: its storage, or zeros; then, or zeros, the address of its descriptor, its
 * rank and the bytes of an element. Here and below, a name or a place such as "a.f90:7" is a constant. */
enum { GW_WATCH_ADDRESS, GW_WATCH_BYTES, GW_WATCH_CELL, GW_WATCH_RANK, GW_WATCH_ELEMENT, GW_WATCH_WORDS };

/* These go around statements that may give declared variables other storage: one watch for each, and then one
 * unwatch for all. __gangway_leaving says that the scope of the variable with that descriptor ends. */
void __gangway_watch(const gw_word *variable, const char *name);
void __gangway_unwatch(const gw_word *variables, gw_word count);
void __gangway_leaving(gw_word cell);

/* Whether the current device has either the host's values for some bytes, or no copy of them. */
gw_word __gangway_is_current(gw_word address, gw_word bytes);

/* A variable has been allocated for an assignment in the next region. Its words are given twice: before and
 * after. Its device copies follow it, with their counts. */
void __gangway_reallocated(const gw_word *variables, gw_word declared, const char *name, const char *place);

/* At least so many bytes that are present on every device, for a reduction or a copy of an absent argument. */
gw_word __gangway_spare(gw_word bytes);

/* The words of a Fortran array. The extents are followed by the strides, in bytes. */
enum { GW_ARRAY_ADDRESS, GW_ARRAY_BYTES, GW_ARRAY_RANK, GW_ARRAY_EXTENTS };

/* Unless the thread is known to work on shared memory, a call borrows each argument that gfortran might copy.
 * __gangway_lend gives the address of the elements side by side, and __gangway_take_back ends the last loan. */
gw_word __gangway_may_be_apart(void);
gw_word __gangway_lend(const gw_word *array, gw_word written, const char *name, const char *place);
void __gangway_take_back(void);

/* The first and the last go around the assignment of a function's result to an array. The function, whose name
 * may be given as "", says where its result is as it starts. */
void __gangway_expect_result(const gw_word *array, const char *function, const char *place);
void __gangway_result_is(gw_word address, gw_word bytes, const char *function);
void __gangway_result_assigned(const gw_word *array);

/* Roughly the bytes of cache that all the threads have together. */
gw_word __gangway_cache_bytes(void);

/* One recursive lock, for atomics too wide for the processor and atomics in host code. */
void __gangway_lock(void);
void __gangway_unlock(void);

/* Runs body for parts 0 to parts - 1 on up to context->threads threads, and returns when all are
 * done. With no more parts than threads, part p runs on thread p; otherwise threads take the next
 * part as they become free. Each part gets a copy of the context with one thread. */
typedef void gw_part(const gw_context *context, const void *frame, gw_word part);
void __gangway_fork(const gw_context *context, gw_part *body, const void *frame, gw_word parts);

/* Runs a kernel that may fork several times. `forks` is the runtime's memory of that, and starts as 0. */
typedef void gw_region(const gw_context *context, const gw_word *args);
void __gangway_phases(const gw_context *context, const gw_word *args, gw_region *kernel, int *forks);

/* Says, as a file is loaded, that it was built with -gpu=managed. */
void __gangway_expect_managed(void);

/* Says, as a file is loaded, that it was built with -acc=sync. From then on all work is done before its
 * directive or routine returns. */
void __gangway_forgo_queues(void);

/* For a routine called from another file on separate memory: the device copy of a global, which the
 * region has mapped from its gw_calls. One that is absent is an error, unless it is constant or may be empty. */
void *__gangway_global(const gw_context *context, void *host, const char *name, int constant);

/* Private storage too large for a stack, aligned to 64 bytes and never null. */
void *__gangway_allocate(const gw_context *context, gw_word bytes) __attribute__((malloc));
void __gangway_release(void *memory);

#include "gangway_offload.h"

#endif
