! The C functions behind wrappers.inc.

interface
    type(c_ptr) function ferry_detail_version() bind(C, name="ferry_version")
        import
    end function

    type(c_ptr) function ferry_detail_last_error() bind(C, name="ferry_last_error")
        import
    end function

    type(c_ptr) function ferry_detail_status_name(status) bind(C, name="ferry_status_name")
        import
        integer(c_int), value :: status
    end function

    integer(c_size_t) function ferry_detail_device_count() bind(C, name="ferry_device_count")
        import
    end function

    type(ferry_device) function ferry_detail_device_get(index) bind(C, name="ferry_device_get")
        import
        integer(c_size_t), value :: index
    end function

    type(ferry_device) function ferry_detail_device_find(name) bind(C, name="ferry_device_find")
        import
        character(kind=c_char), intent(in), optional :: name(*)
    end function

    type(c_ptr) function ferry_detail_device_name(device) bind(C, name="ferry_device_name")
        import
        type(ferry_device), value :: device
    end function

    integer(c_int) function ferry_detail_device_get_properties(device, properties) &
            bind(C, name="ferry_device_get_properties")
        import
        type(ferry_device), value :: device
        type(ferry_detail_device_properties), intent(out) :: properties
    end function

    type(ferry_queue) function ferry_detail_queue_create(device, flags) &
            bind(C, name="ferry_queue_create")
        import
        type(ferry_device), value :: device
        integer(c_int), value :: flags
    end function

    type(c_ptr) function ferry_detail_queue_fallback_reason(queue) &
            bind(C, name="ferry_queue_fallback_reason")
        import
        type(ferry_queue), value :: queue
    end function

    integer(c_int) function ferry_detail_queue_set_label(queue, label) &
            bind(C, name="ferry_queue_set_label")
        import
        type(ferry_queue), value :: queue
        character(kind=c_char), intent(in) :: label(*)
    end function

    integer(c_int) function ferry_detail_pointer_set_label(array, label) &
            bind(C, name="ferry_fortran_pointer_set_label")
        import
        INPUT :: array
        character(kind=c_char), intent(in) :: label(*)
    end function

    integer(c_int) function ferry_detail_trace_push(name) bind(C, name="ferry_trace_push")
        import
        character(kind=c_char), intent(in) :: name(*)
    end function

    integer(c_size_t) function ferry_detail_strlen(text) bind(C, name="strlen")
        import
        type(c_ptr), value :: text
    end function
end interface
