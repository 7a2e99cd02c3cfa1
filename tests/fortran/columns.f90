! Moves of several arrays at once, and scatters that add.
module columns_tests
    use support
    implicit none
    private
    public :: test_columns

    integer, pointer :: id(:)
    real(real64), pointer :: flat(:), v(:, :)

contains

    subroutine test_columns()
        id => ints([3, 1, 2])
        flat => doubles([30, 31, 10, 11, 20, 21])
        v(1:2, 1:3) => flat
        call test_moves()
        call test_bad_columns()
        if (ferry_device_name(device) == "host") call test_ordinary()
        call test_scatter_add()
    end subroutine

    subroutine test_moves()
        type(ferry_column) :: both(2)
        logical(c_bool), pointer :: flags(:)
        integer, pointer :: two(:)
        integer(int64) :: kept

        both = [ferry_column_of(id, id), ferry_column_of(v, v)]
        call ok(ferry_sort_columns(queue, both, id))
        call expect_start(id, [1, 2, 3], "keys that are a column")
        call expect_start(flat, [10, 11, 20, 21, 30, 31], "the last dimension is sorted")
        call ok(ferry_sort_columns(queue, both(2:), id, descending=.true.))
        call expect_start(flat, [30, 31, 20, 21, 10, 11], "a descending sort")
        call ok(ferry_gather_columns(queue, both, longs([1, 0, 0]), used=longs([2])))
        call expect_start(flat, [20, 21, 30, 31, 10, 11], "a gather counts from 0")
        two => ints([0, 0])
        call ok(ferry_gather_columns(queue, [ferry_column_of(two, id)], ints([2, 0])))
        call expect_start(two, [3, 2], "a gather from a longer array")
        call ok(ferry_clone(queue, flags, logical([0, 1, 1] == 1, c_bool)))
        call ok(ferry_select_columns(queue, kept, both, flags))
        call expect(kept == 2, "the number selected")
        call expect_start(id, [1, 3], "the first column of a selection")
        call expect_start(flat, [30, 31, 10, 11], "the second")
        call ok(ferry_free(queue, flags))
        call ok(ferry_gather_columns(queue, both(1:0), id))
        call ok(ferry_sort_columns(queue, [ferry_column_of(v(:, 1:0), v(:, 1:0))], id(1:0)))
    end subroutine

    subroutine test_bad_columns()
        type(ferry_column) :: list(2)
        integer(int64) :: kept

        list(1) = ferry_column_of(id, id)
        call refused(ferry_sort_columns(queue, list, id), "columns(2) is not set")
        list(2) = ferry_column_of(flat(:3), id)
        call refused(ferry_sort_columns(queue, list, id), "columns(2) is not set")
        list(2) = ferry_column_of(v(1, :), v(1, :))
        call refused(ferry_sort_columns(queue, list, id), "columns(2) is not set")
        list(2) = ferry_column_of(flat(:3), v)
        call refused(ferry_sort_columns(queue, list, id), "columns(2) is not set")
        list(2) = ferry_column_of(flat, flat)
        call refused(ferry_sort_columns(queue, list, id), "out of columns(2) has 6 elements")
        list(2) = ferry_column_of(flat(:3), flat)
        call refused(ferry_sort_columns(queue, list, id), "give it 3, like keys")
        call refused(ferry_gather_columns(queue, list, id), "give it 3, like that of columns(1)")
        call refused(ferry_select_columns(queue, kept, list(:1), id), "make it logical(c_bool)")
    end subroutine

    ! Only the host can reach such arrays.
    subroutine test_ordinary()
        integer, target :: host(3)
        type(ferry_graph) :: graph
        integer, pointer :: keys(:)

        host = [1, 2, 3]
        keys => ints([9, 7, 8])
        call ok(ferry_sort_columns(queue, [ferry_column_of(host, host)], keys))
        call expect(all(host == [2, 3, 1]), "the call waits for an ordinary column")
        call ok(ferry_graph_begin(queue))
        call refused(ferry_sort_columns(queue, [ferry_column_of(host, host)], keys), "is ordinary")
        graph = ferry_graph_end(queue)
        call ferry_graph_destroy(graph)
    end subroutine

    subroutine test_scatter_add()
        real(real64), pointer :: sums(:)
        integer, pointer :: counts(:)

        sums => doubles([100, 200])
        counts => ints([0, 0])
        call ok(ferry_scatter_add(queue, sums, doubles([1, 2, 4, 8]), ints([1, 0, 1, -1])))
        call expect_start(sums, [102, 205], "indices count from 0, and may repeat")
        call ok(ferry_scatter_add(queue, counts, ints([1, 2, 4]), longs([1, 1, 0]), longs([2])))
        call expect_start(counts, [0, 3], "a sum of those used")
        call refused(ferry_scatter_add(queue, sums, id, id), "out is real(8), but in is integer(4)")
        call refused(ferry_scatter_add(queue, sums, flat, id), "in has 6 elements, but indices")
        call refused(ferry_scatter_add(queue, sums, [1_int16], id), "of 4 or 8 bytes")
        call ok(ferry_scatter_add(queue, sums, flat(:1), ints([2])))
        call failed(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "ferry_scatter_add")
    end subroutine

end module
