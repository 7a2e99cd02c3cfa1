! Pinning, pools, checks, and exact sums on the host.

interface
    !> The array needs the target attribute, and must stay where it is until ferry_unpin.
    integer(c_int) function ferry_pin(array) bind(C, name="ferry_fortran_pin")
        import
        OUTPUT :: array
    end function

    integer(c_int) function ferry_unpin(queue, array) bind(C, name="ferry_fortran_unpin")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: array
    end function

    integer(c_int) function ferry_register(device, array) bind(C, name="ferry_fortran_register")
        import
        type(ferry_device), value :: device
        OUTPUT :: array
    end function

    integer(c_int) function ferry_unregister(array) bind(C, name="ferry_fortran_unregister")
        import
        OUTPUT :: array
    end function

    !> These three are C's own, for derived types: follow them with c_f_pointer.
    type(c_ptr) function ferry_alloc_raw(queue, count, elem_size) bind(C, name="ferry_alloc")
        import
        type(ferry_queue), value :: queue
        integer(c_size_t), value :: count, elem_size
    end function

    type(c_ptr) function ferry_alloc_pinned_raw(queue, count, elem_size) &
            bind(C, name="ferry_alloc_pinned")
        import
        type(ferry_queue), value :: queue
        integer(c_size_t), value :: count, elem_size
    end function

    integer(c_int) function ferry_free_raw(queue, address) bind(C, name="ferry_free")
        import
        type(ferry_queue), value :: queue
        type(c_ptr), value :: address
    end function

    integer(c_int) function ferry_pointer_get_properties(array, properties) &
            bind(C, name="ferry_fortran_pointer_get_properties")
        import
        INPUT :: array
        type(ferry_pointer_properties), intent(out) :: properties
    end function

    integer(c_int) function ferry_pointer_allow_sharing(array) &
            bind(C, name="ferry_fortran_pointer_allow_sharing")
        import
        INPUT :: array
    end function

    type(ferry_pool) function ferry_device_pool(device) bind(C)
        import
        type(ferry_device), value :: device
    end function

    type(ferry_pool) function ferry_pinned_pool() bind(C)
        import
    end function

    integer(c_int) function ferry_pool_set_budget(pool, bytes) bind(C)
        import
        type(ferry_pool), value :: pool
        integer(c_size_t), value :: bytes
    end function

    integer(c_int) function ferry_pool_set_cache_limit(pool, bytes) bind(C)
        import
        type(ferry_pool), value :: pool
        integer(c_size_t), value :: bytes
    end function

    integer(c_int) function ferry_pool_trim(pool, keep_bytes) bind(C)
        import
        type(ferry_pool), value :: pool
        integer(c_size_t), value :: keep_bytes
    end function

    integer(c_int) function ferry_pool_get_statistics(pool, statistics) bind(C)
        import
        type(ferry_pool), value :: pool
        type(ferry_pool_statistics), intent(out) :: statistics
    end function

    integer(c_int) function ferry_pool_reset_peak(pool) bind(C)
        import
        type(ferry_pool), value :: pool
    end function

    logical(c_bool) function ferry_checking_is_on() bind(C)
        import
    end function

    integer(c_int) function ferry_check_leaks() bind(C)
        import
    end function

    integer(c_int) function ferry_exact_add(sum, value) bind(C)
        import
        type(ferry_exact), intent(inout) :: sum
        real(c_double), value :: value
    end function

    integer(c_int) function ferry_exact_add_product(sum, x, y) bind(C)
        import
        type(ferry_exact), intent(inout) :: sum
        real(c_double), value :: x, y
    end function

    integer(c_int) function ferry_exact_merge(sum, other) bind(C)
        import
        type(ferry_exact), intent(inout) :: sum
        type(ferry_exact), intent(in) :: other
    end function
end interface

interface ferry_exact_round
    integer(c_int) function ferry_exact_round_f32(out, sum) bind(C)
        import
        real(c_float), intent(out) :: out
        type(ferry_exact), intent(in) :: sum
    end function

    integer(c_int) function ferry_exact_round_f64(out, sum) bind(C)
        import
        real(c_double), intent(out) :: out
        type(ferry_exact), intent(in) :: sum
    end function
end interface
