! Devices, queues, events and graphs. These are the C functions themselves.

interface
    integer(c_int) function ferry_last_status() bind(C)
        import
    end function

    !> handler is a bind(C) subroutine that takes a status, a C string and context, each by value.
    subroutine ferry_set_error_handler(handler, context) bind(C)
        import
        type(c_funptr), value :: handler
        type(c_ptr), value :: context
    end subroutine

    integer(c_int) function ferry_trace_pop() bind(C)
        import
    end function

    type(ferry_device) function ferry_device_from_omp(number) bind(C)
        import
        integer(c_int), value :: number
    end function

    integer(c_int) function ferry_device_omp_number(device) bind(C)
        import
        type(ferry_device), value :: device
    end function

    integer(c_int) function ferry_device_make_default(device) bind(C)
        import
        type(ferry_device), value :: device
    end function

    integer(c_int) function ferry_device_set_max_group_count(device, x, y, z) bind(C)
        import
        type(ferry_device), value :: device
        integer(c_size_t), value :: x, y, z
    end function

    integer(c_int) function ferry_device_set_warp_width(device, width) bind(C)
        import
        type(ferry_device), value :: device
        integer(c_size_t), value :: width
    end function

    integer(c_int) function ferry_device_set_stack_bytes(device, bytes) bind(C)
        import
        type(ferry_device), value :: device
        integer(c_size_t), value :: bytes
    end function

    integer(c_int) function ferry_device_wait(device) bind(C)
        import
        type(ferry_device), value :: device
    end function

    type(ferry_queue) function ferry_device_queue(device) bind(C)
        import
        type(ferry_device), value :: device
    end function

    type(ferry_device) function ferry_queue_device(queue) bind(C)
        import
        type(ferry_queue), value :: queue
    end function

    integer(c_int) function ferry_queue_engine(queue) bind(C)
        import
        type(ferry_queue), value :: queue
    end function

    integer(c_int) function ferry_queue_wait(queue) bind(C)
        import
        type(ferry_queue), value :: queue
    end function

    integer(c_int) function ferry_queue_destroy(queue) bind(C)
        import
        type(ferry_queue), value :: queue
    end function

    !> fn is a bind(C) function that takes arg by reference and returns a status.
    integer(c_int) function ferry_enqueue(queue, fn, arg, arg_bytes) bind(C)
        import
        type(ferry_queue), value :: queue
        type(c_funptr), value :: fn
        type(c_ptr), value :: arg
        integer(c_size_t), value :: arg_bytes
    end function

    integer(c_int) function ferry_set_wait_mode(mode) bind(C)
        import
        integer(c_int), value :: mode
    end function

    type(ferry_event) function ferry_event_record(queue) bind(C)
        import
        type(ferry_queue), value :: queue
    end function

    logical(c_bool) function ferry_event_done(event) bind(C)
        import
        type(ferry_event), value :: event
    end function

    integer(c_int) function ferry_event_wait(event) bind(C)
        import
        type(ferry_event), value :: event
    end function

    integer(c_int) function ferry_queue_wait_event(queue, event) bind(C)
        import
        type(ferry_queue), value :: queue
        type(ferry_event), value :: event
    end function

    integer(c_int) function ferry_event_elapsed(seconds, start, end) bind(C)
        import
        real(c_double), intent(out) :: seconds
        type(ferry_event), value :: start, end
    end function

    subroutine ferry_event_destroy(event) bind(C)
        import
        type(ferry_event), value :: event
    end subroutine

    integer(c_int) function ferry_graph_begin(queue) bind(C)
        import
        type(ferry_queue), value :: queue
    end function

    type(ferry_graph) function ferry_graph_end(queue) bind(C)
        import
        type(ferry_queue), value :: queue
    end function

    integer(c_int) function ferry_graph_replay(queue, graph) bind(C)
        import
        type(ferry_queue), value :: queue
        type(ferry_graph), value :: graph
    end function

    subroutine ferry_graph_destroy(graph) bind(C)
        import
        type(ferry_graph), value :: graph
    end subroutine
end interface
