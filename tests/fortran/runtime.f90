! Devices, queues, events, graphs, pools and labels, and OpenMP of the program's own.
module runtime_tests
    use support
    implicit none
    private
    public :: test_runtime

contains

    subroutine test_runtime()
        call test_layouts()
        call test_devices()
        call test_settings()
        call test_events()
        call test_graphs()
        call test_pools()
        call test_threads()
    end subroutine

    subroutine test_layouts()
        interface
            subroutine c_layouts(values) bind(C)
                import
                integer(c_int64_t), intent(out) :: values(18)
            end subroutine
        end interface
        integer(int64) :: values(18)
        type(ferry_box_transfer) :: transfer
        type(ferry_exact) :: exact
        type(ferry_pool_statistics) :: statistics
        type(ferry_pointer_properties) :: properties
        type(ferry_detail_device_properties) :: described
        type(ferry_column) :: column
        type(ferry_coefficient) :: coefficient

        call c_layouts(values)
        call expect(all(values(:11) == [FERRY_ERR_MPI, FERRY_ERR_NO_DEVICE, FERRY_DEVICE_GPU, &
                                       FERRY_QUEUE_BLOCKING, FERRY_QUEUE_STREAM_ENGINE, &
                                       FERRY_ENGINE_STREAM, FERRY_WAIT_SLEEP, FERRY_MEMORY_FREED, &
                                       FERRY_MAX, FERRY_COPY_PADDING, FERRY_IS_AT_LEAST]), &
                    "the constants")
        call expect(all(values(12:) == [c_sizeof(transfer), c_sizeof(exact), c_sizeof(statistics), &
                                        c_sizeof(properties), c_sizeof(described), &
                                        c_sizeof(column), c_sizeof(coefficient)]), "the sizes")
    end subroutine

    subroutine test_devices()
        type(ferry_device) :: found
        type(ferry_queue) :: other

        found = ferry_device_from_omp(ferry_device_omp_number(device))
        call expect(c_associated(found%handle, device%handle), "a device from its number")
        call ok(ferry_device_make_default(device))
        found = ferry_device_find()
        call expect(c_associated(found%handle, device%handle), "the default device")
        found = ferry_device_get(ferry_device_count() - 1)
        call expect(ferry_device_name(found) == "host", "the last")
        found = ferry_device_find("abacus   ")
        call expect(.not. c_associated(found%handle), "a bad name")
        call refused(ferry_last_status(), 'name is "abacus";')

        other = ferry_queue_create(device, FERRY_QUEUE_BLOCKING + FERRY_QUEUE_TASK_ENGINE)
        call expect(ferry_queue_engine(other) == FERRY_ENGINE_TASKS, "the engine")
        call expect(ferry_queue_fallback_reason(other) == "", "no fallback")
        found = ferry_queue_device(other)
        call expect(c_associated(found%handle, device%handle), "the device of a queue")
        call ok(ferry_queue_set_label(other, "other"))
        call ok(ferry_queue_destroy(other))
        call ok(ferry_device_wait(device))
    end subroutine

    subroutine note_failure(status, message, context) bind(C)
        integer(c_int), value :: status
        type(c_ptr), value :: message, context
        integer(c_int), pointer :: seen
        call c_f_pointer(context, seen)
        if (c_associated(message)) seen = status
    end subroutine

    subroutine test_settings()
        integer(c_int), target, volatile :: seen
        type(ferry_device_properties) :: before, after

        seen = FERRY_OK
        call ok(ferry_trace_push("a step  "))
        call ok(ferry_trace_pop())
        call ferry_set_error_handler(c_funloc(note_failure), c_loc(seen))
        call refused(ferry_trace_pop(), "ferry_trace_pop")
        call ferry_set_error_handler(c_null_funptr, c_null_ptr)
        call expect(seen == FERRY_ERR_ARGUMENT, "the error handler")

        call ok(ferry_device_get_properties(device, before))
        call ok(ferry_device_set_max_group_count(device, 5_c_size_t, 6_c_size_t, 7_c_size_t))
        call ok(ferry_device_get_properties(device, after))
        call expect(all(after%max_group_count == [5, 6, 7]), "the limits of a launch")
        associate (most => before%max_group_count)
            call ok(ferry_device_set_max_group_count(device, most(1), most(2), most(3)))
        end associate
        call expect((before%backend == "host") .eqv. (before%name == "host"), "the back end")
        call refused(ferry_device_set_warp_width(device, 48_c_size_t), "width")
        call refused(ferry_device_set_stack_bytes(device, 1_c_size_t), "ferry_device_set_stack")
    end subroutine

    integer(c_int) function double_it(cell) bind(C) result(status)
        integer(c_int), intent(inout) :: cell
        cell = 2*cell
        status = FERRY_OK
    end function

    subroutine test_events()
        type(ferry_queue) :: other
        type(ferry_event) :: start, filled
        integer(c_int), pointer :: cell(:)
        real(real64) :: seconds

        other = ferry_queue_create(device)
        call ok(ferry_alloc_pinned(queue, cell, 1))
        start = ferry_event_record(queue)
        call ok(ferry_fill(queue, cell, 21))
        filled = ferry_event_record(queue)
        call ok(ferry_queue_wait_event(other, filled))
        call ok(ferry_enqueue(other, c_funloc(double_it), c_loc(cell), 0_c_size_t))
        call ok(ferry_queue_destroy(other))
        call expect(cell(1) == 42, "a host function after an event")
        call ok(ferry_event_wait(filled))
        call expect(logical(ferry_event_done(filled)), "the event is done")
        call ok(ferry_event_elapsed(seconds, start, filled))
        call expect(seconds >= 0 .and. seconds < 300, "the time between events")
        call ferry_event_destroy(start)
        call ferry_event_destroy(filled)
        call ok(ferry_free(queue, cell))
    end subroutine

    subroutine test_graphs()
        integer, pointer :: x(:)
        integer :: total
        type(ferry_graph) :: graph

        x => ints([1, 1, 1])
        call ok(ferry_graph_begin(queue))
        call ok(ferry_scan_inclusive(queue, x, x, FERRY_SUM))
        call refused(ferry_reduce(queue, total, x, FERRY_SUM), "out is ordinary Fortran memory")
        graph = ferry_graph_end(queue)
        call ok(ferry_graph_replay(queue, graph))
        call ok(ferry_graph_replay(queue, graph))
        call ferry_graph_destroy(graph)
        call expect_start(x, [1, 3, 6], "two replays")
    end subroutine

    subroutine test_pools()
        type(ferry_pool) :: pool
        type(ferry_pool_statistics) :: before, after
        real(real32), pointer :: x(:)

        pool = ferry_device_pool(device)
        call ok(ferry_queue_wait(queue))
        call ok(ferry_pool_get_statistics(pool, before))
        call ok(ferry_alloc(queue, x, 1000))
        call ok(ferry_pool_get_statistics(pool, after))
        call expect(after%requested_bytes - before%requested_bytes == 4000, "the pool's count")
        call ok(ferry_pointer_set_label(x, "pressure  "))
        call expect(ferry_check_leaks() == FERRY_ERR_LEAK, "a live array")
        call ok(ferry_pointer_allow_sharing(x))
        call ok(ferry_free(queue, x))

        call ok(ferry_pool_set_budget(pool, 2_c_size_t**20))
        call expect(ferry_alloc(queue, x, 2**20) == FERRY_ERR_NO_MEMORY, "the budget")
        call expect(.not. associated(x), "a failed allocation leaves a null pointer")
        call ok(ferry_pool_set_budget(pool, FERRY_UNLIMITED))
        call ok(ferry_pool_set_cache_limit(pool, before%cache_limit))
        call ok(ferry_pool_reset_peak(pool))
        call ok(ferry_pool_trim(ferry_pinned_pool(), 0_c_size_t))
    end subroutine

    subroutine test_threads()
        use omp_lib, only: omp_get_thread_num
        integer :: totals(0:2), me
        integer, pointer :: x(:)

        totals = 0
        !$omp parallel num_threads(3) private(me, x)
        me = omp_get_thread_num()
        call ok(ferry_clone(queue, x, [me, 10]))
        call ok(ferry_reduce(queue, totals(me), x, FERRY_SUM))
        call ok(ferry_free(queue, x))
        !$omp end parallel
        call expect(all(totals == [10, 11, 12]), "calls from a parallel region")
    end subroutine

end module
