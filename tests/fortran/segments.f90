! Segments that are given by 32-bit offsets, or by a length.
module segments_tests
    use support
    implicit none
    private
    public :: test_segments

contains

    subroutine test_segments()
        integer, pointer :: x(:), out(:), offsets(:)
        real(real64), pointer :: values(:)

        x => ints([6, 5, 4, 3, 2, 1])
        out => ints([0, 0, 0, 0, 0, 0])
        offsets => ints([0, 2, 2, 6])
        values => doubles([1, 2, 3, 4, 5, 6])

        call ok(ferry_segmented_reduce(queue, out(:3), x, offsets, FERRY_SUM))
        call expect_start(out, [11, 0, 10], "totals by 32-bit offsets")
        call ok(ferry_segmented_sort(queue, out, x, offsets))
        call expect_start(out, [5, 6, 1, 2, 3, 4], "a sort by 32-bit offsets")

        call ok(ferry_segmented_reduce(queue, out(:2), x, op=FERRY_SUM, length=3))
        call expect_start(out, [15, 6], "totals by a length")
        call ok(ferry_segmented_scan_inclusive(queue, out, x, op=FERRY_SUM, length=2))
        call expect_start(out, [6, 11, 4, 7, 2, 3], "an inclusive scan by a length")
        call ok(ferry_segmented_scan_exclusive(queue, out, x, op=FERRY_SUM, length=3_int64))
        call expect_start(out, [0, 6, 11, 0, 3, 5], "an exclusive scan by a length")
        call ok(ferry_segmented_sort(queue, out, x, length=3))
        call expect_start(out, [4, 5, 6, 1, 2, 3], "a sort by a length")
        call ok(ferry_segmented_sort_pairs(queue, out, values, x, values, length=2))
        call expect_start(values, [2, 1, 4, 3, 6, 5], "a sort of pairs by a length")

        call refused(ferry_segmented_sort(queue, out, x), "offsets and length are both absent")
        call refused(ferry_segmented_sort(queue, out, x, offsets, length=2), "both present")
        call refused(ferry_segmented_sort(queue, out, x, length=0), "length is 0; make it 1 or")
        call refused(ferry_segmented_sort(queue, out, x, length=4), "a multiple of length")
        call refused(ferry_segmented_sort(queue, out, x, values), "offsets is real(8)")
        call refused(ferry_segmented_sort(queue, out, x, offsets(1:0)), "offsets has 0 elements")
        call refused(ferry_segmented_reduce(queue, out, x, op=FERRY_SUM, length=3), "give it 2")
        call refused(ferry_bin(queue, offsets, longs([0]), x(:1)), "make it integer(int64)")
    end subroutine

end module
