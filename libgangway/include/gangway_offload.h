/* The part for GPUs of the contract in gangway_abi.h, which includes it.
 *
 * A region becomes a launcher and some kernels. The launcher is host code. It holds the control flow
 * around the region's parallel loops, and launches a kernel for each phase, in order, on the region's
 * queue. Kernels are stored as source, one gw_program per file and platform. */
#ifndef GW_OFFLOAD_H
#define GW_OFFLOAD_H

enum gw_platform { GW_CUDA, GW_OPENCL, GW_PZCL };

enum gw_need_flag {
    GW_USES_TABLE = 1 << 0, /* gw_header.table */
    GW_USES_LOG = 1 << 1,   /* gw_header.log */
    GW_USES_LOCK = 1 << 2,  /* gw_header.lock */
    /* It takes an amount of gw_header.stack that only it can tell, beyond gw_needs.stack. If there is
     * too little, it logs GW_OUT_OF_STACK. */
    GW_OPEN_STACK = 1 << 3,
    GW_RECURSES = 1 << 4,   /* so the GPU's own call stack must be deep */
    GW_ONE_BLOCK = 1 << 5,  /* more would give wrong answers on this platform */
    GW_MAY_FAIL = 1 << 6,   /* it may log a record that ends the program, and no later kernel may run then */
    GW_USES_HEAP = 1 << 7,  /* gw_header.lock, and gw_shared.heap */
    GW_ARGUMENT_IN_MEMORY = 1 << 8 /* the kernel takes a gw_short_argument */
};

/* What a kernel or routine needs, its callees in the same file included. */
typedef struct gw_needs {
    int flags;     /* enum gw_need_flag */
    gw_word stack; /* bytes of gw_header.stack per thread; those of its imports come on top */
    int import_count;
    const int *imports; /* indices into its program's imports */
} gw_needs;

/* How a kernel's iterations lie on threads. Every layout strides over whatever grid it is given, so
 * trip counts only tune. A thread's x is its lane, and its y is its worker. Where the device has
 * warps, a block has a whole number of them unless the layout is GW_ONE_THREAD. */
enum gw_layout {
    GW_ONE_THREAD,
    /* One thread per iteration of a nest. trips[0] lies along x, trips[1] along y and trips[2] along
     * z, in both the grid and the block. A dimension that the nest lacks has one trip, and must be
     * given an extent of 1. */
    GW_PER_THREAD,
    /* One block per iteration, trips[0] of them along the grid's x. All the block's threads share
     * its inner loops, the longest of which has about trips[1]. The block's z is 1. */
    GW_PER_GANG,
    /* Like GW_PER_GANG, but each inner iteration goes to a worker, whose lanes share further loops.
     * Workers wait for their own lanes only, so either x is one warp, or y is 1. */
    GW_PER_GANG_WITH_WORKERS,
    /* One worker per iteration, trips[0] of them along the grid's x and the block's y. Its lanes share
     * the inner loops, of about trips[1]. Either x is one warp, or y is 1. The block's z is 1. */
    GW_PER_WORKER
};

typedef struct gw_kernel {
    const char *name;     /* null if its region cannot run on this platform */
    const char *schedule; /* for traces, such as "gang vector" */
    int line;
    int layout; /* enum gw_layout */
    /* If so, each block ends with a reduction, and should do many iterations first. */
    int reduces;
    /* An OpenCL kernel's second argument is this much local memory per thread, and at least 16 bytes. */
    int slot_bytes;
    gw_needs needs;
} gw_kernel;

/* A routine that other files can call. */
typedef struct gw_routine {
    const struct gw_program *program;
    const char *refusal; /* if not null, why it cannot run on this platform */
    gw_needs needs;
    int global_count;
    const int *globals; /* indices into its program's globals */
} gw_routine;

typedef struct gw_import {
    const char *name;  /* as the user spelt it */
    const char *macro; /* to define when the routine is linked in; without it the source has an empty one */
    const gw_routine *routine; /* null if no file has a device version of this level and signature */
    const gw_calls *family;    /* if not null, it stands for that family's members, and has no routine */
} gw_import;

/* A global that a gw_routine uses. One that is constant is copied to the device if it is absent.
 * If `constant` is GW_IS_VALUE, what `locate` gives is no address, and goes into the table as it is. */
#define GW_IS_VALUE 2
typedef struct gw_global_use {
    const char *name;
    gw_word size; /* 0 if unknown */
    int constant;
} gw_global_use;

/* A global of a routine in another file. The host's address or value is locate(index). */
typedef struct gw_linked_global {
    gw_global_use use;
    void *(*locate)(int index);
    int index;
} gw_linked_global;

