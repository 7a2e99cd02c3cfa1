! Buffers. Their copies never wait, since their host array is known to be a variable.

interface
    !> host needs the target attribute, and must stay where it is until ferry_buffer_destroy.
    type(ferry_buffer) function ferry_buffer_create(queue, host) &
            bind(C, name="ferry_fortran_buffer_create")
        import
        type(ferry_queue), value :: queue
        OUTPUT :: host
    end function

    integer(c_int) function ferry_buffer_destroy(queue, buffer) bind(C)
        import
        type(ferry_queue), value :: queue
        type(ferry_buffer), value :: buffer
    end function

    integer(c_size_t) function ferry_buffer_count(buffer) bind(C)
        import
        type(ferry_buffer), value :: buffer
    end function

    !> These two are for derived types: follow them with c_f_pointer. ferry_mapped serves the rest.
    type(c_ptr) function ferry_buffer_host(buffer) bind(C)
        import
        type(ferry_buffer), value :: buffer
    end function

    type(c_ptr) function ferry_buffer_device(buffer) bind(C)
        import
        type(ferry_buffer), value :: buffer
    end function

    integer(c_int) function ferry_buffer_to_device(queue, buffer) bind(C)
        import
        type(ferry_queue), value :: queue
        type(ferry_buffer), value :: buffer
    end function

    integer(c_int) function ferry_buffer_to_host(queue, buffer) bind(C)
        import
        type(ferry_queue), value :: queue
        type(ferry_buffer), value :: buffer
    end function

    !> first counts from 0.
    integer(c_int) function ferry_buffer_part_to_device(queue, buffer, first, count) bind(C)
        import
        type(ferry_queue), value :: queue
        type(ferry_buffer), value :: buffer
        integer(c_size_t), value :: first, count
    end function

    integer(c_int) function ferry_buffer_part_to_host(queue, buffer, first, count) bind(C)
        import
        type(ferry_queue), value :: queue
        type(ferry_buffer), value :: buffer
        integer(c_size_t), value :: first, count
    end function

    !> section is one of the host array or of the twin, with gaps in up to two dimensions.
    integer(c_int) function ferry_buffer_box_to_device(queue, buffer, section) &
            bind(C, name="ferry_fortran_buffer_box_to_device")
        import
        type(ferry_queue), value :: queue
        type(ferry_buffer), value :: buffer
        OUTPUT :: section
    end function

    integer(c_int) function ferry_buffer_box_to_host(queue, buffer, section) &
            bind(C, name="ferry_fortran_buffer_box_to_host")
        import
        type(ferry_queue), value :: queue
        type(ferry_buffer), value :: buffer
        OUTPUT :: section
    end function
end interface
