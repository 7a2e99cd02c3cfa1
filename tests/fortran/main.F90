! Usage: test-fortran [TOPIC]. Runs it, or all, on the first device of each kind.
program main
    use support
    use arrays_tests
    use buffers_tests
    use columns_tests
    use finds_tests
    use linear_tests
    use orderings_tests
    use random_tests
    use reductions_tests
    use refusals_tests
    use runtime_tests
    use segments_tests
    implicit none
    character(16) :: topic

    call get_command_argument(1, topic)
    call run_on("host", FERRY_DEVICE_HOST)
    if (HAVE_CPU_DEVICES == 1) call run_on("cpu", FERRY_DEVICE_CPU)
    if (ferry_device_name(ferry_device_get(0)) == "gpu:0") call run_on("gpu", FERRY_DEVICE_GPU)

contains

    subroutine run_on(name, kind)
        character(*), intent(in) :: name
        integer, intent(in) :: kind
        type(ferry_device_properties) :: properties

        device = ferry_device_find(name)
        call expect(c_associated(device%handle), ferry_last_error())
        call ok(ferry_device_get_properties(device, properties))
        call expect(properties%kind == kind, "the kind of "//name)
        queue = ferry_queue_create(device)
        checks = 0
        if (topic == "" .or. topic == "runtime") call test_runtime()
        if (topic == "" .or. topic == "arrays") call test_arrays()
        if (topic == "" .or. topic == "buffers") call test_buffers()
        if (topic == "" .or. topic == "refusals") call test_refusals()
        if (topic == "" .or. topic == "reductions") call test_reductions()
        if (topic == "" .or. topic == "orderings") call test_orderings()
        if (topic == "" .or. topic == "linear") call test_linear()
        if (topic == "" .or. topic == "random") call test_random()
        if (topic == "" .or. topic == "finds") call test_finds()
        if (topic == "" .or. topic == "columns") call test_columns()
        if (topic == "" .or. topic == "segments") call test_segments()
        call expect(checks > 0, "there is no topic "//topic)
        call free_arrays()
        call ok(ferry_queue_destroy(queue))
        call ok(ferry_check_leaks())
        print "(2a, i0, a)", properties%name, ": ", checks, " checks passed"
    end subroutine

end program