/* The kernels of a compute construct, compiled again at link time with the routines that it calls in other files.
 * Its gw_site still says what is mapped and waited for. Their arguments are its parameters, and then the globals. */
typedef struct gw_linked {
    const gw_variant *variants;
    const struct gw_offload *offloads;
    int global_count;
    const gw_linked_global *globals;
} gw_linked;

/* A program compiled when its file was. */
typedef struct gw_image {
    int architecture; /* 90 for sm_90, 20 for PEZY-SC2, 31 for PEZY-SC3s; 0 ends the list */
    gw_word size;
    const void *bytes;
} gw_image;

enum gw_program_flag { GW_NO_CONTRACTION = 1 << 0 };

/* The device code of one file. To build it, the runtime finds the programs of its imports, of theirs,
 * and so on, leaving out routines with a refusal. It then joins:
 *   - a #define of each `macro` that it resolved, and of each program's `table_macro`;
 *   - a #define of GW_IMPORTS_MAY_FAIL, if one of those routines has GW_MAY_FAIL;
 *   - the prelude, and the complex prelude if any program has one; their texts must be the same in all;
 *   - each program's `routines`, once;
 *   - this program's `kernels`. */
typedef struct gw_program {
    int format;
    int platform; /* enum gw_platform */
    int flags;    /* enum gw_program_flag */
    const char *file;
    /* The preludes are kept once, in the runtime that is linked with this file. The second may be null. */
    const char *prelude, *complex_prelude;
    const char *routines, *kernels;
    int default_lanes; /* the threads in a block, unless clauses say otherwise */
    int kernel_count, import_count, global_count;
    const gw_kernel *kernel_table;
    const gw_import *imports;
    /* gw_header.table has, for each joined program, the address of its statics and then those of its
     * globals. This macro is the index of the first. */
    const char *table_macro;
    const gw_global_use *globals;
    void *(*locate)(int global); /* gives a host address */
    /* Static variables have one copy per device. It starts as zeros, and then the kernel of this name,
     * if not null, runs once. That kernel is in `routines`, has GW_ONE_THREAD, and takes a bare gw_header. */
    gw_word statics_size;
    const char *initializer;
    const gw_image *images; /* or null; only a program with no imports has any */
    void **state;           /* one word for the runtime's use, null at first */
} gw_program;

/* A region on one device type. */
typedef struct gw_offload {
    int device_type;     /* 0 ends the list */
    const char *refusal; /* if not null, why it cannot run there, with the file and line of the cause */
    const gw_program *program;
    int first_kernel, kernel_count; /* those that the launcher may launch */
    /* Its args are those of gw_variant.cpu: values are in host memory, and addresses are the device's. */
    void (*launcher)(const gw_context *context, const gw_word *args);
} gw_offload;

/* Every kernel takes one struct by value, which starts with this. The runtime fills in what the kernel
 * needs, and device_type always. */
typedef struct gw_header {
    gw_word device_type;
    gw_word table; /* the address of an array of addresses; see gw_program */
    gw_word log;   /* the address of a gw_log, which no other queue uses */
    gw_word lock;  /* the address of the device's gw_shared */
    /* Thread t of the grid, counting a block's threads together, owns the stack_bytes from
     * stack + t * stack_bytes. Both are multiples of 16. */
    gw_word stack, stack_bytes;
} gw_header;

/* What a kernel takes in place of a struct that is too large for its platform. */
typedef struct gw_short_argument {
    gw_header header;
    gw_word address; /* of that struct, in device memory */
} gw_short_argument;

/* What all the queues of a device share. */
typedef struct gw_shared {
    unsigned lock; /* 0 at first */
    gw_word heap;  /* the address of a gw_heap */
} gw_shared;

/* The start of the memory that kernels allocate from. */
typedef struct gw_heap {
    gw_word used, capacity; /* bytes, which count this struct */
    gw_word unused[6];
    gw_word free_lists[4096][32]; /* zeros at first */
} gw_heap;

/* A PZCL kernel takes two buffers instead. The first holds this, and then that struct. The second has
 * GW_PZCL_SLOT_BYTES for each processing element, which are zeros at first. */
#define GW_PZCL_SLOT_BYTES 256
typedef struct gw_pzcl_launch {
    gw_word grid[3], lanes; /* the shape; the launch may have more threads, which do no work */
    /* This many pairs of an address and a size, this many bytes into the buffer, are the memory of which
     * each block has a part to itself. */
    gw_word range_count, ranges_at;
    gw_word unused[2];
} gw_pzcl_launch;

