! Arguments that a call must refuse, with a message that says what is wrong.
module refusals_tests
    use support
    implicit none
    private
    public :: test_refusals

contains

    subroutine pass_assumed_size(x, host)
        integer, pointer, intent(in) :: x(:)
        integer, intent(in) :: host(*)
        call refused(ferry_copy(queue, x, host), "src has an assumed size")
    end subroutine

    subroutine test_refusals()
        integer, pointer :: x(:), grid(:, :), none(:)
        integer(int64), pointer :: wide(:)
        integer :: host(6), tall(3, 2), flat(2, 3), cube(4, 4, 4), small(2, 2, 2), total
        integer(int64) :: kept
        logical :: flags(6)

        host = 0
        tall = 0
        cube = 0
        flags = .true.
        nullify (none)
        x => ints([6, 5, 4, 3, 2, 1])
        wide => longs([0, 0, 0, 0, 0, 0])
        grid(1:3, 1:2) => x

        call refused(ferry_sort(queue, x(1:5:2), x(1:3)), "ferry_sort: out is not contiguous")
        call refused(ferry_reduce(queue, total, grid(1, :), FERRY_SUM), "in is not contiguous")
        call refused(ferry_copy(queue, x, host(6:1:-1)), "src is not contiguous")
        call refused(ferry_fill(queue, grid(1:2, :), 0), "dst is not contiguous")
        call refused(ferry_pin(host(::2)), "array is not contiguous")
        call refused(ferry_copy_box(queue, x, host(6:1:-1)), "src steps by -4 bytes")
        call refused(ferry_copy_box(queue, small, cube(::3, ::3, ::3)), "more than two dimensions")
        call pass_assumed_size(x, host)

        call refused(ferry_copy(queue, x, host(:5)), "dst has 6 elements, but src has 5")
        call refused(ferry_copy(queue, flat, tall), "give them one shape")
        call refused(ferry_copy_transposed(queue, tall, grid), "make it 2 x 3")
        call refused(ferry_reduce(queue, host, x, FERRY_SUM), "out has 6 elements; give it 1")
        call refused(ferry_merge(queue, x, x(:2), x(3:5)), "out has 6 elements; give it 5")
        call refused(ferry_segmented_reduce(queue, x, x, wide, FERRY_SUM), "one fewer than offsets")
        call refused(ferry_bin(queue, wide(1:0), wide, x), "offsets has 0 elements")

        call refused(ferry_sort(queue, wide, x), "out is integer(8), but in is integer(4)")
        call refused(ferry_fill(queue, x, 1.0), "value is real(4), but dst is integer(4)")
        call refused(ferry_argmin(queue, total, in=x), "integer(4); make it integer(int64)")
        call refused(ferry_select(queue, x, kept, x, flags), "make it logical(c_bool)")
        call refused(ferry_sum_exact(queue, total, x), "in is integer(4); make it real")
        call refused(ferry_sort(queue, x, x, descending=1), "make it logical")
        call refused(ferry_sort(queue, x, x, bits=[-1, 8]), "bits is [-1, 8]")
        call refused(ferry_fill(queue, x, x(1)), "value is device or freed memory")

        call refused(ferry_sort(ferry_queue(), x, x), "queue is NULL")
        call refused(ferry_alloc(queue, none, -1), "shape(1) is -1")
        call refused(ferry_alloc(queue, none, [2, 2]), "shape has 2 elements; give it 1")
        call refused(ferry_alloc(queue, none), "shape is absent")
        call refused(ferry_alloc(queue, none, 2, huge(kept)), "the upper bound overflows")
        call refused(ferry_sort(queue, none, x), "out is not allocated or associated")
        call expect_start(x, [6, 5, 4, 3, 2, 1], "nothing was written")
    end subroutine

end module
