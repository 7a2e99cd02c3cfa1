! The module ferry_mpi, with both kinds of communicator, on the host and on the default device.
program test_module
    use, intrinsic :: iso_fortran_env, only: int8, int32, int64, real32, real64
    use mpi_f08
    use ferry_mpi
    implicit none

    integer, parameter :: n(3) = [4, 3, 2]
    type(MPI_Comm) :: ring
    type(ferry_queue) :: queue
    integer :: rank, ranks, level
    logical :: last

    call MPI_Init_thread(MPI_THREAD_FUNNELED, level)
    call MPI_Comm_size(MPI_COMM_WORLD, ranks)
    call MPI_Cart_create(MPI_COMM_WORLD, 3, [ranks, 1, 1], [.true., .true., .true.], .false., ring)
    call MPI_Comm_rank(ring, rank)
    last = rank == ranks - 1

    queue = ferry_device_queue(ferry_mpi_device_find(ring%MPI_VAL, "host  "))
    call expect(ferry_device_name(ferry_queue_device(queue)) == "host", "the named device")
    call exchanges_ordinary_memory()
    call migrates_ordinary_memory()
    queue = ferry_device_queue(ferry_mpi_device_find(ring))
    call exchanges_several_fields()
    call refuses_plans()
    call refuses_fields()
    call reduces()
    call refuses_reductions()
    call scans()
    call migrates()
    call MPI_Comm_free(ring)
    call MPI_Finalize()

