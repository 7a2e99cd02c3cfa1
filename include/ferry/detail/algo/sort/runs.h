/* Whether a GPU's passes should sort only by the high digits. That leaves *runs* of keys which
 * agree in those, and one more kernel finishes the runs in shared memory. */
#ifndef FERRY_DETAIL_ALGO_SORT_RUNS_H
#define FERRY_DETAIL_ALGO_SORT_RUNS_H

#include <ferry/detail/algo/sort/plan.h>

typedef struct ferry_detail_radix_range {
    size_t begin, end;
} ferry_detail_radix_range;

/* It is followed by the ranges that were too long or too crowded to finish. */
typedef struct __attribute__((aligned(16))) ferry_detail_radix_runs {
    uint32_t low_digits; /* that the passes leave out */
    uint32_t range_count;
} ferry_detail_radix_runs;

/* Finishing takes somewhat longer than one pass. */
enum { ferry_detail_radix_least_low_digits = 2 };

/* What the counts of one digit's values say about the keys. */
typedef struct ferry_detail_radix_spread {
    float share; /* of the commonest value */
    /* Pearson's chi-squared over its degrees of freedom. It is about 1 for random keys, and m if
     * they come in random clumps of m, such as copies of one key. */
    float clump;
} ferry_detail_radix_spread;

/* Evenly spaced keys have even digits however many copies there are of each. So the keys whose hash
 * is low are also counted, by a digit of another hash. This takes all copies of a key, or none. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_radix_hash(uint64_t key) {
    return (uint32_t)key * 0x2C1B3C6DU + (uint32_t)(key >> 32) * 0x297A2D39U + 0x85EBCA6BU;
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_radix_sample_digit(uint32_t hash) {
    hash *= 0x9E3779B1U;
    return (hash ^ hash >> 15) * 0x85EBCA6BU >> (32 - ferry_detail_radix_bits);
}

/* The bound on the hash that samples about 4,096 of `n` keys, and at most a sixteenth. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_radix_sampled_below(size_t n) {
    return (uint32_t)ferry_detail_min_size(((size_t)4096 << 32) / n + 1, 1U << 28);
}

FERRY_DETAIL_INLINE bool ferry_detail_radix_is_even(ferry_detail_radix_spread spread) {
    return spread.share <= 2 / (float)ferry_detail_radix;
}

/* How many low digits to leave to the finish, or 0. `copies` is the sample's clump. It takes the
 * digits to be independent. If they are not, the sort is slower, but no run has more than 1/128 of
 * the keys: the last digit that the passes take is even. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_radix_low_digits(const ferry_detail_radix_spread *spreads,
                                                           uint32_t digits, size_t n, float copies,
                                                           uint32_t window_keys) {
    enum { deviations = 5 };
    float run = (float)n;
    for (uint32_t low = digits; low-- > ferry_detail_radix_least_low_digits;) {
        run *= spreads[low].share;
        float room = (float)window_keys - run - spreads[low].clump;
        if (ferry_detail_radix_is_even(spreads[low]) && room > 0 &&
            room * room >= deviations * deviations * run) {
            /* The next two digits choose a key's bucket. Copies of a key share one, and cost time
             * that only more passes saved can pay for. */
            bool fills_buckets = ferry_detail_radix_is_even(spreads[low - 1]) &&
                                 ferry_detail_radix_is_even(spreads[low - 2]) &&
                                 copies <= (float)low;
            return fills_buckets ? low : 0;
        }
    }
    return 0;
}

#endif
