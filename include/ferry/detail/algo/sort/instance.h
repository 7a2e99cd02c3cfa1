/* The template of the radix sort, which defines a static ferry_detail_radix_instance.
 *
 * FERRY_NAME is its name. FERRY_KEY_TYPE, and the optional FERRY_VALUE_TYPE, are unsigned integers
 * that stand for all types of their size: the job says how keys are ordered. */
#include <ferry/atomic.h>
#include <ferry/collectives.h>
#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/detail/algo/common/resident.h>
#include <ferry/detail/algo/common/shared_limit.h>
#include <ferry/detail/algo/sort/runs.h>
#include <ferry/detail/arch/tuning/sort.h>

#define FERRY_DETAIL_RADIX_KEY FERRY_DETAIL_MY(key)
#define FERRY_DETAIL_RADIX_WORD FERRY_DETAIL_MY(word)
#define FERRY_DETAIL_RADIX_DIGIT FERRY_DETAIL_MY(digit)

/* Left to itself, the optimiser takes longer over the CPU's copy of a kernel than over the rest. */
#define FERRY_DETAIL_RADIX_ROLLED _Pragma("clang loop unroll(disable) vectorize(disable)")
#if FERRY_DETAIL_ON_GPU
#define FERRY_DETAIL_RADIX_UNROLLED FERRY_DETAIL_UNROLL
#else
#define FERRY_DETAIL_RADIX_UNROLLED FERRY_DETAIL_RADIX_ROLLED
#endif

/* The caller's elements have other types than these. */
typedef FERRY_KEY_TYPE __attribute__((may_alias)) FERRY_DETAIL_RADIX_KEY;
typedef __typeof__((FERRY_KEY_TYPE)0 + 0U) FERRY_DETAIL_RADIX_WORD;
#ifdef FERRY_VALUE_TYPE
typedef FERRY_VALUE_TYPE __attribute__((may_alias)) FERRY_DETAIL_VALUE;
enum { FERRY_DETAIL_MY(value_size) = sizeof(FERRY_VALUE_TYPE) };
#else
typedef uint32_t FERRY_DETAIL_VALUE;
enum { FERRY_DETAIL_MY(value_size) = 0 };
#endif
enum {
    FERRY_DETAIL_MY(key_size) = sizeof(FERRY_KEY_TYPE),
    FERRY_DETAIL_MY(finishes_runs) = sizeof(FERRY_KEY_TYPE) > ferry_detail_radix_least_low_digits
};

/* How to get some bits of a key's place in the order. */
typedef struct {
    FERRY_DETAIL_RADIX_WORD flip, mask;
    uint32_t shift;
    bool is_float;
} FERRY_DETAIL_RADIX_DIGIT;

/* At most `most` of the job's bits, from its `first` on. */
FERRY_DETAIL_INLINE FERRY_DETAIL_RADIX_DIGIT FERRY_DETAIL_MY(bits_of)(ferry_detail_radix_job job,
                                                                      uint32_t first,
                                                                      uint32_t most) {
    uint32_t shift = job.begin_bit + first;
    uint32_t bits = ferry_detail_min_u32(most, job.end_bit - shift);
    FERRY_DETAIL_RADIX_DIGIT digit = {
        (FERRY_DETAIL_RADIX_WORD)job.flip,
        (FERRY_DETAIL_RADIX_WORD)(bits == 0 ? 0 : UINT64_MAX >> (64 - bits)), shift,
        FERRY_DETAIL_MY(key_size) >= sizeof(float) && job.is_float};
    return digit;
}

FERRY_DETAIL_INLINE FERRY_DETAIL_RADIX_DIGIT
FERRY_DETAIL_MY(digit_for)(ferry_detail_radix_job job) {
    return FERRY_DETAIL_MY(bits_of)(job, job.pass * ferry_detail_radix_bits,
                                    ferry_detail_radix_bits);
}

/* The unsigned integer that sorts as a float does. Both zeros give one, and so do all NaNs. */
FERRY_DETAIL_INLINE FERRY_DETAIL_RADIX_WORD
FERRY_DETAIL_MY(from_float)(FERRY_DETAIL_RADIX_DIGIT digit, FERRY_DETAIL_RADIX_WORD key) {
    const FERRY_DETAIL_RADIX_WORD sign = (FERRY_DETAIL_RADIX_WORD)1 << (8 * sizeof key - 1);
    const uint64_t infinity = sizeof key == sizeof(float) ? 0x7F800000 : 0x7FF0000000000000;
    FERRY_DETAIL_RADIX_WORD magnitude = key & ~sign;
    FERRY_DETAIL_RADIX_WORD place = key >= sign ? sign - magnitude : sign + magnitude;
    return magnitude > infinity ? ~digit.flip : place;
}

