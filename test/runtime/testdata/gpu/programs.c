#include "programs.h"

#define TEXT(...) #__VA_ARGS__ "\n"
#define SHARED_PRELUDE                                                                             \
    TEXT(struct H { W device_type, table, log, lock, stack, stack_bytes; };                        \
         struct A { struct H h; W data, count, value; };)

static const char opencl_prelude[] = "#define KERNEL(name, type) kernel void name(struct type a, local ulong *slots)\n"
                                     "#define ROUTINE\n"
                                     "#define AT(type, address) ((global type *)(address))\n"
                                     "#define FIRST (W)get_global_id(0)\n"
                                     "#define STEP (W)get_global_size(0)\n"
                                     "#define ATOMIC_ADD atomic_add\n"
                                     "typedef long W;\n" SHARED_PRELUDE;

static const char cuda_prelude[] = "#define KERNEL(name, type) extern \"C\" __global__ void name(struct type a)\n"
                                   "#define ROUTINE __device__\n"
                                   "#define AT(type, address) ((type *)(address))\n"
                                   "#define FIRST ((W)blockIdx.x * blockDim.x + threadIdx.x)\n"
                                   "#define STEP ((W)gridDim.x * blockDim.x)\n"
                                   "#define ATOMIC_ADD atomicAdd\n"
                                   "typedef long long W;\n" SHARED_PRELUDE;

static const char user_routines[] = "#ifdef HAS_PEEK\n"
                                    "ROUTINE int peek(W table);\n"
                                    "#else\n"
                                    "ROUTINE int peek(W table) { return -1; }\n"
                                    "#endif\n";

static const char user_kernels[] =
    "KERNEL(add, A)" TEXT({
        for (W i = FIRST; i < a.count; i += STEP)
            AT(int, a.data)[i] += (int)a.value;
    })
    "KERNEL(say, A)" TEXT({
        unsigned size = (unsigned)*AT(W, a.data), capacity = AT(unsigned, a.h.log)[1];
        for (W i = FIRST; i < a.count; i += STEP) {
            unsigned at = ATOMIC_ADD(AT(unsigned, a.h.log), size);
            if (*AT(W, a.data) >> 32)
                ATOMIC_ADD(AT(unsigned, a.h.log) + 2, 1u);
            for (unsigned k = 0; at + size <= capacity && k < size / 8; k++)
                AT(W, a.h.log + 16 + at)[k] = AT(W, a.data)[k];
            if (at + size > capacity && at < capacity)
                *AT(W, a.h.log + 16 + at) = 0;
        }
    })
    "KERNEL(call, A)" TEXT({ *AT(int, a.data) = peek(a.h.table); })
    "KERNEL(probe, A)" TEXT({
        W own = a.h.stack + FIRST * a.h.stack_bytes;
        for (W i = FIRST; i < a.count; i += STEP) {
            *AT(int, own) = *AT(int, a.h.lock);
            AT(int, own + a.h.stack_bytes)[-1] = (int)a.h.stack_bytes;
            AT(int, a.data)[i] = *AT(int, own) + AT(int, own + a.h.stack_bytes)[-1];
        }
    });

static const char library_routines[] =
    "KERNEL(start_library, H)" TEXT({ *AT(int, AT(W, a.table)[LIBRARY_TABLE]) += 100; })
    TEXT(ROUTINE int peek(W table) {
        W statics = AT(W, table)[LIBRARY_TABLE], variable = AT(W, table)[LIBRARY_TABLE + 1];
        return (*AT(int, statics))++ + *AT(int, variable) + AT(int, AT(W, table)[LIBRARY_TABLE + 3])[1];
    });

int library_variable = 20;
const int library_constant[2] = {0, 3};
static int unused_variable;

static void *locate(int global)
{
    return global == 0 ? &library_variable : global == 1 ? &unused_variable : (void *)library_constant;
}

