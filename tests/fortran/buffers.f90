! Mapped buffers, matrices, batches of boxes, and registered memory.
module buffers_tests
    use, intrinsic :: iso_c_binding ! gfortran 12 crashes on c_associated without it
    use support
    implicit none
    private
    public :: test_buffers

contains

    subroutine test_buffers()
        call test_whole_buffer()
        call test_parts()
        call test_refusals()
        call test_matrices()
        call test_batch()
        call test_registration()
    end subroutine

    logical function has_twins()
        has_twins = ferry_device_name(device) /= "host"
    end function

    subroutine test_whole_buffer()
        integer, allocatable, target :: host(:, :)
        integer, pointer :: twin(:, :)
        type(ferry_buffer) :: buffer

        allocate (host(3, 2))
        host = 1
        buffer = ferry_buffer_create(queue, host)
        call expect(ferry_buffer_count(buffer) == 6, "the count")
        call ok(ferry_mapped(queue, twin, host, lower=[0, -1]))
        call expect(all(lbound(twin) == [0, -1]) .and. all(shape(twin) == [3, 2]), "the bounds")
        call expect(c_associated(ferry_buffer_device(buffer), c_loc(twin)), "the twin")
        call expect(c_associated(ferry_buffer_host(buffer), c_loc(host)), "the host array")

        call ok(ferry_buffer_to_device(queue, buffer))
        call ok(ferry_scan_inclusive(queue, twin, twin, FERRY_SUM))
        call ok(ferry_buffer_to_host(queue, buffer))
        call ok(ferry_buffer_destroy(queue, buffer))
        call ok(ferry_queue_wait(queue))
        call expect(all(host == reshape([1, 2, 3, 4, 5, 6], [3, 2])), "a scan of the twin")
        if (has_twins()) call refused(ferry_mapped(queue, twin, host), "not mapped")
    end subroutine

    subroutine test_parts()
        integer, target :: host(4, 3)
        integer :: expected(4, 3)
        integer, pointer :: twin(:, :)
        type(ferry_buffer) :: buffer
        type(ferry_graph) :: graph

        if (.not. has_twins()) return
        host = 1
        buffer = ferry_buffer_create(queue, host)
        call ok(ferry_mapped(queue, twin, host))
        call ok(ferry_graph_begin(queue))
        call ok(ferry_fill(queue, twin, 7))
        call ok(ferry_buffer_box_to_device(queue, buffer, host(2, :)))
        call ok(ferry_buffer_part_to_device(queue, buffer, 8_c_size_t, 1_c_size_t))
        call ok(ferry_buffer_box_to_host(queue, buffer, twin(1:3, 2:3)))
        call ok(ferry_buffer_part_to_host(queue, buffer, 3_c_size_t, 1_c_size_t))
        call ok(ferry_buffer_box_to_host(queue, buffer, host(1:0, :)))
        graph = ferry_graph_end(queue)
        call ok(ferry_graph_replay(queue, graph))
        call ferry_graph_destroy(graph)
        call ok(ferry_buffer_destroy(queue, buffer))
        call ok(ferry_queue_wait(queue))
        expected = reshape([1, 1, 1, 7, 7, 1, 7, 1, 1, 1, 7, 1], [4, 3])
        call expect(all(host == expected), "parts and sections, in a graph")
    end subroutine

    subroutine test_refusals()
        integer, target :: host(4, 3), other(2)
        integer(int64), pointer :: wide(:)
        type(c_ptr) :: address
        type(ferry_buffer) :: buffer

        buffer = ferry_buffer_create(queue, host(1, :))
        call expect(.not. c_associated(buffer%handle), "a buffer of a section with gaps")
        call refused(ferry_last_status(), "host is not contiguous")
        buffer = ferry_buffer_create(queue, host)
        address = ferry_buffer_host(buffer)
        call c_f_pointer(address, wide, [6])
        call refused(ferry_buffer_box_to_host(queue, buffer, wide), "elements of 8 bytes")
        call expect(ferry_buffer_box_to_host(queue, buffer, other) /= FERRY_OK, "another array")
        call expect(index(ferry_last_error(), "not in the buffer") > 0, ferry_last_error())
        call ok(ferry_buffer_destroy(queue, buffer))
    end subroutine

    subroutine test_matrices()
        integer :: source(3, 2), copy(3, 2), i
        integer, pointer :: matrix(:, :)

        source = reshape([(i, i=1, 6)], [3, 2])
        call ok(ferry_clone(queue, matrix, 0*source))
        call ok(ferry_copy_matrix(queue, matrix(2:3, :), source(1:2, :)))
        call ok(ferry_copy(queue, copy, matrix))
        call expect(all(copy == reshape([0, 1, 2, 0, 4, 5], [3, 2])), "a block of a matrix")
        call ok(ferry_copy_matrix(queue, matrix(1:2, :), source(1:2, :), FERRY_COPY_PADDING))
        call ok(ferry_copy(queue, copy, matrix))
        call expect(all(copy == reshape([1, 2, 3, 4, 5, 5], [3, 2])), "a block and its padding")
        call refused(ferry_copy_matrix(queue, matrix(1:2, 1:1), source(1:1, :)), "make it 1 x 2")
        call ok(ferry_free(queue, matrix))
    end subroutine

    subroutine test_batch()
        integer, target :: edges(4, 2)
        integer, pointer :: field(:, :)
        type(ferry_box_transfer) :: transfers(3)
        integer :: i

        call ok(ferry_clone(queue, field, reshape([(i, i=1, 12)], [3, 4])))
        call ok(ferry_describe_box(transfers(1), edges(:, 1), field(1, :)))
        call ok(ferry_describe_box(transfers(2), edges(:, 2), field(3, :)))
        call refused(ferry_describe_box(transfers(3), edges(:, 2), field(:, 1)), "one size")
        call refused(ferry_copy_boxes(queue, transfers), "transfers(3) is not set")
        call ok(ferry_describe_box(transfers(3), edges(1:0, 1), field(1, 1:0)))
        call ok(ferry_copy_boxes(queue, transfers))
        call expect(all(edges == reshape([1, 4, 7, 10, 3, 6, 9, 12], [4, 2])), "a batch")
        call ok(ferry_free(queue, field))
    end subroutine

    subroutine test_registration()
        real(real32), target :: own(5)
        type(ferry_pointer_properties) :: properties

        call ok(ferry_register(ferry_device_find("host"), own))
        call ok(ferry_pointer_get_properties(own(2:), properties))
        call expect(properties%bytes == 20, "the bounds of registered memory")
        call ok(ferry_unregister(own))
        call refused(ferry_unregister(own), "ferry_unregister")
    end subroutine

end module
