! Vectors and sparse products. A coefficient is a type(ferry_coefficient) or a number. One in
! ordinary memory is read at once, and one in device or pinned memory in queue order.

interface
    !> Both are in device or pinned memory.
    type(ferry_coefficient) function ferry_quotient(numerator, denominator) &
            bind(C, name="ferry_fortran_quotient")
        import
        INPUT :: numerator, denominator
    end function

    !> factor is read at once.
    type(ferry_coefficient) function ferry_times(factor, coefficient) &
            bind(C, name="ferry_fortran_times")
        import
        INPUT :: factor, coefficient
    end function

    integer(c_int) function ferry_dot(queue, out, x, y) bind(C, name="ferry_fortran_dot")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: x, y
    end function

    integer(c_int) function ferry_dot_unconjugated(queue, out, x, y) &
            bind(C, name="ferry_fortran_dot_unconjugated")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: x, y
    end function

    integer(c_int) function ferry_norm(queue, out, x) bind(C, name="ferry_fortran_norm")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: x
    end function

    integer(c_int) function ferry_axpy(queue, y, a, x) bind(C, name="ferry_fortran_axpy")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: y
        INPUT :: a, x
    end function

    integer(c_int) function ferry_axpby(queue, y, a, x, b) bind(C, name="ferry_fortran_axpby")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: y
        INPUT :: a, x, b
    end function

    integer(c_int) function ferry_scale(queue, x, a) bind(C, name="ferry_fortran_scale")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: x
        INPUT :: a
    end function

    !> The matrix is size(y) x size(x).
    integer(c_int) function ferry_csr_multiply(queue, y, values, columns, offsets, x, alpha, &
            beta, counts_from_one) bind(C, name="ferry_fortran_csr_multiply")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: y
        INPUT :: values, columns, offsets, x
        INPUT, optional :: alpha, beta, counts_from_one
    end function
end interface