void launch_kernel(const gw_context *context, int kernel, gw_word data, gw_word count, gw_word value)
{
    gw_shape shape = {.kernel = kernel, .trips = {count, 1, 1}};
    __gangway_shape(context, &shape);
    struct {
        gw_header header;
        gw_word data, count, value;
    } argument = {.data = data, .count = count, .value = value};
    __gangway_launch(context, &shape, &argument, sizeof argument);
    EQUAL(argument.header.device_type, context->device_type);
}

static void launcher(const gw_context *context, const gw_word *args)
{
    launch_kernel(context, (int)args[3], args[0], args[1], args[2]);
}

struct programs *programs(void)
{
    static struct programs all;
    static const int first[] = {0}, used_globals[] = {0, 2};
    static const gw_global_use globals[] = {
        {"library_variable", sizeof(int), 0}, {"unused_variable", sizeof(int), 0}, {"library_constant", 8, 1}};
    if (all.user.format)
        return &all;

    acc_device_t type = acc_get_device_type();
    bool cuda = type == acc_device_nvidia;
    gw_program common = {.format = GW_FORMAT, .platform = cuda ? GW_CUDA : GW_OPENCL,
                         .prelude = cuda ? cuda_prelude : opencl_prelude, .default_lanes = 64, .import_count = 1};
    all = (struct programs){
        .user = common,
        .library = common,
        .kernels = {{"add", "gang vector", 11, GW_PER_THREAD, 0, 8, {0}},
                    {"say", "gang vector", 12, GW_PER_THREAD, 0, 0, {.flags = GW_USES_LOG}},
                    {"call", "seq", 13, GW_ONE_THREAD, 0, 0, {.import_count = 1, .imports = first}},
                    {"probe", "gang vector", 14, GW_PER_THREAD, 0, 0, {.flags = GW_USES_LOCK, .stack = 40}}},
        .import = {"peek", "HAS_PEEK", &all.routine},
        .library_import = {"again", "HAS_AGAIN", NULL},
        .routine = {&all.library, NULL, {.flags = GW_USES_TABLE, .imports = first}, 2, used_globals},
    };
    all.user.file = "user.c";
    all.user.routines = user_routines;
    all.user.kernels = user_kernels;
    all.user.kernel_count = KERNEL_COUNT;
    all.user.kernel_table = all.kernels;
    all.user.imports = &all.import;
    all.user.table_macro = "USER_TABLE";

    all.library.file = "library.c";
    all.library.routines = library_routines;
    all.library.imports = &all.library_import;
    all.library.table_macro = "LIBRARY_TABLE";
    all.library.global_count = 3;
    all.library.globals = globals;
    all.library.locate = locate;
    all.library.statics_size = sizeof(int);
    all.library.initializer = "start_library";
    for (int index = 0; index < KERNEL_COUNT; index++)
        all.offloads[index][0] = (gw_offload){type, NULL, &all.user, index, 1, launcher};
    return &all;
}

static void never_on_the_processor(const gw_context *context, const gw_word *args)
{
    (void)args;
    EQUAL(context->device_type, -1);
}

struct directive *gpu_region(int kernel, int action, void *data, size_t bytes, gw_word count, gw_word value)
{
    struct directive *d = compute(never_on_the_processor);
    d->site.offloads = programs()->offloads[kernel];
    pass_address(d, add_object(d, action, "data", data, bytes));
    pass_raw(d, (void *)(intptr_t)count);
    pass_raw(d, (void *)(intptr_t)value);
    pass_raw(d, (void *)(intptr_t)kernel);
    return d;
}

void say(int queue, gw_word threads, int kind, const char *format, gw_word argument)
{
    gw_word record[32] = {0, GW_TEXT};
    size_t words = 2 + strlen(format) / 8 + 1;
    strcpy((char *)&record[2], format);
    record[words++] = GW_INTEGER;
    record[words++] = argument;
    record[0] = (gw_word)(8 * words) + ((gw_word)kind << 32);
    run(on_queue(gpu_region(SAY, GW_COPYIN, record, sizeof record, threads, 0), queue));
}
