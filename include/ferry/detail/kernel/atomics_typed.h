/* Part of ferry/detail/kernel/atomics.h: the functions for one type. */

#define FERRY_DETAIL_TO_BITS(value) __builtin_bit_cast(FERRY_DETAIL_UNSIGNED, value)
#define FERRY_DETAIL_FROM_BITS(bits) __builtin_bit_cast(FERRY_DETAIL_NUMBER, bits)

FERRY_DETAIL_INLINE FERRY_DETAIL_NUMBER FERRY_DETAIL_TYPED(exchange)(void *pointer,
                                                                     FERRY_DETAIL_NUMBER value) {
    return FERRY_DETAIL_FROM_BITS(__scoped_atomic_exchange_n(
        (FERRY_DETAIL_UNSIGNED *)pointer, FERRY_DETAIL_TO_BITS(value), FERRY_DETAIL_RELAXED));
}

FERRY_DETAIL_INLINE FERRY_DETAIL_NUMBER FERRY_DETAIL_TYPED(compare_swap)(
    void *pointer, FERRY_DETAIL_NUMBER expected, FERRY_DETAIL_NUMBER desired) {
    FERRY_DETAIL_UNSIGNED bits = FERRY_DETAIL_TO_BITS(expected);
    __scoped_atomic_compare_exchange_n((FERRY_DETAIL_UNSIGNED *)pointer, &bits,
                                       FERRY_DETAIL_TO_BITS(desired), false, __ATOMIC_RELAXED,
                                       FERRY_DETAIL_RELAXED);
    return FERRY_DETAIL_FROM_BITS(bits);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_NUMBER FERRY_DETAIL_TYPED(load_acquire)(const void *pointer) {
    return FERRY_DETAIL_FROM_BITS(
        FERRY_DETAIL_SIZED(load_acquire_)((const FERRY_DETAIL_UNSIGNED *)pointer));
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_TYPED(store_release)(void *pointer,
                                                           FERRY_DETAIL_NUMBER value) {
    FERRY_DETAIL_SIZED(store_release_)((FERRY_DETAIL_UNSIGNED *)pointer,
                                       FERRY_DETAIL_TO_BITS(value));
}

#ifdef FERRY_DETAIL_IS_REAL
/* Most calls change nothing, and a load is all that they need. A GPU's race checker would take a
 * load of shared memory for a plain one, so a swap that changes nothing reads that. */
FERRY_DETAIL_INLINE FERRY_DETAIL_NUMBER FERRY_DETAIL_TYPED(extreme)(void *pointer,
                                                                    FERRY_DETAIL_NUMBER value,
                                                                    bool maximum) {
    FERRY_DETAIL_UNSIGNED key = FERRY_DETAIL_SIZED(key_of_f)(value, maximum);
    FERRY_DETAIL_NUMBER seen = ferry_detail_is_shared(pointer)
                                   ? FERRY_DETAIL_TYPED(compare_swap)(pointer, value, value)
                                   : FERRY_DETAIL_FROM_BITS(__scoped_atomic_load_n(
                                         (FERRY_DETAIL_UNSIGNED *)pointer, FERRY_DETAIL_RELAXED));
    while (key < FERRY_DETAIL_SIZED(key_of_f)(seen, maximum)) {
        FERRY_DETAIL_NUMBER expected = seen;
        seen = FERRY_DETAIL_TYPED(compare_swap)(pointer, expected, value);
        if (FERRY_DETAIL_TO_BITS(seen) == FERRY_DETAIL_TO_BITS(expected)) {
            break;
        }
    }
    return seen;
}
#else
FERRY_DETAIL_INLINE FERRY_DETAIL_NUMBER FERRY_DETAIL_TYPED(extreme)(void *pointer,
                                                                    FERRY_DETAIL_NUMBER value,
                                                                    bool maximum) {
    FERRY_DETAIL_NUMBER *number = (FERRY_DETAIL_NUMBER *)pointer;
    return maximum ? __scoped_atomic_fetch_max(number, value, FERRY_DETAIL_RELAXED)
                   : __scoped_atomic_fetch_min(number, value, FERRY_DETAIL_RELAXED);
}
#endif

FERRY_DETAIL_INLINE FERRY_DETAIL_NUMBER FERRY_DETAIL_TYPED(min)(void *pointer,
                                                                FERRY_DETAIL_NUMBER value) {
    return FERRY_DETAIL_TYPED(extreme)(pointer, value, false);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_NUMBER FERRY_DETAIL_TYPED(max)(void *pointer,
                                                                FERRY_DETAIL_NUMBER value) {
    return FERRY_DETAIL_TYPED(extreme)(pointer, value, true);
}

#undef FERRY_DETAIL_TO_BITS
#undef FERRY_DETAIL_FROM_BITS
#undef FERRY_DETAIL_SUFFIX
#undef FERRY_DETAIL_IS_REAL