/* What kernels have to tell the user. A thread adds its record's size to `used`, and writes the record
 * if it fits. The first that does not fit writes a size of 0, if there is room for that. */
typedef struct gw_log {
    unsigned used, capacity; /* bytes of records, which follow this struct; both are multiples of 8 */
    unsigned failed;         /* not 0 after any record that ends the program, even one that did not fit */
    unsigned tickets;        /* how many GW_WRITE statements have taken one; the host leaves it as it is */
} gw_log;

/* A record is words. The first is its size in bytes plus its kind times 2^32. The rest are items, each
 * a word from gw_log_item and then a value: one word, or for GW_TEXT as many as hold the terminated
 * string. The items are a printf format and its arguments. */
enum gw_log_kind {
    GW_PRINT,       /* to the standard output */
    GW_ABORT,       /* an error that ends the program; the text has the user's file and line */
    GW_EXIT,        /* the only argument is the status for exit */
    GW_OUT_OF_STACK, /* the text has a file and line, and the only argument is the bytes needed */
    GW_PRINT_ERROR,  /* to the standard error */
    GW_WRITE         /* a piece of a Fortran output statement, whose words are as below */
};
enum gw_log_item { GW_INTEGER, GW_REAL, GW_TEXT, GW_BUFFER /* only on the CPU */ };

/* The pieces of a statement each start with its ticket, which is 0 if there is just one, and then a word that is 1 in
 * the last. Items follow, each a tag and a value. The tag's bytes are, from the lowest, a gw_output_role, a gw_log_item
 * and a Fortran kind. The value of a GW_TEXT is its length, and as many words follow as hold it and a terminator. */
enum gw_output_role {
    GW_SOURCE_FILE, GW_SOURCE_LINE, GW_UNIT, GW_INTERNAL_UNIT, GW_INTERNAL_LENGTH, GW_LIST_DIRECTED, GW_FORMAT_TEXT,
    GW_ADVANCE, GW_DEC_DEFAULTS, GW_FLUSHES, GW_STOPS, GW_INTEGER_DATUM, GW_LOGICAL_DATUM, GW_REAL_DATUM,
    GW_COMPLEX_DATUM, /* the real part, which a GW_REAL_DATUM follows */
    GW_CHARACTERS, GW_MORE_CHARACTERS
};

/* One launch. The launcher fills in the first part, and __gangway_shape the second. */
typedef struct gw_shape {
    gw_word kernel;   /* an index into the program's kernel_table */
    gw_word trips[3]; /* see gw_layout; below 0 if unknown */
    /* What clauses ask for, or below 1. `gangs` is the most blocks that the whole grid may have. */
    gw_word gangs, workers, lanes;
    /* The scratch that the launcher will take for each thread, worker and block. The grid is kept small
     * enough for it to fit. */
    gw_word thread_bytes, worker_bytes, gang_bytes;

    gw_word grid[3], block[3]; /* each at least 1 */
} gw_shape;

/* Tells, ahead of __gangway_shape, how much stack each thread of that launch is likely to need for GW_OPEN_STACK. */
void __gangway_expect_stack(const gw_context *context, gw_word bytes);

/* For working that out, gives up to 8 bytes of device memory as they are once the kernels queued so far have run; or
 * 0 if the address is not one of the device's. __gangway_expect_stack must follow. */
gw_word __gangway_peek(const gw_context *context, gw_word from, gw_word bytes);

void __gangway_shape(const gw_context *context, gw_shape *shape);

/* Queues a kernel. Its argument, which starts with a gw_header, is read before this returns. */
void __gangway_launch(const gw_context *context, const gw_shape *shape, void *argument, gw_word bytes);

/* Gives device memory, aligned to 64 bytes, which lasts until the launcher's kernels have all run. To
 * ask for the same slot again gives up the earlier memory, once the kernels queued so far have run.
 * Slots are small numbers from 0. */
gw_word __gangway_scratch(const gw_context *context, int slot, gw_word bytes);

/* Reads device memory, once the kernels queued so far have run. */
void __gangway_fetch(const gw_context *context, void *to, gw_word from, gw_word bytes);

/* Gives the device memory [range[0], range[1]) that is mapped for the region's array or pointer with this
 * device address. If the runtime has not mapped it, the range is all memory. */
void __gangway_extent(const gw_context *context, gw_word base, gw_word range[2]);

/* Called from a constructor by a file that was not compiled for every platform. Bit p is platform p.
 * The default device is one whose platform every file has. */
void __gangway_narrow(unsigned platforms);

#endif
