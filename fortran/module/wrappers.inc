! Calls whose C forms take strings, or sizes where Fortran has default integers. Trailing blanks of
! a string are dropped, and a NULL string becomes an empty one.

function from_c(address) result(text)
    type(c_ptr), intent(in) :: address
    character(:), allocatable :: text
    character(kind=c_char), pointer :: letters(:)

    text = ""
    if (.not. c_associated(address)) return
    call c_f_pointer(address, letters, [ferry_detail_strlen(address)])
    text = transfer(letters, repeat(" ", size(letters)))
end function

function ferry_version() result(text)
    character(:), allocatable :: text
    text = from_c(ferry_detail_version())
end function

function ferry_last_error() result(text)
    character(:), allocatable :: text
    text = from_c(ferry_detail_last_error())
end function

function ferry_status_name(status) result(text)
    integer(c_int), intent(in) :: status
    character(:), allocatable :: text
    text = from_c(ferry_detail_status_name(status))
end function

integer function ferry_device_count()
    ferry_device_count = int(ferry_detail_device_count())
end function

!> index counts from 0, as in the names of devices.
type(ferry_device) function ferry_device_get(index) result(device)
    integer, intent(in) :: index
    device = ferry_detail_device_get(int(index, c_size_t))
end function

!> Without a name it gives the default device.
type(ferry_device) function ferry_device_find(name) result(device)
    character(*), intent(in), optional :: name
    if (present(name)) then
        device = ferry_detail_device_find(trim(name)//c_null_char)
    else
        device = ferry_detail_device_find()
    end if
end function

function ferry_device_name(device) result(text)
    type(ferry_device), intent(in) :: device
    character(:), allocatable :: text
    text = from_c(ferry_detail_device_name(device))
end function

integer(c_int) function ferry_device_get_properties(device, properties) result(status)
    type(ferry_device), intent(in) :: device
    type(ferry_device_properties), intent(out) :: properties
    type(ferry_detail_device_properties) :: found

    status = ferry_detail_device_get_properties(device, found)
    if (status /= FERRY_OK) return
    properties%kind = found%kind
    properties%name = from_c(found%name)
    properties%model = from_c(found%model)
    properties%backend = from_c(found%backend)
    properties%memory_total = found%memory_total
    properties%memory_free = found%memory_free
    properties%compute_units = found%compute_units
    properties%warp_width = found%warp_width
    properties%max_group_size = found%max_group_size
    properties%max_group_count = found%max_group_count
    properties%max_shared_bytes = found%max_shared_bytes
end function

!> flags is a sum of FERRY_QUEUE_ constants.
type(ferry_queue) function ferry_queue_create(device, flags) result(queue)
    type(ferry_device), intent(in) :: device
    integer(c_int), intent(in), optional :: flags
    if (present(flags)) then
        queue = ferry_detail_queue_create(device, flags)
    else
        queue = ferry_detail_queue_create(device, 0_c_int)
    end if
end function

function ferry_queue_fallback_reason(queue) result(text)
    type(ferry_queue), intent(in) :: queue
    character(:), allocatable :: text
    text = from_c(ferry_detail_queue_fallback_reason(queue))
end function

integer(c_int) function ferry_queue_set_label(queue, label) result(status)
    type(ferry_queue), intent(in) :: queue
    character(*), intent(in) :: label
    status = ferry_detail_queue_set_label(queue, trim(label)//c_null_char)
end function

integer(c_int) function ferry_pointer_set_label(array, label) result(status)
    INPUT :: array
    character(*), intent(in) :: label
    status = ferry_detail_pointer_set_label(array, trim(label)//c_null_char)
end function

integer(c_int) function ferry_trace_push(name) result(status)
    character(*), intent(in) :: name
    status = ferry_detail_trace_push(trim(name)//c_null_char)
end function
