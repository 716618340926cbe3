/* MPI's common calls, for C and Fortran. No mpi.h is at hand, so every argument is a word: a handle is a
 * pointer in Open MPI and an int in MPICH, and Fortran passes the address of each. */

enum { MOST_MPI_ARGUMENTS = 13 };

/* Whose buffer it is, and whether it has `count` elements for each rank. */
enum { ON_ROOT = 1 << 0, OFF_ROOT = 1 << 1, PER_RANK = 1 << 2, TO_PEER = 1 << 3 };

/* Each number is the position of an argument, from 1; 0 is none. The peer follows the type. */
struct mpi_buffer {
    int address, count, type, flags;
};

struct mpi_routine {
    struct mpi_buffer sent, received;
    int root, communicator;
};

struct mpi_call {
    const void *caller;
    const uintptr_t *arguments;
    bool fortran;
};

static int mpi_integer(const struct mpi_call *call, int position)
{
    uintptr_t word = call->arguments[position - 1];
    return call->fortran ? *(const int *)word : (int)word;
}

enum mpi_question { TYPE_SIZE, TYPE_EXTENT, TYPE_TRUE_EXTENT, COMM_RANK, COMM_SIZE, MPI_QUESTIONS };

/* Leaves the answers as they are if the library cannot be asked. */
static void ask_mpi(const struct mpi_call *call, enum mpi_question question, int handle, void *first, void *second)
{
    static const char *const names[2][MPI_QUESTIONS] = {
        {"PMPI_Type_size", "PMPI_Type_get_extent", "PMPI_Type_get_true_extent", "PMPI_Comm_rank", "PMPI_Comm_size"},
        {"pmpi_type_size_", "pmpi_type_get_extent_", "pmpi_type_get_true_extent_", "pmpi_comm_rank_", "pmpi_comm_size_"},
    };
    static _Atomic(void *) functions[2][MPI_QUESTIONS];
    _Atomic(void *) *function = &functions[call->fortran][question];
    if (!*function && !(*function = dlsym(RTLD_DEFAULT, names[call->fortran][question])))
        return;
    int error;
    ((void (*)(uintptr_t, void *, void *, void *))(void *)*function)(call->arguments[handle - 1], first, second ? second : &error, &error);
}

static int ask_mpi_integer(const struct mpi_call *call, enum mpi_question question, int handle)
{
    int answer = 0;
    ask_mpi(call, question, handle, &answer, NULL);
    return answer;
}

/* 0 for a type with gaps, whose bytes cannot be told from these questions. */
static size_t dense_bytes(const struct mpi_call *call, int type)
{
    ptrdiff_t size = ask_mpi_integer(call, TYPE_SIZE, type), lower = 0, extent = 0, true_lower = 0, true_extent = 0;
    ask_mpi(call, TYPE_EXTENT, type, &lower, &extent);
    ask_mpi(call, TYPE_TRUE_EXTENT, type, &true_lower, &true_extent);
    return size > 0 && size == extent && size == true_extent && true_lower == 0 ? (size_t)size : 0;
}

/* MPI_IN_PLACE and MPI_BOTTOM, as both libraries spell them in both languages. */
static bool is_no_buffer(uintptr_t address)
{
    static _Atomic(void *) open_mpi, mpich;
    static atomic_bool known;
    if (!known) {
        open_mpi = dlsym(RTLD_DEFAULT, "mpi_fortran_in_place_");
        mpich = dlsym(RTLD_DEFAULT, "MPIR_F_MPI_IN_PLACE");
        known = true;
    }
    void *const *cell = mpich;
    return address + 1 <= 2 || (void *)address == open_mpi || (cell && (void *)address == *cell);
}

