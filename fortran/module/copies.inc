! Copies and fills. dst and src, or dst and value, have one type, which may be any.

interface
    !> They have one size, and one shape if they have one rank.
    integer(c_int) function ferry_copy(queue, dst, src) bind(C, name="ferry_fortran_copy")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: dst
        INPUT :: src
    end function

    integer(c_int) function ferry_fill(queue, dst, value) bind(C, name="ferry_fortran_fill")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: dst
        INPUT :: value
    end function

    !> For sections of one shape, with gaps in up to two dimensions. One may be a packed vector.
    integer(c_int) function ferry_copy_box(queue, dst, src) bind(C, name="ferry_fortran_copy_box")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: dst
        INPUT :: src
    end function

    !> For a section with gaps in up to two dimensions.
    integer(c_int) function ferry_fill_box(queue, dst, value) bind(C, name="ferry_fortran_fill_box")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: dst
        INPUT :: value
    end function

    !> Sets one copy of a batch, from sections as for ferry_copy_box. Both need the target attribute.
    integer(c_int) function ferry_describe_box(transfer, dst, src) &
            bind(C, name="ferry_fortran_describe_box")
        import
        type(ferry_box_transfer), intent(out) :: transfer
        OUTPUT :: dst, src
    end function

    integer(c_int) function ferry_copy_boxes(queue, transfers) &
            bind(C, name="ferry_fortran_copy_boxes")
        import
        type(ferry_queue), value :: queue
        type(ferry_box_transfer), contiguous, intent(in) :: transfers(:)
    end function

    !> These two are for matrices, or blocks of them.
    integer(c_int) function ferry_copy_matrix(queue, dst, src, flags) &
            bind(C, name="ferry_fortran_copy_matrix")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: dst
        INPUT :: src
        integer(c_int), intent(in), optional :: flags
    end function

    integer(c_int) function ferry_copy_transposed(queue, dst, src) &
            bind(C, name="ferry_fortran_copy_transposed")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: dst
        INPUT :: src
    end function
end interface
