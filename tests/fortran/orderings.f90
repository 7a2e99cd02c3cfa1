! Sorts, merges, compaction and moves by index.
module orderings_tests
    use support
    implicit none
    private
    public :: test_orderings

    integer, pointer :: x(:), out(:)
    integer(int64), pointer :: sizes(:)
    real(real64), pointer :: values(:), moved(:)

contains

    subroutine test_orderings()
        x => ints([5, 2, 2, 8, 1])
        out => ints([0, 0, 0, 0, 0])
        sizes => longs([0, 0, 0, 0, 0])
        values => doubles([10, 20, 30, 40, 50])
        moved => doubles([0, 0, 0, 0, 0])
        call test_sorts()
        call test_compaction()
        call test_indexed()
    end subroutine

    subroutine test_sorts()
        call ok(ferry_sort(queue, out, x, descending=.true.))
        call expect_start(out, [8, 5, 2, 2, 1], "a descending sort")
        call ok(ferry_sort(queue, out, x, bits=[0, 1]))
        call expect_start(out, [2, 2, 8, 5, 1], "a sort by one bit")
        call ok(ferry_sort_pairs(queue, out, moved, x, values))
        call expect_start(moved, [50, 20, 30, 10, 40], "a sort of pairs")
        call ok(ferry_argsort(queue, sizes, x))
        call expect_start(sizes, [4, 1, 2, 0, 3], "argsort counts from 0")
        call ok(ferry_segmented_sort(queue, out, x, longs([0, 3, 5])))
        call expect_start(out, [2, 2, 5, 1, 8], "a sort of segments")
        call ok(ferry_segmented_sort_pairs(queue, out, moved, x, values, longs([0, 3, 5]), .true.))
        call expect_start(moved, [10, 20, 30, 40, 50], "a descending sort of segments of pairs")
        call ok(ferry_merge(queue, out, x(2:4), ints([1, 3])))
        call expect_start(out, [1, 2, 2, 3, 8], "a merge")
        call ok(ferry_merge_pairs(queue, out, moved, x(2:4), values(:3), ints([1, 3]), values(4:)))
        call expect_start(moved, [40, 10, 20, 50, 30], "a merge of pairs")
    end subroutine

    subroutine test_compaction()
        logical(c_bool), pointer :: flags(:)
        integer(int64) :: kept

        call ok(ferry_clone(queue, flags, logical([0, 1, 0, 1, 0] == 1, c_bool)))
        call ok(ferry_select(queue, out, kept, x, flags))
        call expect(kept == 2, "the number selected")
        call expect_start(out, [2, 8], "a selection")
        call ok(ferry_partition(queue, out, kept, x, flags))
        call expect_start(out, [2, 8, 5, 2, 1], "a partition")
        call ok(ferry_free(queue, flags))
        call ok(ferry_unique(queue, out, kept, x))
        call expect(kept == 4, "the number of runs")
        call expect_start(out, [5, 2, 8, 1], "unique elements")
        call ok(ferry_run_length_encode(queue, out, sizes, kept, x))
        call expect_start(sizes, [1, 2, 1, 1], "the lengths of runs")
    end subroutine

    subroutine test_indexed()
        integer(int64), pointer :: offsets(:)

        call ok(ferry_iota(queue, out, 4, -1))
        call expect_start(out, [4, 3, 2, 1, 0], "a progression")
        call ok(ferry_gather(queue, moved(:2), values, out(:2)))
        call expect_start(moved, [50, 40], "a gather counts from 0")
        call ok(ferry_scatter(queue, moved, values(:2), longs([2, 0])))
        call expect_start(moved, [20, 40, 10], "a scatter counts from 0")
        call ok(ferry_adjacent_difference(queue, out, x))
        call expect_start(out, [5, -3, 0, 6, -7], "differences")
        call ok(ferry_lower_bound(queue, sizes(:2), x(2:4), ints([2, 9])))
        call expect_start(sizes, [0, 3], "lower bounds")
        call ok(ferry_upper_bound(queue, sizes(:2), x(2:4), ints([2, 9]), sorted_used=longs([2])))
        call expect_start(sizes, [2, 2], "upper bounds")

        offsets => longs([0, 0, 0, 0])
        call ok(ferry_bin(queue, offsets, sizes, x))
        call expect_start(offsets, [0, 0, 1, 3], "the offsets of bins")
        call expect_start(sizes, [4, 1, 2, 0, 3], "the members of bins")
    end subroutine

end module