static void watch_mpi_buffer(const struct mpi_call *call, const struct mpi_routine *routine, const struct mpi_buffer *buffer, enum access access)
{
    if (!buffer->address || !arena.bytes || is_no_buffer(call->arguments[buffer->address - 1]))
        return;
    if ((buffer->flags & TO_PEER) && mpi_integer(call, buffer->type + 1) < 0) /* MPI_PROC_NULL */
        return;
    if (routine->root) {
        int root = mpi_integer(call, routine->root);
        if (root < 0 || (buffer->flags & (root == ask_mpi_integer(call, COMM_RANK, routine->communicator) ? OFF_ROOT : ON_ROOT)))
            return;
    }
    int count = mpi_integer(call, buffer->count);
    size_t ranks = buffer->flags & PER_RANK ? (size_t)ask_mpi_integer(call, COMM_SIZE, routine->communicator) : 1;
    if (count > 0)
        watch_buffer(call->caller, (const void *)call->arguments[buffer->address - 1], (size_t)count * ranks * dense_bytes(call, buffer->type), access);
}

#define MPI_WORDS uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f, uintptr_t g, \
                  uintptr_t h, uintptr_t i, uintptr_t j, uintptr_t k, uintptr_t l, uintptr_t m

/* Words past a routine's last argument are the caller's own, and are passed on unused. */
#define MPI_WRAPPER(name, routine, in_fortran)                                                     \
    OPTIONAL_WRAPPER(int, name, (MPI_WORDS))                                                       \
    {                                                                                              \
        const struct mpi_call call = {CALLER, (uintptr_t[MOST_MPI_ARGUMENTS]){a, b, c, d, e, f, g, h, i, j, k, l, m}, in_fortran}; \
        if (!__real_##name)                                                                        \
            fail(NULL, acc_error_other, "-fsanitize=acc needs MPI as a shared library, to watch " #name); \
        watch_mpi_buffer(&call, &routine, &routine.sent, COPIES);                                  \
        int result = __real_##name(a, b, c, d, e, f, g, h, i, j, k, l, m);                         \
        watch_mpi_buffer(&call, &routine, &routine.received, MAY_WRITE);                           \
        return result;                                                                             \
    }

#define MPI_ROUTINE(Name, name, ...)                                                               \
    static const struct mpi_routine mpi_##name##_routine = {__VA_ARGS__};                          \
    MPI_WRAPPER(MPI_##Name, mpi_##name##_routine, false)                                           \
    MPI_WRAPPER(mpi_##name##_, mpi_##name##_routine, true)                                         \
    MPI_WRAPPER(mpi_##name##_f08_, mpi_##name##_routine, true)

MPI_ROUTINE(Send, send, .sent = {1, 2, 3, TO_PEER})
MPI_ROUTINE(Ssend, ssend, .sent = {1, 2, 3, TO_PEER})
MPI_ROUTINE(Isend, isend, .sent = {1, 2, 3, TO_PEER})
MPI_ROUTINE(Recv, recv, .received = {1, 2, 3, 0})
MPI_ROUTINE(Irecv, irecv, .received = {1, 2, 3, 0})
MPI_ROUTINE(Sendrecv, sendrecv, .sent = {1, 2, 3, TO_PEER}, .received = {6, 7, 8, 0})
MPI_ROUTINE(Bcast, bcast, .sent = {1, 2, 3, ON_ROOT}, .received = {1, 2, 3, OFF_ROOT}, .root = 4, .communicator = 5)
MPI_ROUTINE(Reduce, reduce, .sent = {1, 3, 4, 0}, .received = {2, 3, 4, ON_ROOT}, .root = 6, .communicator = 7)
MPI_ROUTINE(Allreduce, allreduce, .sent = {1, 3, 4, 0}, .received = {2, 3, 4, 0})
MPI_ROUTINE(Gather, gather, .sent = {1, 2, 3, 0}, .received = {4, 5, 6, ON_ROOT | PER_RANK}, .root = 7, .communicator = 8)
MPI_ROUTINE(Scatter, scatter, .sent = {1, 2, 3, ON_ROOT | PER_RANK}, .received = {4, 5, 6, 0}, .root = 7, .communicator = 8)
MPI_ROUTINE(Allgather, allgather, .sent = {1, 2, 3, 0}, .received = {4, 5, 6, PER_RANK}, .communicator = 7)
MPI_ROUTINE(Alltoall, alltoall, .sent = {1, 2, 3, PER_RANK}, .received = {4, 5, 6, PER_RANK}, .communicator = 7)
