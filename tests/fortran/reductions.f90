! Reductions, scans and histograms.
module reductions_tests
    use support
    implicit none
    private
    public :: test_reductions

contains

    subroutine test_reductions()
        call test_reduce()
        call test_narrow_types()
        call test_exact()
        call test_scans()
    end subroutine

    subroutine test_reduce()
        integer, pointer :: x(:)
        integer(int64), pointer :: counts(:)
        integer(int64) :: total, position
        integer :: extreme

        x => ints([4, -2, 9, 9, 1])
        call ok(ferry_reduce(queue, total, x, FERRY_SUM, initial=2_int64**40))
        call expect(total == 2_int64**40 + 21, "a wider sum with an initial value")
        call ok(ferry_reduce(queue, extreme, x, FERRY_MAX, used=longs([2])))
        call expect(extreme == 4, "a count on the device")
        call ok(ferry_argmax(queue, position, extreme, x))
        call expect(position == 2 .and. extreme == 9, "argmax counts from 0")
        call ok(ferry_argmin(queue, position, in=x))
        call expect(position == 1, "argmin without a value")

        counts => longs([7, 7])
        call ok(ferry_histogram(queue, counts, x, 0, 10))
        call expect_start(counts, [2, 2], "a histogram")
        call ok(ferry_histogram_edges(queue, counts, x, ints([-5, 0, 100]), accumulate=.true.))
        call expect_start(counts, [3, 6], "a histogram with edges")
    end subroutine

    subroutine test_narrow_types()
        integer(int8), pointer :: bytes(:)
        integer(int16), pointer :: shorts(:)
        real(real32), pointer :: floats(:)
        integer :: total
        real(real64) :: real_total

        call ok(ferry_clone(queue, bytes, [100_int8, 100_int8, -1_int8]))
        call ok(ferry_reduce(queue, total, bytes, FERRY_SUM))
        call expect(total == 199, "integer(int8)")
        call ok(ferry_clone(queue, shorts, [-300_int16, 200_int16]))
        call ok(ferry_reduce(queue, total, shorts, FERRY_PRODUCT))
        call expect(total == -60000, "integer(int16)")
        call ok(ferry_clone(queue, floats, [0.5, 0.25]))
        call ok(ferry_reduce(queue, real_total, floats, FERRY_SUM, initial=0.25))
        call expect(abs(real_total - 1) <= 0, "real(real32)")
        call ok(ferry_dot_exact(queue, real_total, floats, floats))
        call expect(abs(real_total - 0.3125_real64) <= 0, "an exact dot product of real(real32)")
        call ok(ferry_free(queue, bytes))
        call ok(ferry_free(queue, shorts))
        call ok(ferry_free(queue, floats))
    end subroutine

    subroutine test_exact()
        real(real64), pointer :: x(:)
        real(real64) :: total
        real(real32) :: rounded
        type(ferry_exact) :: sum, other

        call ok(ferry_clone(queue, x, [1e100_real64, 1.0_real64, -1e100_real64]))
        call ok(ferry_sum_exact(queue, total, x))
        call expect(abs(total - 1) <= 0, "an exact sum")
        call ok(ferry_exact_accumulate(queue, sum, x))
        call ok(ferry_exact_accumulate_dot(queue, sum, x, doubles([1, 2, 1])))
        call ok(ferry_exact_add(other, 4.0_real64))
        call ok(ferry_exact_add_product(other, 2.0_real64, 4.0_real64))
        call ok(ferry_exact_merge(sum, other))
        call ok(ferry_exact_round(total, sum))
        call ok(ferry_exact_round(rounded, sum))
        call expect(abs(total - 15) <= 0 .and. abs(rounded - 15) <= 0, "an accumulator")
        call ok(ferry_free(queue, x))
    end subroutine

    subroutine test_scans()
        integer, pointer :: keys(:), firsts(:)
        integer(int64), pointer :: offsets(:)
        real(real64), pointer :: x(:), out(:)
        integer(int64) :: runs

        x => doubles([1, 2, 3, 4, 5])
        out => doubles([0, 0, 0, 0, 0])
        call ok(ferry_scan_inclusive(queue, out, x, FERRY_PRODUCT))
        call expect_start(out, [1, 2, 6, 24, 120], "an inclusive scan")
        call ok(ferry_scan_exclusive(queue, out, x, FERRY_SUM, initial=10))
        call expect_start(out, [10, 11, 13, 16, 20], "an exclusive scan")

        keys => ints([7, 7, 8, 8, 8])
        firsts => ints([0, 0, 0, 0, 0])
        call ok(ferry_scan_inclusive_by_key(queue, out, keys, x, FERRY_SUM))
        call expect_start(out, [1, 3, 3, 7, 12], "an inclusive scan by key")
        call ok(ferry_scan_exclusive_by_key(queue, out, keys, x, FERRY_SUM))
        call expect_start(out, [0, 1, 0, 3, 7], "an exclusive scan by key")
        call ok(ferry_reduce_by_key(queue, firsts, out, runs, keys, x, FERRY_SUM))
        call expect(runs == 2, "the number of runs")
        call expect_start(firsts, [7, 8], "the keys of the runs")
        call expect_start(out, [3, 12], "the totals of the runs")

        offsets => longs([0, 3, 3, 5])
        call ok(ferry_segmented_reduce(queue, out(:3), x, offsets, FERRY_SUM))
        call expect_start(out, [6, 0, 9], "the totals of segments")
        call ok(ferry_segmented_scan_inclusive(queue, out, x, offsets, FERRY_SUM))
        call expect_start(out, [1, 3, 6, 4, 9], "an inclusive scan of segments")
        call ok(ferry_segmented_scan_exclusive(queue, out, x, offsets, FERRY_SUM))
        call expect_start(out, [0, 1, 3, 0, 4], "an exclusive scan of segments")
    end subroutine

end module
