! The largest elements, the nth, and those that pass a test. Indices and positions count from 0.

interface
    !> k is size(values).
    integer(c_int) function ferry_top_k(queue, values, indices, in, smallest) &
            bind(C, name="ferry_fortran_top_k")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: values
        OUTPUT, optional :: indices
        INPUT :: in
        INPUT, optional :: smallest
    end function

    integer(c_int) function ferry_nth_element(queue, value, index, in, position) &
            bind(C, name="ferry_fortran_nth_element")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: value
        OUTPUT, optional :: index
        INPUT :: in, position
    end function

    !> out is size(in), or used, if there is none.
    integer(c_int) function ferry_find_first(queue, out, in, comparison, value, used) &
            bind(C, name="ferry_fortran_find_first")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in, value
        integer(c_int), value :: comparison
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_count_if(queue, out, in, comparison, value, used) &
            bind(C, name="ferry_fortran_count_if")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: in, value
        integer(c_int), value :: comparison
        INPUT, optional :: used
    end function
end interface
