! Constants and types. Each has the value or the layout of the C one of its name.

enum, bind(C)
    enumerator :: FERRY_OK = 0, FERRY_ERR_ARGUMENT, FERRY_ERR_BOUNDS, FERRY_ERR_OVERLAP, &
                  FERRY_ERR_LIMIT, FERRY_ERR_NO_DEVICE, FERRY_ERR_NO_MEMORY, FERRY_ERR_DEVICE, &
                  FERRY_ERR_RACE, FERRY_ERR_LEAK, FERRY_ERR_MPI
    enumerator :: FERRY_DEVICE_HOST = 0, FERRY_DEVICE_CPU, FERRY_DEVICE_GPU
    enumerator :: FERRY_QUEUE_BLOCKING = 1, FERRY_QUEUE_TASK_ENGINE = 2, &
                  FERRY_QUEUE_STREAM_ENGINE = 4
    enumerator :: FERRY_ENGINE_TASKS = 0, FERRY_ENGINE_STREAM
    enumerator :: FERRY_WAIT_AUTO = 0, FERRY_WAIT_SPIN, FERRY_WAIT_SLEEP
    enumerator :: FERRY_MEMORY_PAGEABLE = 0, FERRY_MEMORY_PINNED, FERRY_MEMORY_DEVICE, &
                  FERRY_MEMORY_FREED
    enumerator :: FERRY_COPY_PADDING = 1
    enumerator :: FERRY_SUM = 0, FERRY_PRODUCT, FERRY_MIN, FERRY_MAX
    enumerator :: FERRY_IS_LESS = 1, FERRY_IS_EQUAL, FERRY_IS_AT_MOST, FERRY_IS_GREATER, &
                  FERRY_IS_UNEQUAL, FERRY_IS_AT_LEAST
end enum

integer(c_size_t), parameter :: FERRY_UNLIMITED = -1

! Passed by value, each of these six is the C pointer. A call that could not make one leaves
! c_associated(x%handle) false.
type, bind(C) :: ferry_device
    type(c_ptr) :: handle = c_null_ptr
end type

type, bind(C) :: ferry_queue
    type(c_ptr) :: handle = c_null_ptr
end type

type, bind(C) :: ferry_event
    type(c_ptr) :: handle = c_null_ptr
end type

type, bind(C) :: ferry_graph
    type(c_ptr) :: handle = c_null_ptr
end type

type, bind(C) :: ferry_pool
    type(c_ptr) :: handle = c_null_ptr
end type

type, bind(C) :: ferry_buffer
    type(c_ptr) :: handle = c_null_ptr
end type

!> One copy of a batch, which ferry_describe_box sets.
type, bind(C) :: ferry_box_transfer
    private
    integer(c_size_t) :: words(16) = 0
end type

!> Made by ferry_column_of.
type, bind(C) :: ferry_column
    private
    integer(c_size_t) :: words(6) = 0
end type

!> Made by ferry_quotient or ferry_times.
type, bind(C) :: ferry_coefficient
    private
    integer(c_size_t) :: words(6) = 0
end type

type :: ferry_device_properties
    integer(c_int) :: kind = FERRY_DEVICE_HOST
    character(:), allocatable :: name, model, backend
    integer(c_size_t) :: memory_total = 0, memory_free = 0, compute_units = 0, warp_width = 0
    integer(c_size_t) :: max_group_size = 0, max_group_count(3) = 0, max_shared_bytes = 0
end type

type, bind(C) :: ferry_detail_device_properties
    integer(c_int) :: kind
    type(c_ptr) :: name, model
    integer(c_size_t) :: memory_total, memory_free, compute_units, warp_width
    integer(c_size_t) :: max_group_size, max_group_count(3), max_shared_bytes
    type(c_ptr) :: backend
end type

type, bind(C) :: ferry_pointer_properties
    integer(c_int) :: kind
    type(ferry_device) :: device
    type(c_ptr) :: base
    integer(c_size_t) :: bytes
    logical(c_bool) :: is_allocation
end type

type, bind(C) :: ferry_pool_statistics
    integer(c_size_t) :: live_bytes, requested_bytes, live_blocks, cached_bytes, peak_bytes
    integer(c_int64_t) :: hits, misses
    integer(c_size_t) :: budget, cache_limit
end type

!> ferry_exact() is the empty sum.
type, bind(C) :: ferry_exact
    integer(c_int64_t) :: digits(136) = 0, seen(8) = 0
end type
