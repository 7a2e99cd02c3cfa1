! Random numbers.
module random_tests
    use support
    implicit none
    private
    public :: test_random

contains

    subroutine test_random()
        ! Random123's answer for a key and a counter of 0.
        integer(int64), parameter :: known(4) = [int(z"6627E8D5", int64), int(z"E169C58D", int64), &
                                                 int(z"BC57AC4C", int64), int(z"9B00DBD8", int64)]
        integer, parameter :: n = 4000
        integer, pointer :: bits(:)
        real(real32), pointer :: singles(:)
        real(real64), pointer :: x(:)
        integer :: words(4)
        real(real32) :: few(n)
        real(real64) :: whole(n), parts(n)

        bits => ints([0, 0, 0, 0])
        call ok(ferry_random_bits(queue, bits(:1), 0))
        call ok(ferry_random_bits(queue, bits(2:), 0, first=1))
        call ok(ferry_copy(queue, words, bits))
        call expect(all(modulo(int(words, int64), 2_int64**32) == known), "the known bits")
        call ok(ferry_random_bits(queue, bits, 2_int64**32))
        call ok(ferry_copy(queue, words, bits))
        call expect(words(1) /= known(1), "a seed has 64 bits")

        call ok(ferry_alloc(queue, singles, n))
        call ok(ferry_random_uniform(queue, singles, 0))
        call ok(ferry_copy(queue, few, singles))
        call expect(all(int(few(:4)*2.0**24) == shiftr(known, 8)), "uniform singles")
        call ok(ferry_random_normal(queue, singles, -1))
        call ok(ferry_copy(queue, few, singles))
        call expect(abs(sum(few)/n) < 0.1 .and. abs(sum(few**2)/n - 1) < 0.1, "normal singles")
        call ok(ferry_free(queue, singles))

        call ok(ferry_alloc(queue, x, n))
        call ok(ferry_random_uniform(queue, x, 0))
        call ok(ferry_copy(queue, whole, x))
        call expect(all(int(whole(:2)*2.0_real64**32, int64) == known(2::2)), "uniform doubles")
        call ok(ferry_random_normal(queue, x, 7))
        call ok(ferry_copy(queue, whole, x))
        call expect(abs(sum(whole**2)/n - 1) < 0.1_real64, "normal doubles")
        call ok(ferry_random_normal(queue, x, 7, 3_int64))
        call ok(ferry_copy(queue, parts, x))
        call expect(all(abs(parts(:n - 3) - whole(4:)) <= 0), "a later part of a sequence")

        call refused(ferry_random_bits(queue, x, 1), "out is real(8); make it integer(int32)")
        call refused(ferry_random_normal(queue, bits, 1), "out is integer(4); make it real")
        call refused(ferry_random_uniform(queue, x, 0.5), "seed is real(4); make it an integer")
        call refused(ferry_random_uniform(queue, x, 1, -1), "first is -1; make it 0 or more")
        call ok(ferry_free(queue, x))
    end subroutine

end module
