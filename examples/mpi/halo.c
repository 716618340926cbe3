/* Heat flow in a plate whose rows are shared among MPI ranks, each with a device of its own.
 *
 *     OMPI_CC=gangcc mpicc -O2 examples/mpi/halo.c -o halo
 *     mpirun -n 2 ./halo
 *
 * A rank's first and last rows travel to its neighbours while the device works on the rows between. */
#include <math.h>
#include <mpi.h>
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 63, STEPS = 100 };
enum { EDGES, INSIDE }; /* the queues */

static const double pi = 3.14159265358979323846, rate = 0.2;

/* Each step only scales this shape, so the result can be checked. */
static double wave(int row, int column) {
    return sin(pi * row / (N + 1)) * sin(pi * column / (N + 1));
}

/* The ranks on a node take its devices in turn. */
static void choose_device(int rank) {
    MPI_Comm node;
    int local_rank;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &local_rank);
    MPI_Comm_free(&node);

    acc_device_t type = acc_get_device_type();
    acc_set_device_num(local_rank % acc_get_num_devices(type), type);
    int number = acc_get_device_num(type);
    printf("rank %d uses device %d: %s\n", rank, number, acc_get_property_string(number, type, acc_property_name));
}

static void relax(double (*from)[N + 2], double (*to)[N + 2], int first, int last, int queue) {
#pragma acc parallel loop collapse(2) present(from[first - 1 : last - first + 3], to[first : last - first + 1]) async(queue)
    for (int j = first; j <= last; j++)
        for (int i = 1; i <= N; i++)
            to[j][i] = from[j][i] + rate * (from[j][i - 1] + from[j][i + 1] + from[j - 1][i] +
                                            from[j + 1][i] - 4 * from[j][i]);
}

/* Rows 0 and rows + 1 are the halo: copies of the neighbours' edges. */
static void step(double (*from)[N + 2], double (*to)[N + 2], int rows, int above, int below) {
    relax(from, to, 1, 1, EDGES);
    relax(from, to, rows, rows, EDGES);
#pragma acc update self(to[1 : 1], to[rows : 1]) async(EDGES)
    relax(from, to, 2, rows - 1, INSIDE);

#pragma acc wait(EDGES)
    MPI_Sendrecv(to[1], N + 2, MPI_DOUBLE, above, 0, to[rows + 1], N + 2, MPI_DOUBLE, below, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(to[rows], N + 2, MPI_DOUBLE, below, 0, to[0], N + 2, MPI_DOUBLE, above, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
#pragma acc update device(to[0 : 1], to[rows + 1 : 1]) async(EDGES)
#pragma acc wait
}

int main(int argc, char **argv) {
    int rank, ranks, provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    choose_device(rank);

    int before = N * rank / ranks, rows = N * (rank + 1) / ranks - before;
    int above = rank > 0 ? rank - 1 : MPI_PROC_NULL, below = rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL;
    double(*u)[N + 2] = calloc(rows + 2, sizeof *u), (*next)[N + 2] = calloc(rows + 2, sizeof *next);
    if (rows < 3 || !u || !next) {
        fprintf(stderr, "each rank needs three rows, and memory for them\n");
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    for (int j = 0; j <= rows + 1; j++)
        for (int i = 1; i <= N; i++)
            u[j][i] = wave(before + j, i);

#pragma acc data copy(u[0 : rows + 2]) copyin(next[0 : rows + 2])
    for (int done = 0; done < STEPS; done += 2) {
        step(u, next, rows, above, below);
        step(next, u, rows, above, below);
    }

    double fading = pow(1 - 4 * rate * (1 - cos(pi / (N + 1))), STEPS), mine[2] = {0, 0}, all[2];
    for (int j = 1; j <= rows; j++)
        for (int i = 1; i <= N; i++) {
            mine[0] = fmax(mine[0], u[j][i]);
            mine[1] = fmax(mine[1], fabs(u[j][i] - fading * wave(before + j, i)));
        }
    MPI_Allreduce(mine, all, 2, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    if (rank == 0)
        printf("peak %.9f, %s the exact solution\n", all[0], all[1] < 1e-12 ? "matching" : "NOT matching");
    free(u);
    free(next);
    MPI_Finalize();
    return all[1] < 1e-12 ? 0 : 1;
}
