! Pointers with bounds, copies of arrays and sections, and the lifetime of temporaries.
module arrays_tests
    use support
    implicit none
    private
    public :: test_arrays

    type, bind(C) :: point
        real(c_float) :: x, y, z
    end type

contains

    subroutine test_arrays()
        call test_bounds()
        call test_sections()
        call test_temporaries()
        call test_other_types()
    end subroutine

    subroutine test_bounds()
        real(real64), pointer :: field(:, :, :), scalar
        integer(int8), pointer :: empty(:)
        type(ferry_pointer_properties) :: properties

        call ok(ferry_alloc(queue, field, [4, 3, 2], lower=[0_int64, -1_int64, 5_int64]))
        call expect(all(lbound(field) == [0, -1, 5] .and. ubound(field) == [3, 1, 6]), "bounds")
        call ok(ferry_pointer_get_properties(field(:, :, 6), properties))
        call expect(properties%kind == FERRY_MEMORY_DEVICE .and. properties%bytes == 192, "block")
        call ok(ferry_alloc_pinned(queue, scalar))
        call ok(ferry_fill(queue, field, 2.0_real64))
        call ok(ferry_reduce(queue, scalar, field(:, 0:, 6), FERRY_SUM))
        call ok(ferry_queue_wait(queue))
        call expect(abs(scalar - 16) <= 0, "a sum of whole columns")
        call ok(ferry_free(queue, field))
        call ok(ferry_free(queue, scalar))
        call expect(.not. (associated(field) .or. associated(scalar)), "a free nullifies")
        call ok(ferry_free(queue, field))

        call ok(ferry_alloc(queue, empty, 0))
        call expect(size(empty) == 0, "an empty array")
        call ok(ferry_sort(queue, empty, empty))
        call ok(ferry_free(queue, empty))
    end subroutine

    subroutine test_sections()
        integer :: host(5, 4, 3), back(5, 4, 3), face(12), turned(2, 3), i
        integer, pointer :: cube(:, :, :)

        host = reshape([(i, i=1, 60)], shape(host))
        call ok(ferry_clone(queue, cube, host))
        call ok(ferry_copy_box(queue, face, cube(4, :, :)))
        call expect(all(face == [host(4, :, :)]), "a packed face")
        call ok(ferry_copy_transposed(queue, turned, cube(2:4, 2:3, 2)))
        call expect(all(turned == transpose(host(2:4, 2:3, 2))), "a transposed block")

        call ok(ferry_copy_box(queue, cube(1:2, 2:4, 1:2), host(4:5, 1:3, 2:3)))
        call ok(ferry_fill_box(queue, cube(1:5:2, :, 3), -1))
        call ok(ferry_copy(queue, back, cube))
        host(1:2, 2:4, 1:2) = host(4:5, 1:3, 2:3)
        host(1:5:2, :, 3) = -1
        call expect(all(back == host), "boxes, and what lies round them")
        call ok(ferry_free(queue, cube))
    end subroutine

    ! Holds the queue for longer than a temporary lives.
    integer(c_int) function linger(unused) bind(C) result(status)
        type(c_ptr), value :: unused
        interface
            integer(c_int) function usleep(microseconds) bind(C)
                import
                integer(c_int), value :: microseconds
            end function
        end interface
        status = usleep(merge(0, 20000, c_associated(unused)))
    end function

    subroutine send_temporary(x, base)
        integer, pointer, intent(in) :: x(:)
        integer, intent(in) :: base(:)
        call ok(ferry_enqueue(queue, c_funloc(linger), c_null_ptr, 0_c_size_t))
        call ok(ferry_copy(queue, x, base([3, 1, 2]) + 1))
    end subroutine

    subroutine test_temporaries()
        integer, pointer :: x(:), y(:)
        integer, target :: own(3)
        integer :: status
        type(ferry_pointer_properties) :: properties

        x => ints([0, 0, 0])
        y => ints([0, 0, 0])
        call send_temporary(x, [10, 20, 30])
        call send_temporary(y, [70, 80, 90])
        call expect_start(x, [31, 11, 21], "a copy of an expression")

        own = 0
        status = ferry_pin(own)
        ! A GPU that OpenMP alone serves cannot pin, which the C tests look at.
        if (status == FERRY_ERR_LIMIT) return
        call ok(status)
        call ok(ferry_pointer_get_properties(own, properties))
        call expect(properties%kind == FERRY_MEMORY_PINNED, "a pinned array")
        call ok(ferry_copy(queue, own, y))
        call ok(ferry_unpin(queue, own))
        call expect(all(own == [91, 71, 81]), "a copy to a pinned array")
    end subroutine

    subroutine test_other_types()
        type(point), pointer :: points(:)
        type(point) :: back(2)
        complex(real64), pointer :: waves(:)
        complex(real64) :: wave

        call c_f_pointer(ferry_alloc_raw(queue, 2_c_size_t, c_sizeof(back(1))), points, [2])
        call ok(ferry_fill(queue, points, point(1, 2, 3)))
        call ok(ferry_copy(queue, back, points))
        call expect(all(nint([back%x, back%z]) == [1, 1, 3, 3]), "a derived type")
        call ok(ferry_free_raw(queue, c_loc(points)))

        call ok(ferry_clone(queue, waves, [(1.0_real64, 2.0_real64), (3.0_real64, 4.0_real64)], 0))
        call ok(ferry_copy(queue, wave, waves(1)))
        call expect(nint(aimag(wave)) == 4, "an element of a complex array")
        call ok(ferry_free(queue, waves))
    end subroutine

end module
