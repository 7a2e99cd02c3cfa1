!> ferry/mpi.h for Fortran, in the manner of the module ferry, which it includes.
!>
!> A communicator is an integer, as from `use mpi`, or the type(MPI_Comm) of mpi_f08.

! As in the module ferry.
#define INPUT type(*), dimension(..), target, intent(in)
#define OUTPUT type(*), dimension(..), target, intent(inout)

module ferry_mpi
    use ferry
    implicit none

    enum, bind(C)
        enumerator :: FERRY_HALO_AUTO = 0, FERRY_HALO_PINNED, FERRY_HALO_SHARED, FERRY_HALO_DEVICE
    end enum

    type, bind(C) :: ferry_halo
        type(c_ptr) :: handle = c_null_ptr
    end type

    interface
        !> interior has 1 to 3 elements, and depth has as many, or one for all. neighbours has two
        !> ranks for each of them. elem_sizes has the bytes of each field's elements.
        type(ferry_halo) function ferry_halo_create(queue, comm, interior, depth, elem_sizes, &
                neighbours, corners, route) bind(C, name="ferry_fortran_halo_create")
            import
            type(ferry_queue), value :: queue
            INPUT :: comm, interior, depth, elem_sizes
            INPUT, optional :: neighbours, corners, route
        end function

        !> Each array holds the interior in its middle, with the halo around it. It may be a
        !> section. A fourth dimension counts fields.
        integer(c_int) function ferry_halo_begin(queue, halo, a, b, c, d, e, f, g, h) &
                bind(C, name="ferry_fortran_halo_begin")
            import
            type(ferry_queue), value :: queue
            type(ferry_halo), value :: halo
            OUTPUT :: a
            OUTPUT, optional :: b, c, d, e, f, g, h
        end function

        integer(c_int) function ferry_halo_end(queue, halo) bind(C, name="ferry_fortran_halo_end")
            import
            type(ferry_queue), value :: queue
            type(ferry_halo), value :: halo
        end function

        integer(c_int) function ferry_halo_exchange(queue, halo, a, b, c, d, e, f, g, h) &
                bind(C, name="ferry_fortran_halo_exchange")
            import
            type(ferry_queue), value :: queue
            type(ferry_halo), value :: halo
            OUTPUT :: a
            OUTPUT, optional :: b, c, d, e, f, g, h
        end function

        integer(c_int) function ferry_halo_get_route(halo) bind(C)
            import
            type(ferry_halo), value :: halo
        end function

        integer(c_int) function ferry_halo_destroy(queue, halo) bind(C)
            import
            type(ferry_queue), value :: queue
            type(ferry_halo), value :: halo
        end function

        !> Without in, it works in place.
        integer(c_int) function ferry_mpi_allreduce(queue, comm, out, in, op) &
                bind(C, name="ferry_fortran_mpi_allreduce")
            import
            type(ferry_queue), value :: queue
            INPUT :: comm
            OUTPUT :: out
            INPUT, optional :: in
            integer(c_int), value :: op
        end function

        !> Without in, it works in place.
        integer(c_int) function ferry_mpi_scan_exclusive(queue, comm, out, in, op) &
                bind(C, name="ferry_fortran_mpi_scan_exclusive")
            import
            type(ferry_queue), value :: queue
            INPUT :: comm
            OUTPUT :: out
            INPUT, optional :: in
            integer(c_int), value :: op
        end function

        !> Without in, it works in place.
        integer(c_int) function ferry_mpi_allreduce_exact(queue, comm, out, in) &
                bind(C, name="ferry_fortran_mpi_allreduce_exact")
            import
            type(ferry_queue), value :: queue
            INPUT :: comm
            OUTPUT :: out
            INPUT, optional :: in
        end function

        integer(c_int) function ferry_mpi_sum_exact(queue, comm, out, in) &
                bind(C, name="ferry_fortran_mpi_sum_exact")
            import
            type(ferry_queue), value :: queue
            INPUT :: comm, in
            OUTPUT :: out
        end function

        integer(c_int) function ferry_mpi_dot_exact(queue, comm, out, x, y) &
                bind(C, name="ferry_fortran_mpi_dot_exact")
            import
            type(ferry_queue), value :: queue
            INPUT :: comm, x, y
            OUTPUT :: out
        end function

        !> The first size(ranks) rows of the inputs move. The outputs' length is the capacity.
        integer(c_int) function ferry_mpi_migrate(queue, comm, count, columns, ranks) &
                bind(C, name="ferry_fortran_mpi_migrate")
            import
            type(ferry_queue), value :: queue
            INPUT :: comm, ranks
            OUTPUT :: count
            type(ferry_column), contiguous, intent(in) :: columns(:)
        end function
    end interface

contains

    !> Without a name it gives the default kind of device.
    type(ferry_device) function ferry_mpi_device_find(comm, name) result(device)
        INPUT :: comm
        character(*), intent(in), optional :: name
        interface
            type(ferry_device) function c_mpi_device_find(comm, name) &
                    bind(C, name="ferry_fortran_mpi_device_find")
                import
                INPUT :: comm
                character(kind=c_char), intent(in), optional :: name(*)
            end function
        end interface

        if (present(name)) then
            device = c_mpi_device_find(comm, trim(name)//c_null_char)
        else
            device = c_mpi_device_find(comm)
        end if
    end function

end module