contains

    subroutine expect(holds, what)
        logical, intent(in) :: holds
        character(*), intent(in) :: what
        if (.not. holds) error stop "wrong: "//what//"; the last error is "//ferry_last_error()
    end subroutine

    subroutine ok(status)
        integer, intent(in) :: status
        call expect(status == FERRY_OK, "a call failed")
    end subroutine

    subroutine refused(status, words)
        integer, intent(in) :: status
        character(*), intent(in) :: words
        call expect(status == FERRY_ERR_ARGUMENT, "no refusal with "//words)
        call expect(index(ferry_last_error(), words) > 0, "no message with "//words)
    end subroutine

    subroutine not_made(halo, words)
        type(ferry_halo), intent(in) :: halo
        character(*), intent(in) :: words
        call expect(.not. c_associated(halo%handle), "a plan despite "//words)
        call refused(ferry_last_status(), words)
    end subroutine

    ! Follows from the place in the periodic grid, up to `reach` layers beyond the interior.
    function field(margin, reach, series) result(values)
        integer, intent(in) :: margin, reach, series
        integer :: values(1 - margin:n(1) + margin, 1 - margin:n(2) + margin, &
                          1 - margin:n(3) + margin)
        integer :: i, j, k
        values = -1
        do concurrent(i=1 - reach:n(1) + reach, j=1 - reach:n(2) + reach, k=1 - reach:n(3) + reach)
            values(i, j, k) = modulo(rank*n(1) + i, ranks*n(1)) + 100*modulo(j, n(2)) + &
                              1000*modulo(k, n(3)) + 10000*series
        end do
    end function

    subroutine exchanges_several_fields()
        real(real64), pointer :: u(:, :, :)
        integer(int32), pointer :: pair(:, :, :, :)
        real(real64) :: host_u(n(1) + 2, n(2) + 2, n(3) + 2)
        integer(int32) :: host_pair(n(1) + 5, n(2) + 4, n(3) + 4, 2)
        type(ferry_halo) :: halo

        host_u = field(1, 0, 0)
        host_pair = -1
        host_pair(2:, :, :, 1) = field(2, 0, 1)
        host_pair(2:, :, :, 2) = field(2, 0, 2)
        call ok(ferry_clone(queue, u, host_u))
        call ok(ferry_clone(queue, pair, host_pair))
        halo = ferry_halo_create(queue, ring, n, 1, [8, 4, 4], corners=.true., &
                                 route=FERRY_HALO_PINNED)
        call expect(ferry_halo_get_route(halo) == FERRY_HALO_PINNED, "the route")
        call ok(ferry_halo_begin(queue, halo, u, pair(2:, :, :, :)))
        call ok(ferry_halo_end(queue, halo))
        call ok(ferry_copy(queue, host_u, u))
        call ok(ferry_copy(queue, host_pair, pair))
        call expect(all(nint(host_u) == field(1, 1, 0)), "a whole array")
        call expect(all(host_pair(2:, :, :, 1) == field(2, 1, 1)), "a section's first field")
        call expect(all(host_pair(2:, :, :, 2) == field(2, 1, 2)), "a section's second field")
        call expect(all(host_pair(1, :, :, :) == -1), "what lies outside a section")
        call ok(ferry_halo_destroy(queue, halo))
        call ok(ferry_free(queue, u))
        call ok(ferry_free(queue, pair))
    end subroutine

    subroutine exchanges_ordinary_memory()
        integer :: line(-1:5), levels(-1:5, 3), below, above
        type(ferry_halo) :: halo

        below = modulo(rank - 1, ranks)
        above = modulo(rank + 1, ranks)
        line = [-1, -1, 10*rank + [1, 2, 3], -1, -1]
        halo = ferry_halo_create(queue, MPI_COMM_WORLD%MPI_VAL, [3], [2], 4, &
                                 neighbours=[below, above])
        call ok(ferry_halo_exchange(queue, halo, line))
        call expect(all(line == [10*below + [2, 3], 10*rank + [1, 2, 3], 10*above + [1, 2]]), &
                    "a line")
        levels = 0
        call refused(ferry_halo_exchange(queue, halo, levels), "dimension 2, but the plan has one")
        call ok(ferry_halo_destroy(queue, halo))
    end subroutine

    subroutine refuses_plans()
        call not_made(ferry_halo_create(queue, ring, n, merge(-1, 1, last), 8), "depth(1) is -1")
        call not_made(ferry_halo_create(queue, ring, [n, 1], 1, 8), "interior has 4 elements")
        call not_made(ferry_halo_create(queue, ring, n, [1, 1], 8), "depth has 2 elements")
        call not_made(ferry_halo_create(queue, ring, n, 1, 8, neighbours=[0, 0]), "neighbours has")
        call not_made(ferry_halo_create(queue, 1.0, n, 1, 8), "comm is of another type")
        call not_made(ferry_halo_create(queue, MPI_COMM_NULL, n, 1, 8), "MPI_COMM_NULL")
    end subroutine

    subroutine refuses_fields()
        integer(int32), pointer :: u(:, :, :)
        integer(int8), pointer :: bytes(:, :, :)
        type(ferry_halo) :: halo

        call ok(ferry_alloc(queue, u, 2*(n + 2)))
        call ok(ferry_alloc(queue, bytes, n + 2))
        halo = ferry_halo_create(queue, ring, n, 1, 4)
        call refused(ferry_halo_exchange(queue, halo, u(:4, :5, :4)), "4 elements in dimension 1")
        call refused(ferry_halo_exchange(queue, halo, u(:6, :6, :4)), "6 elements in dimension 2")
        call refused(ferry_halo_exchange(queue, halo, u(::2, :5, :4)), "gaps within a column")
        call refused(ferry_halo_exchange(queue, halo, u(:6, :5, :4), u(7:, :5, :4)), "count is 2")
        ! On up to three ranks, all are neighbours.
        if (last) then
            call refused(ferry_halo_exchange(queue, halo, bytes), "elem_sizes(1) was 4")
        else
            call refused(ferry_halo_exchange(queue, halo, u(:6, :5, :4)), "sent no halo")
        end if
        call ok(ferry_halo_destroy(queue, halo))
        call ok(ferry_free(queue, u))
        call ok(ferry_free(queue, bytes))
    end subroutine

    subroutine reduces()
        real(real32), pointer :: x(:)
        real(real64) :: total
        integer :: counts(2), least(2)
        type(ferry_exact) :: sums(2)

        counts = [rank + 1, -rank]
        call ok(ferry_mpi_allreduce(queue, ring, least, counts, FERRY_MIN))
        call expect(all(least == [1, 1 - ranks]), "the minima")
        call ok(ferry_mpi_allreduce(queue, ring%MPI_VAL, counts, op=FERRY_SUM))
        call expect(all(2*counts == [ranks + 1, 1 - ranks]*ranks), "the sums, in place")

        call ok(ferry_clone(queue, x, [2.0**100, 3.0, -2.0**100]))
        call ok(ferry_mpi_sum_exact(queue, ring, total, x))
        call expect(nint(total) == 3*ranks, "the exact sum")
        call ok(ferry_mpi_dot_exact(queue, ring, total, x(2:2), x(2:2)))
        call expect(nint(total) == 9*ranks, "the exact dot product")
        call ok(ferry_exact_accumulate(queue, sums(2), x))
        call ok(ferry_mpi_allreduce_exact(queue, ring, sums))
        call expect(sum(sums(1)%digits) == 0 .and. sum(sums(2)%digits) == 3*ranks, "accumulators")
        call ok(ferry_free(queue, x))
    end subroutine

    subroutine refuses_reductions()
        integer :: counts(4)
        real(real64) :: totals(2)

        counts = 0
        call refused(ferry_mpi_allreduce(queue, ring, counts(::merge(2, 1, last)), op=FERRY_SUM), &
                     "not contiguous")
        call refused(ferry_mpi_allreduce(queue, ring, totals, counts(:2), FERRY_SUM), "one type")
        call refused(ferry_mpi_allreduce_exact(queue, ring, counts), "type(ferry_exact)")
        call refused(ferry_mpi_sum_exact(queue, ring, totals(1), counts), "real(4) or real(8)")
        call refused(ferry_mpi_sum_exact(queue, ring, totals(:merge(2, 1, last)), totals(2:1)), &
                     "out has 2 elements")
    end subroutine

    subroutine scans()
        integer :: counts(2), below(2)

        counts = [1, rank + 1]
        call ok(ferry_mpi_scan_exclusive(queue, ring, below, counts, FERRY_MAX))
        if (rank > 0) call expect(all(below == [1, rank]), "the maxima below")
        call refused(ferry_mpi_scan_exclusive(queue, ring, below(:merge(1, 2, last)), counts, &
                                              FERRY_SUM), "one size")
        call ok(ferry_mpi_scan_exclusive(queue, ring%MPI_VAL, counts, op=FERRY_SUM))
        call expect(all(counts == [rank, rank*(rank + 1)/2]), "the sums below, in place")
    end subroutine

    subroutine migrates_ordinary_memory()
        integer, target :: from(1), gathered(ranks)
        integer(int64) :: count
        integer :: i

        from = rank
        call ok(ferry_mpi_migrate(queue, ring, count, [ferry_column_of(gathered, from)], [0]))
        call expect(count == merge(ranks, 0, rank == 0), "the count on the first rank")
        if (rank == 0) call expect(all(gathered == [(i, i=0, ranks - 1)]), "the order of ranks")
    end subroutine

    ! Of three rows, the first is dropped and the others go to the next rank.
    subroutine migrates()
        integer, pointer :: id(:), to(:)
        real(real64), pointer :: v(:, :)
        type(ferry_column) :: columns(2)
        integer(int64) :: count
        integer :: ids(2), next, previous, i
        real(real64) :: vs(2, 2)

        next = modulo(rank + 1, ranks)
        previous = modulo(rank - 1, ranks)
        call ok(ferry_clone(queue, id, 10*rank + [1, 2, 3, 4]))
        call ok(ferry_clone(queue, v, reshape([(real(10*rank + i, real64), i=1, 8)], [2, 4])))
        call ok(ferry_clone(queue, to, [-1, next, next, merge(ranks, 0, last)]))
        columns = [ferry_column_of(id, id), ferry_column_of(v, v)]

        call refused(ferry_mpi_migrate(queue, ring, count, columns, to), "-1 to drop")
        call refused(ferry_mpi_migrate(queue, ring, count, columns, v), "integer(4)")
        call refused(ferry_mpi_migrate(queue, ring, count, &
                     [ferry_column_of(id(:merge(3, 4, last)), id), columns(2)], to(:3)), &
                     "columns(2)")
        call expect(ferry_mpi_migrate(queue, ring, count, [ferry_column_of(id(:1), id)], to(:3)) &
                    == FERRY_ERR_BOUNDS, "too little capacity")
        call expect(index(ferry_last_error(), "capacity is 1") > 0, "the message for that")

        call ok(ferry_mpi_migrate(queue, ring, count, columns, to(:3)))
        call ok(ferry_copy(queue, ids, id(:2)))
        call ok(ferry_copy(queue, vs, v(:, :2)))
        call expect(count == 2 .and. all(ids == 10*previous + [2, 3]), "the ids that came")
        call expect(all(nint(vs) == 10*previous + reshape([3, 4, 5, 6], [2, 2])), "their vectors")
        call ok(ferry_free(queue, id))
        call ok(ferry_free(queue, v))
        call ok(ferry_free(queue, to))
    end subroutine

end program
