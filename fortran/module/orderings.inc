! Sorts, merges, compaction and moves by index. The C headers say what each does and how it fails.
! All indices, offsets and positions count from 0.

interface
    !> bits is [begin, end].
    integer(c_int) function ferry_sort(queue, out, in, descending, bits, used) &
            bind(C, name="ferry_fortran_sort")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in
        INPUT, optional :: descending, bits, used
    end function

    integer(c_int) function ferry_sort_pairs(queue, keys_out, values_out, keys_in, values_in, &
            descending, bits, used) bind(C, name="ferry_fortran_sort_pairs")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: keys_out, values_out
        INPUT :: keys_in, values_in
        INPUT, optional :: descending, bits, used
    end function

    integer(c_int) function ferry_argsort(queue, indices, keys, descending, bits, used) &
            bind(C, name="ferry_fortran_argsort")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: indices
        INPUT :: keys
        INPUT, optional :: descending, bits, used
    end function

    !> These two take either offsets, or the length of every segment.
    integer(c_int) function ferry_segmented_sort(queue, out, in, offsets, descending, length) &
            bind(C, name="ferry_fortran_segmented_sort")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in
        INPUT, optional :: offsets, descending, length
    end function

    integer(c_int) function ferry_segmented_sort_pairs(queue, keys_out, values_out, keys_in, &
            values_in, offsets, descending, length) &
            bind(C, name="ferry_fortran_segmented_sort_pairs")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: keys_out, values_out
        INPUT :: keys_in, values_in
        INPUT, optional :: offsets, descending, length
    end function

    integer(c_int) function ferry_merge(queue, out, a, b) bind(C, name="ferry_fortran_merge")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: a, b
    end function

    integer(c_int) function ferry_merge_pairs(queue, keys_out, values_out, a_keys, a_values, &
            b_keys, b_values) bind(C, name="ferry_fortran_merge_pairs")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: keys_out, values_out
        INPUT :: a_keys, a_values, b_keys, b_values
    end function

    !> flags are logical(c_bool) or integer(int8).
    integer(c_int) function ferry_select(queue, out, count, in, flags, used) &
            bind(C, name="ferry_fortran_select")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out, count
        INPUT :: in, flags
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_partition(queue, out, count, in, flags, used) &
            bind(C, name="ferry_fortran_partition")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out, count
        INPUT :: in, flags
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_unique(queue, out, count, in, used) &
            bind(C, name="ferry_fortran_unique")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out, count
        INPUT :: in
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_run_length_encode(queue, values, lengths, count, in, used) &
            bind(C, name="ferry_fortran_run_length_encode")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: values, lengths, count
        INPUT :: in
        INPUT, optional :: used
    end function

    !> There are size(offsets) - 1 bins, which count from 0.
    integer(c_int) function ferry_bin(queue, offsets, members, bin_of, used) &
            bind(C, name="ferry_fortran_bin")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: offsets, members
        INPUT :: bin_of
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_iota(queue, out, first, step) bind(C, name="ferry_fortran_iota")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: first, step
    end function

    integer(c_int) function ferry_adjacent_difference(queue, out, in, used) &
            bind(C, name="ferry_fortran_adjacent_difference")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_gather(queue, out, in, indices, used) &
            bind(C, name="ferry_fortran_gather")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in, indices
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_scatter(queue, out, in, indices, used) &
            bind(C, name="ferry_fortran_scatter")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in, indices
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_scatter_add(queue, out, in, indices, used) &
            bind(C, name="ferry_fortran_scatter_add")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in, indices
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_lower_bound(queue, positions, sorted, values, used, sorted_used) &
            bind(C, name="ferry_fortran_lower_bound")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: positions
        INPUT :: sorted, values
        INPUT, optional :: used, sorted_used
    end function

    integer(c_int) function ferry_upper_bound(queue, positions, sorted, values, used, sorted_used) &
            bind(C, name="ferry_fortran_upper_bound")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: positions
        INPUT :: sorted, values
        INPUT, optional :: used, sorted_used
    end function
end interface
