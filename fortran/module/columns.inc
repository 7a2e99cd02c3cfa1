! Calls that move several arrays at once. The last dimension of each counts its elements.

interface
    !> It keeps their addresses, so both need the target attribute.
    type(ferry_column) function ferry_column_of(out, in) bind(C, name="ferry_fortran_column_of")
        import
        OUTPUT :: out, in
    end function

    integer(c_int) function ferry_gather_columns(queue, columns, indices, used) &
            bind(C, name="ferry_fortran_gather_columns")
        import
        type(ferry_queue), value :: queue
        type(ferry_column), contiguous, intent(in) :: columns(:)
        INPUT :: indices
        INPUT, optional :: used
    end function

    integer(c_int) function ferry_sort_columns(queue, columns, keys, descending, bits, used) &
            bind(C, name="ferry_fortran_sort_columns")
        import
        type(ferry_queue), value :: queue
        type(ferry_column), contiguous, intent(in) :: columns(:)
        INPUT :: keys
        INPUT, optional :: descending, bits, used
    end function

    integer(c_int) function ferry_select_columns(queue, count, columns, flags, used) &
            bind(C, name="ferry_fortran_select_columns")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: count
        type(ferry_column), contiguous, intent(in) :: columns(:)
        INPUT :: flags
        INPUT, optional :: used
    end function
end interface
