! Random numbers. first counts from 0, and is 0 if absent.

interface
    !> out is integer(int32).
    integer(c_int) function ferry_random_bits(queue, out, seed, first) &
            bind(C, name="ferry_fortran_random_bits")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: seed
        INPUT, optional :: first
    end function

    integer(c_int) function ferry_random_uniform(queue, out, seed, first) &
            bind(C, name="ferry_fortran_random_uniform")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: seed
        INPUT, optional :: first
    end function

    integer(c_int) function ferry_random_normal(queue, out, seed, first) &
            bind(C, name="ferry_fortran_random_normal")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: out
        INPUT :: seed
        INPUT, optional :: first
    end function
end interface