FERRY_DETAIL_INLINE FERRY_DETAIL_RADIX_WORD
FERRY_DETAIL_MY(of_integer)(FERRY_DETAIL_RADIX_DIGIT digit, FERRY_DETAIL_RADIX_WORD key) {
    return (key ^ digit.flip) >> digit.shift & digit.mask;
}

FERRY_DETAIL_INLINE FERRY_DETAIL_RADIX_WORD FERRY_DETAIL_MY(of_key)(FERRY_DETAIL_RADIX_DIGIT digit,
                                                                    FERRY_DETAIL_RADIX_WORD key) {
    return FERRY_DETAIL_MY(of_integer)(
        digit, digit.is_float ? FERRY_DETAIL_MY(from_float)(digit, key) : key);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_RADIX_WORD FERRY_DETAIL_MY(key_at)(uintptr_t keys, size_t at) {
    return ((const FERRY_DETAIL_GLOBAL FERRY_DETAIL_RADIX_KEY *)keys)[at];
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(value_at)(uintptr_t values, size_t at) {
    return FERRY_DETAIL_MY(value_size) == 0 || values == 0
               ? (FERRY_DETAIL_VALUE)at
               : ((const FERRY_DETAIL_GLOBAL FERRY_DETAIL_VALUE *)values)[at];
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(put_key)(ferry_detail_radix_move move, size_t at,
                                                  FERRY_DETAIL_RADIX_WORD key) {
    if (FERRY_DETAIL_MY(value_size) == 0 || move.to.keys != 0) {
        ((FERRY_DETAIL_GLOBAL FERRY_DETAIL_RADIX_KEY *)move.to.keys)[at] =
            (FERRY_DETAIL_RADIX_KEY)key;
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(put_value)(ferry_detail_radix_move move, size_t at,
                                                    FERRY_DETAIL_VALUE value) {
    if (FERRY_DETAIL_MY(value_size) == sizeof(uint32_t) && move.widens) {
        ((FERRY_DETAIL_GLOBAL size_t *)move.to.values)[at] = value;
    } else if (FERRY_DETAIL_MY(value_size) != 0) {
        ((FERRY_DETAIL_GLOBAL FERRY_DETAIL_VALUE *)move.to.values)[at] = value;
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(put)(ferry_detail_radix_move move, size_t at,
                                              FERRY_DETAIL_RADIX_WORD key,
                                              FERRY_DETAIL_VALUE value) {
    FERRY_DETAIL_MY(put_key)(move, at, key);
    FERRY_DETAIL_MY(put_value)(move, at, value);
}

/* Moves the job's arrays to its start. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(skip_to_start)(ferry_detail_radix_job *job) {
    size_t start = job->start != NULL ? *job->start : 0;
    size_t keys = start * FERRY_DETAIL_MY(key_size), values = start * FERRY_DETAIL_MY(value_size);
    job->keys_in = (const void *)((uintptr_t)job->keys_in + keys);
    job->keys_out = (void *)((uintptr_t)job->keys_out + keys);
    job->values_in = (const void *)((uintptr_t)job->values_in + values);
    job->values_out = (void *)((uintptr_t)job->values_out + values);
    job->odd.keys += keys;
    job->odd.values += values;
    job->even.keys += keys;
    job->even.values += values;
}

#include <ferry/detail/algo/sort/cpu.h>
#include <ferry/detail/algo/sort/gpu_tile.h>
#include <ferry/detail/algo/sort/gpu_write.h>

#include <ferry/detail/algo/sort/gpu.h>
#include <ferry/detail/algo/sort/gpu_digit_histogram.h>
#include <ferry/detail/algo/sort/gpu_finish.h>
#include <ferry/detail/algo/sort/gpu_ranges.h>
#include <ferry/detail/algo/sort/gpu_steps.h>

FERRY_DETAIL_GENERATED void FERRY_NAME(ferry_detail_builder *builder, ferry_detail_radix_job job) {
    job.count_error = ferry_detail_builder_count_error(builder, job.count);
    if (builder->on_groups) {
        FERRY_DETAIL_MY(add_groups)(builder, job);
    } else {
        FERRY_DETAIL_MY(add_cores)(builder, job);
    }
}

#undef FERRY_DETAIL_RADIX_ROLLED
#undef FERRY_DETAIL_RADIX_UNROLLED
#undef FERRY_DETAIL_RADIX_KEY
#undef FERRY_DETAIL_RADIX_WORD
#undef FERRY_DETAIL_RADIX_DIGIT
#include <ferry/detail/algo/common/end.h>
