! Sums squares on every device, beside an OpenMP loop of its own.
program squares
    use, intrinsic :: iso_fortran_env, only: int64
    use ferry
    implicit none
    integer(int64), parameter :: n = 1000
    integer(int64) :: host(n), total, i
    integer(int64), pointer :: values(:) => null()
    type(ferry_queue) :: queue
    integer :: d

    !$omp parallel do num_threads(3)
    do i = 1, n
        host(i) = i*i
    end do

    print "(2a)", "Ferry ", ferry_version()
    do d = 0, ferry_device_count() - 1
        queue = ferry_device_queue(ferry_device_get(d))
        if (ferry_clone(queue, values, host) /= FERRY_OK) error stop ferry_last_error()
        if (ferry_reduce(queue, total, values, FERRY_SUM) /= FERRY_OK) error stop ferry_last_error()
        if (ferry_free(queue, values) /= FERRY_OK) error stop ferry_last_error()
        if (total /= n*(n + 1)*(2*n + 1)/6) error stop "wrong"
        print "(2a)", ferry_device_name(ferry_device_get(d)), ": right"
    end do
end program
