// A halo is sent from the host's old copy.
// fix: update self(halo)
#include <mpi.h>

int main(void) {
    static double halo[8], received[8];
    MPI_Init(NULL, NULL);
#pragma acc data copyin(halo)
    {
#pragma acc parallel loop
        for (int i = 0; i < 8; i++) halo[i] = i; // other
        MPI_Send(halo, 8, MPI_DOUBLE, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
#ifdef FIXED
#pragma acc update self(halo)
#endif
        MPI_Sendrecv(halo, 8, MPI_DOUBLE, 0, 0, received, 8, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // stale-host: reads 'halo[1]'
    }
    MPI_Finalize();
}
