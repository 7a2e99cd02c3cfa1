/* Counts the ranks. */
#include <ferry/mpi.h>
#include <stdio.h>

int main(void) {
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &(int){0});
    ferry_queue *queue = ferry_device_queue(ferry_mpi_device_find(MPI_COMM_WORLD, "host"));
    int ranks = 1;
    if (ferry_mpi_allreduce(queue, MPI_COMM_WORLD, &ranks, &ranks, 1, FERRY_SUM) != FERRY_OK) {
        puts(ferry_last_error());
        return 1;
    }
    printf("%d ranks\n", ranks);
    return MPI_Finalize();
}
