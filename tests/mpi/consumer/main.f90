! Counts the ranks.
program consumer
    use mpi
    use ferry_mpi
    implicit none
    type(ferry_queue) :: queue
    integer :: ranks = 1, level, error

    call MPI_Init_thread(MPI_THREAD_FUNNELED, level, error)
    queue = ferry_device_queue(ferry_mpi_device_find(MPI_COMM_WORLD, "host"))
    if (ferry_mpi_allreduce(queue, MPI_COMM_WORLD, ranks, op=FERRY_SUM) /= FERRY_OK) then
        error stop ferry_last_error()
    end if
    print "(i0, a)", ranks, " ranks"
    call MPI_Finalize(error)
end program
