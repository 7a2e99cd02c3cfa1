! Vectors, coefficients and sparse products.
module linear_tests
    use support
    implicit none
    private
    public :: test_linear

    real(real64), pointer :: x(:), y(:), scalars(:)

contains

    subroutine test_linear()
        x => doubles([1, 2, 2])
        y => doubles([10, 20, 30])
        scalars => doubles([6, 3])
        call test_real()
        call test_single()
        call test_complex()
        call test_replays()
        call test_sparse()
        call test_bad_vectors()
    end subroutine

    subroutine test_real()
        real(real64) :: total
        type(ferry_coefficient) :: kept

        call ok(ferry_dot(queue, total, x, y))
        call expect(abs(total - 110) <= 0, "a dot product")
        call ok(ferry_norm(queue, total, x))
        call expect(abs(total - 3) < 1e-14_real64, "a norm")
        call ok(ferry_dot(queue, total, x(1:0), y(1:0)))
        call expect(abs(total) <= 0, "an empty dot product")
        call ok(ferry_axpy(queue, y, 2, x))
        call expect_start(y, [12, 24, 34], "an integer coefficient")
        call ok(ferry_scale(queue, y, 0.5))
        call expect_start(y, [6, 12, 17], "a coefficient of another kind")
        call ok(ferry_axpby(queue, y, scalars(2), x, -1.0_real64))
        call expect_start(y, [-3, -6, -11], "a coefficient on the device")
        call ok(ferry_axpy(queue, y, ferry_quotient(scalars(1), scalars(2)), x))
        call expect_start(y, [-1, -2, -7], "a quotient")
        kept = ferry_times(-2, ferry_quotient(scalars(1), scalars(2)))
        call ok(ferry_axpby(queue, y, ferry_times(2, scalars(2)), x, kept))
        call expect_start(y, [10, 20, 40], "multiples")
    end subroutine

    subroutine test_single()
        real(real32), pointer :: v(:)
        complex(real32), pointer :: z(:)
        real(real64) :: wide
        complex(real32) :: total

        call ok(ferry_clone(queue, v, [4096.0, 1.0]))
        call ok(ferry_dot(queue, wide, v, v))
        call expect(abs(wide - 16777217) <= 0, "a sum of singles in double precision")
        call ok(ferry_clone(queue, z, [(1.0, 2.0)]))
        call ok(ferry_scale(queue, z, v(1)))
        call ok(ferry_dot(queue, total, z, z))
        call expect(abs(total - 5*4096.0**2) <= 0, "single complex numbers")
        call ok(ferry_free(queue, v))
        call ok(ferry_free(queue, z))
    end subroutine

    subroutine test_complex()
        complex(real64), pointer :: z(:), w(:)
        complex(real64) :: total, host(2)
        real(real64) :: length

        call ok(ferry_clone(queue, z, cmplx([1, 2], [2, 4], real64)))
        call ok(ferry_clone(queue, w, cmplx([0, 1], [1, 0], real64)))
        call ok(ferry_dot(queue, total, z, w))
        call expect(abs(total - (4, -3)) <= 0, "x is conjugated")
        call ok(ferry_dot_unconjugated(queue, total, z, w))
        call expect(abs(total - (0, 5)) <= 0, "x is not conjugated")
        call ok(ferry_norm(queue, length, z))
        call expect(abs(length - 5) < 1e-14_real64, "a complex norm")
        call ok(ferry_axpby(queue, z, (0.0, 1.0), w, ferry_times((0.0_real64, 2.0_real64), w(1))))
        call ok(ferry_copy(queue, host, z))
        call expect(all(abs(host - [(-3, -4), (-4, -7)]) <= 0), "complex coefficients")
        call refused(ferry_norm(queue, total, z), "out is complex(8); make it real")
        call refused(ferry_scale(queue, x, w(1)), "a is complex, but the elements are real")
        call ok(ferry_free(queue, z))
        call ok(ferry_free(queue, w))
    end subroutine

    subroutine test_replays()
        real(real64), pointer :: pinned
        real(real64) :: ordinary
        type(ferry_graph) :: graph

        call ok(ferry_alloc_pinned(queue, pinned))
        call ok(ferry_fill(queue, y, 1.0_real64))
        call ok(ferry_queue_wait(queue))
        pinned = 0
        ordinary = 10
        call ok(ferry_graph_begin(queue))
        call ok(ferry_axpby(queue, y, pinned, x, ordinary))
        graph = ferry_graph_end(queue)
        pinned = 2
        ordinary = 0
        call ok(ferry_graph_replay(queue, graph))
        call expect_start(y, [12, 14, 14], "only a pinned coefficient is read in the replay")
        call ferry_graph_destroy(graph)
        call ok(ferry_free(queue, pinned))
    end subroutine

    ! The matrix has the rows [1 0 2] and [0 3 0].
    subroutine test_sparse()
        real(real64), pointer :: a(:), out(:)
        integer, pointer :: columns(:), offsets(:)

        a => doubles([1, 2, 3])
        out => doubles([0, 0])
        columns => ints([1, 3, 2])
        offsets => ints([1, 3, 4])
        call ok(ferry_csr_multiply(queue, out, a, columns, offsets, x, counts_from_one=.true.))
        call expect_start(out, [5, 6], "a matrix that counts from 1")
        call ok(ferry_csr_multiply(queue, out, a, longs([0, 2, 1]), ints([0, 2, 3]), x, alpha=-1))
        call expect_start(out, [-5, -6], "a matrix that counts from 0")
        call ok(ferry_csr_multiply(queue, out, a, columns, longs([1, 3, 4]), x, scalars(1), &
                                   ferry_quotient(scalars(1), scalars(2)), .true.))
        call expect_start(out, [20, 24], "alpha and beta")

        call refused(ferry_csr_multiply(queue, y, a, columns, offsets, x), "4, one more than y")
        call refused(ferry_csr_multiply(queue, out, a, columns(:2), offsets, x), "columns has 2")
        call refused(ferry_csr_multiply(queue, out, a, a, offsets, x), "columns is real(8)")
        call refused(ferry_csr_multiply(queue, out, a, columns, offsets, columns), "x is integer")
        call ok(ferry_csr_multiply(queue, out, a, ints([0, 2, 1]), offsets, x))
        call refused(ferry_queue_wait(queue), "whether they count from one")
    end subroutine

    subroutine test_bad_vectors()
        real(real64), pointer :: none
        real(real32) :: narrow
        type(ferry_coefficient) :: unset

        nullify (none)
        call refused(ferry_dot(queue, narrow, x, y), "out cannot hold the sum")
        call refused(ferry_dot(queue, scalars, x, y), "out has 2 elements; give it 1")
        call refused(ferry_axpy(queue, y(:2), 1, x), "y has 2 elements, but x has 3")
        call refused(ferry_scale(queue, ints([1]), 2), "x is integer(4); make it real or complex")
        call refused(ferry_scale(queue, x, .true.), "a is logical(4); make it a number")
        call refused(ferry_scale(queue, x, scalars), "a has 2 elements")
        call refused(ferry_scale(queue, x, ints([2])), "a is integer(4); make it real or complex")
        call refused(ferry_scale(queue, x, none), "a is not allocated or associated")
        call refused(ferry_scale(queue, x, unset), "a is not set")
        call refused(ferry_axpby(queue, y, 1, x, ferry_quotient(scalars(1), 2.0)), "b is not set")
        call refused(ferry_scale(queue, x, ferry_times(scalars(1), 2)), "a is not set")
        call refused(ferry_scale(queue, x, ferry_times(2, unset)), "a is not set")
        call expect_start(x, [1, 2, 2], "nothing was written")
    end subroutine

end module
