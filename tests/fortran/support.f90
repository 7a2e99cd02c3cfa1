! Assertions, and device arrays that are made and read back in one expression.
module support
    use, intrinsic :: iso_c_binding
    use, intrinsic :: iso_fortran_env, only: int8, int16, int32, int64, real32, real64
    use ferry
    implicit none

    type(ferry_device) :: device
    type(ferry_queue) :: queue
    integer :: checks = 0

    type(c_ptr), private :: made(256)
    integer, private :: made_count = 0

contains

    subroutine expect(holds, what)
        logical, intent(in) :: holds
        character(*), intent(in) :: what
        if (.not. holds) error stop "Failed: "//what
        checks = checks + 1
    end subroutine

    subroutine ok(status)
        integer, intent(in) :: status
        if (status /= FERRY_OK) error stop "Failed: "//ferry_last_error()
    end subroutine

    subroutine refused(status, words)
        integer, intent(in) :: status
        character(*), intent(in) :: words
        call failed(status, FERRY_ERR_ARGUMENT, words)
    end subroutine

    subroutine failed(status, expected, words)
        integer, intent(in) :: status, expected
        character(*), intent(in) :: words
        character(:), allocatable :: message
        message = ferry_last_error()
        call expect(status == expected .and. index(message, words) > 0, &
                    "'"//words//"' is not in "//ferry_status_name(status)//": "//message)
    end subroutine

    subroutine keep(address)
        type(c_ptr), intent(in) :: address
        made_count = made_count + 1
        made(made_count) = address
    end subroutine

    subroutine free_arrays()
        do while (made_count > 0)
            call ok(ferry_free_raw(queue, made(made_count)))
            made_count = made_count - 1
        end do
    end subroutine

    function ints(values) result(array)
        integer, intent(in) :: values(:)
        integer(int32), pointer :: array(:)
        call ok(ferry_clone(queue, array, values))
        call keep(c_loc(array))
    end function

    function longs(values) result(array)
        integer, intent(in) :: values(:)
        integer(int64), pointer :: array(:)
        call ok(ferry_clone(queue, array, int(values, int64)))
        call keep(c_loc(array))
    end function

    function doubles(values) result(array)
        integer, intent(in) :: values(:)
        real(real64), pointer :: array(:)
        call ok(ferry_clone(queue, array, real(values, real64)))
        call keep(c_loc(array))
    end function

    ! The first elements of a device array must be these.
    subroutine expect_start(array, values, what)
        class(*), target, intent(in) :: array(:)
        integer, intent(in) :: values(:)
        character(*), intent(in) :: what
        integer(int32) :: narrow(size(values))
        integer(int64) :: wide(size(values))
        real(real64) :: reals(size(values))

        select type (array)
        type is (integer(int32))
            call ok(ferry_copy(queue, narrow, array(:size(values))))
            call expect(all(narrow == values), what)
        type is (integer(int64))
            call ok(ferry_copy(queue, wide, array(:size(values))))
            call expect(all(wide == values), what)
        type is (real(real64))
            call ok(ferry_copy(queue, reals, array(:size(values))))
            call expect(all(abs(reals - values) <= 0), what)
        class default
            error stop "Failed: a type that the tests cannot read"
        end select
    end subroutine

end module
