// MPI may take a device address, but not while a queue is still filling it.
// fix: wait(1)
#include <mpi.h>
#include <stdlib.h>

int main(void) {
    double *part = calloc(4, sizeof *part), total[4];
    MPI_Init(NULL, NULL);
#pragma acc data create(part[0:4])
    {
#pragma acc parallel loop async(1)
        for (int i = 0; i < 4; i++) part[i] = i; // other
#ifdef FIXED
#pragma acc wait(1)
#endif
#pragma acc host_data use_device(part)
        MPI_Allreduce(part, total, 4, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); // missing-wait: reads 'part[0]'
#pragma acc wait
    }
    MPI_Finalize();
}
