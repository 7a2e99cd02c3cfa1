! Finds the energies of particles with a kernel written in C, sorts them, and sums them exactly.
program fortran_particles
    use, intrinsic :: iso_c_binding
    use, intrinsic :: iso_fortran_env, only: error_unit
    use ferry
    implicit none

    interface
        integer(c_int) function find_energies(queue, energy, velocity, mass, n) bind(C)
            import
            type(ferry_queue), value :: queue
            type(c_ptr), value :: energy, velocity
            real(c_double), value :: mass
            integer(c_size_t), value :: n
        end function
    end interface

    call run(particle_count())

contains

    subroutine run(n)
        integer, intent(in) :: n
        real(c_double), parameter :: mass = 2
        real(c_double), allocatable :: host(:, :), expected(:)
        real(c_double), pointer :: velocity(:, :), energy(:)
        real(c_double) :: total, median
        type(ferry_device) :: device
        type(ferry_queue) :: queue

        device = ferry_device_find()
        if (.not. c_associated(device%handle)) call check(ferry_last_status())
        queue = ferry_device_queue(device)

        allocate (host(3, n), expected(n))
        call random_number(host)
        ! With these few bits, every device computes the energies without rounding.
        host = aint(1024*host) - 512

        call check(ferry_clone(queue, velocity, host))
        call check(ferry_alloc(queue, energy, n))
        call check(find_energies(queue, c_loc(energy), c_loc(velocity), mass, int(n, c_size_t)))
        call check(ferry_sort(queue, energy, energy))
        ! These two write to ordinary variables, so they wait.
        call check(ferry_copy(queue, median, energy((n + 1)/2)))
        call check(ferry_sum_exact(queue, total, energy))
        call check(ferry_free(queue, energy))
        call check(ferry_free(queue, velocity))
        call check(ferry_queue_wait(queue))

        print "(i0, 3a, f0.1, a, f0.1)", n, " particles on ", ferry_device_name(device), &
            ": total energy ", total, ", median ", median
        expected(:) = mass/2*sum(host**2, dim=1)
        if (abs(total - sum(expected)) > 0) error stop "The total is wrong."
        if (count(expected < median) >= (n + 1)/2 .or. count(expected <= median) < (n + 1)/2) then
            error stop "The median is wrong."
        end if
    end subroutine

    subroutine check(status)
        integer(c_int), intent(in) :: status
        if (status == FERRY_OK) return
        write (error_unit, "(3a)") ferry_status_name(status), ": ", ferry_last_error()
        stop 1, quiet=.true.
    end subroutine

    integer function particle_count() result(n)
        character(32) :: argument
        integer :: trouble

        n = 1000000
        if (command_argument_count() == 0) return
        call get_command_argument(1, argument)
        read (argument, "(i32)", iostat=trouble) n
        if (trouble == 0 .and. n >= 1 .and. n <= 100000000) return
        write (error_unit, "(3a)") "Cannot use the argument '", trim(argument), "'."
        write (error_unit, "(a)") "usage: fortran_particles [PARTICLES]", &
            "FERRY_DEVICE=gpu, cpu or host chooses the device."
        stop 2, quiet=.true.
    end function

end program
