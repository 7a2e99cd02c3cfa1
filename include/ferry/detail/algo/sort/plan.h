/* What all instances of the radix sort share: the job, and the route that its data takes. */
#ifndef FERRY_DETAIL_ALGO_SORT_PLAN_H
#define FERRY_DETAIL_ALGO_SORT_PLAN_H

#include <ferry/detail/algo/common/builder.h>
#include <ferry/detail/item.h>

enum { ferry_detail_radix_bits = 8, ferry_detail_radix = 1 << ferry_detail_radix_bits };

typedef struct ferry_detail_radix_arrays {
    uintptr_t keys, values;
} ferry_detail_radix_arrays;

typedef struct ferry_detail_radix_job {
    const void *keys_in, *values_in; /* with no values_in, a key's value is its index */
    void *keys_out, *values_out;     /* with no keys_out, the sorted keys are dropped */
    size_t n;
    const size_t *count;
    const size_t *start; /* on the device: how many elements of each array to skip, or NULL */
    uint64_t flip;       /* the bits to invert, for keys to ascend as unsigned integers */
    uint32_t begin_bit, end_bit;
    bool is_float;
    bool widens; /* values_out is of size_t, though the instance has 4-byte values */

    /* The instance sets the rest, but keeps an `odd` that it is given. */
    bool in_place;
    bool even_keys_follow_values;
    ferry_detail_radix_arrays odd, even; /* where data lies with so many moves still to come */
    uintptr_t varying;                   /* a uint32_t, with a bit for each digit that varies */
    uintptr_t counts, states, ticket, totals;
    uintptr_t runs; /* a ferry_detail_radix_runs, or 0 if the passes sort by every digit */
    uint32_t pass, rows, parts, stretch;
    uint32_t tile_keys;
    uint32_t window_keys;   /* the most that a group can finish in shared memory */
    uint32_t sampled_below; /* a key is sampled if its hash is */
    size_t first_tile;
    size_t lead; /* how many keys ahead of its own a group warms the cache */
    ferry_detail_kernel_error count_error;
    uintptr_t levels; /* of a CPU, or 0 if it goes from the lowest digit */
} ferry_detail_radix_job;

/* Adds the steps of a checked job with at least one key. */
typedef void ferry_detail_radix_instance(ferry_detail_builder *builder, ferry_detail_radix_job job);

FERRY_DETAIL_INLINE uint32_t ferry_detail_radix_digits(ferry_detail_radix_job job) {
    return (job.end_bit - job.begin_bit + ferry_detail_radix_bits - 1) / ferry_detail_radix_bits;
}

/* What a pass does. One whose digit is constant need not move the data at all. */
typedef struct ferry_detail_radix_move {
    bool moves, sorts, widens;
    uint32_t sorts_before;
    ferry_detail_radix_arrays from, to;
} ferry_detail_radix_move;

FERRY_DETAIL_INLINE ferry_detail_radix_move
ferry_detail_radix_only_move(ferry_detail_radix_job job) {
    ferry_detail_radix_move move = {.moves = true,
                                    .widens = job.widens,
                                    .from = {(uintptr_t)job.keys_in, (uintptr_t)job.values_in},
                                    .to = {(uintptr_t)job.keys_out, (uintptr_t)job.values_out}};
    return move;
}

/* The data must move at least once, and in place an even number of times. Where the varying digits
 * do not see to that, the first pass with a constant one copies. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_radix_moving(ferry_detail_radix_job job,
                                                       uint32_t varying) {
    bool copies = varying == 0 || (job.in_place && __builtin_popcount(varying) % 2 == 1);
    return copies ? varying | (varying + 1) : varying;
}

/* The pass that makes move number `turn`, or else one that makes none. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_radix_pass_of(ferry_detail_radix_job job,
                                                        uint32_t varying, uint32_t turn) {
    uint32_t moving = ferry_detail_radix_moving(job, varying);
    _Pragma("clang loop unroll(disable)") for (; turn > 0; turn--) {
        moving &= moving - 1;
    }
    return (uint32_t)__builtin_ctz(moving | 1U << 31);
}

FERRY_DETAIL_INLINE ferry_detail_radix_move ferry_detail_radix_route(ferry_detail_radix_job job,
                                                                     uint32_t varying, size_t n) {
    uint32_t moving = ferry_detail_radix_moving(job, varying);
    uint32_t earlier = (1U << job.pass) - 1;
    int to_come = __builtin_popcount(moving >> job.pass >> 1);
    if (job.even_keys_follow_values) {
        job.even.keys = job.even.values + n * sizeof(uint32_t);
    }
    ferry_detail_radix_move move = ferry_detail_radix_only_move(job);
    move.moves = (moving >> job.pass & 1) != 0;
    move.sorts = (varying >> job.pass & 1) != 0;
    move.sorts_before = (uint32_t)__builtin_popcount(varying & earlier);
    bool to_odd = to_come % 2 == 1;
    if ((moving & earlier) != 0) {
        move.from.keys = to_odd ? job.even.keys : job.odd.keys;
        move.from.values = to_odd ? job.even.values : job.odd.values;
    }
    if (to_come > 0) {
        move.to.keys = to_odd ? job.odd.keys : job.even.keys;
        move.to.values = to_odd ? job.odd.values : job.even.values;
        move.widens = false;
    }
    return move;
}

/* Finds room for the data between moves, and returns the number of passes. */
FERRY_DETAIL_API uint32_t ferry_detail_radix_prepare(ferry_detail_builder *builder,
                                                     ferry_detail_radix_job *job, size_t key_size,
                                                     size_t value_size);

#endif
