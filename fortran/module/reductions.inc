! Reductions, scans and histograms. The C headers say what each does and how it fails.

interface
    integer(c_int) function ferry_reduce(queue, out, in, op, initial, used) &
            bind(C, name="ferry_fortran_reduce")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in
        integer(c_int), value :: op
        INPUT, optional :: initial, used
    end function

    !> index counts from 0.
    integer(c_int) function ferry_argmin(queue, index, value, in) &
            bind(C, name="ferry_fortran_argmin")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: index
        OUTPUT, optional :: value
        INPUT :: in
    end function

    !> index counts from 0.
    integer(c_int) function ferry_argmax(queue, index, value, in) &
            bind(C, name="ferry_fortran_argmax")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: index
        OUTPUT, optional :: value
        INPUT :: in
    end function

    integer(c_int) function ferry_sum_exact(queue, out, in, used) &
            bind(C, name="ferry_fortran_sum_exact")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_dot_exact(queue, out, x, y, used) &
            bind(C, name="ferry_fortran_dot_exact")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: x, y
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_exact_accumulate(queue, sum, in, used) &
            bind(C, name="ferry_fortran_exact_accumulate")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: sum
        INPUT :: in
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_exact_accumulate_dot(queue, sum, x, y, used) &
            bind(C, name="ferry_fortran_exact_accumulate_dot")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: sum
        INPUT :: x, y
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_scan_inclusive(queue, out, in, op, initial, used) &
            bind(C, name="ferry_fortran_scan_inclusive")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in
        integer(c_int), value :: op
        INPUT, optional :: initial, used
    end function

    integer(c_int) function ferry_scan_exclusive(queue, out, in, op, initial, used) &
            bind(C, name="ferry_fortran_scan_exclusive")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in
        integer(c_int), value :: op
        INPUT, optional :: initial, used
    end function

    integer(c_int) function ferry_scan_inclusive_by_key(queue, out, keys, in, op, initial, used) &
            bind(C, name="ferry_fortran_scan_inclusive_by_key")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: keys, in
        integer(c_int), value :: op
        INPUT, optional :: initial, used
    end function

    integer(c_int) function ferry_scan_exclusive_by_key(queue, out, keys, in, op, initial, used) &
            bind(C, name="ferry_fortran_scan_exclusive_by_key")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: keys, in
        integer(c_int), value :: op
        INPUT, optional :: initial, used
    end function

    integer(c_int) function ferry_reduce_by_key(queue, keys_out, out, count, keys, in, op, &
            initial, used) bind(C, name="ferry_fortran_reduce_by_key")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: keys_out, out, count
        INPUT :: keys, in
        integer(c_int), value :: op
        INPUT, optional :: initial, used
    end function

    !> These three take either offsets, which count from 0, or the length of every segment. used is
    !> the number of segments.
    integer(c_int) function ferry_segmented_reduce(queue, out, in, offsets, op, initial, used, &
            length) bind(C, name="ferry_fortran_segmented_reduce")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in
        integer(c_int), value :: op
        INPUT, optional :: offsets, initial, used, length
    end function

    integer(c_int) function ferry_segmented_scan_inclusive(queue, out, in, offsets, op, initial, &
            used, length) bind(C, name="ferry_fortran_segmented_scan_inclusive")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in
        integer(c_int), value :: op
        INPUT, optional :: offsets, initial, used, length
    end function

    integer(c_int) function ferry_segmented_scan_exclusive(queue, out, in, offsets, op, initial, &
            used, length) bind(C, name="ferry_fortran_segmented_scan_exclusive")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in
        integer(c_int), value :: op
        INPUT, optional :: offsets, initial, used, length
    end function

    !> There is a bin for each element of counts.
    integer(c_int) function ferry_histogram(queue, counts, in, lo, hi, accumulate, used) &
            bind(C, name="ferry_fortran_histogram")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: counts
        INPUT :: in, lo, hi
        INPUT, optional :: accumulate, used
    end function

    integer(c_int) function ferry_histogram_edges(queue, counts, in, edges, accumulate, used) &
            bind(C, name="ferry_fortran_histogram_edges")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: counts
        INPUT :: in, edges
        INPUT, optional :: accumulate, used
    end function
end interface
