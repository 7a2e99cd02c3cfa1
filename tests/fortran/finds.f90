! The largest elements, the nth, finds and counts.
module finds_tests
    use support
    implicit none
    private
    public :: test_finds

contains

    subroutine test_finds()
        integer, parameter :: comparisons(6) = [FERRY_IS_LESS, FERRY_IS_EQUAL, FERRY_IS_AT_MOST, &
                                                FERRY_IS_GREATER, FERRY_IS_UNEQUAL, &
                                                FERRY_IS_AT_LEAST]
        integer, pointer :: x(:), top(:)
        integer(int64), pointer :: indices(:)
        integer(int64) :: at, counts(6)
        real(real64) :: median
        integer :: value, i

        x => ints([5, 2, 8, 2, 1, 8, 9])
        top => ints([0, 0, 0])
        indices => longs([0, 0, 0])

        call ok(ferry_top_k(queue, top, indices, x))
        call expect_start(top, [9, 8, 8], "the largest")
        call expect_start(indices, [6, 2, 5], "their indices count from 0")
        call ok(ferry_top_k(queue, top, in=x, smallest=.true.))
        call expect_start(top, [1, 2, 2], "the smallest")
        call ok(ferry_nth_element(queue, value, at, x, 0))
        call expect(value == 1 .and. at == 4, "positions count from 0")
        call ok(ferry_nth_element(queue, median, in=doubles([7, 3, 4]), position=1))
        call expect(abs(median - 4) <= 0, "a median")

        call ok(ferry_find_first(queue, at, x, FERRY_IS_GREATER, 5))
        call expect(at == 2, "a find counts from 0")
        call ok(ferry_find_first(queue, at, x, FERRY_IS_EQUAL, 3))
        call expect(at == size(x), "nothing is found")
        call ok(ferry_count_if(queue, at, doubles([1, 2, 3]), FERRY_IS_GREATER, 1.5, longs([2])))
        call expect(at == 1, "a count of those used")
        do i = 1, size(comparisons)
            call ok(ferry_count_if(queue, counts(i), x, comparisons(i), 2))
        end do
        call expect(all(counts == [1, 2, 3, 4, 5, 6]), "each comparison")

        call failed(ferry_top_k(queue, top, indices, x(:2)), FERRY_ERR_BOUNDS, "ferry_top_k")
        call failed(ferry_nth_element(queue, value, at, x, 7), FERRY_ERR_BOUNDS, "position")
        call refused(ferry_top_k(queue, top, indices(:2), x), "indices has 2 elements")
        call refused(ferry_top_k(queue, indices, in=x), "values is integer(8), but in is")
        call refused(ferry_nth_element(queue, value, at, x, -1), "position is -1")
        call refused(ferry_nth_element(queue, median, at, x, 0), "value is real(8), but in is")
        call refused(ferry_count_if(queue, value, x, FERRY_IS_LESS, 1), "make it integer(int64)")
        call refused(ferry_find_first(queue, at, x, 0, 1), "comparison")
        call refused(ferry_find_first(queue, at, x, FERRY_IS_LESS, 1.5), "value")
    end subroutine

end module
