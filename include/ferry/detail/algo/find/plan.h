/* What all searches and counts share. A result is a sum or a maximum of integers, so the order of
 * the atomic operations that make it does not matter. */
#ifndef FERRY_DETAIL_ALGO_FIND_PLAN_H
#define FERRY_DETAIL_ALGO_FIND_PLAN_H

#include <ferry/atomic.h>
#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/find.h>

#define FERRY_DETAIL_SAME_INDEX(...) FERRY_DETAIL_FIRST(__VA_ARGS__)

enum { ferry_detail_find_block = FERRY_DETAIL_SERIAL_BELOW_ELEMENTS };

/* It lies in the workspace's tickets, so it is all zeros between calls. */
typedef struct ferry_detail_find_state {
    uint64_t found; /* a count; or the complement of the least index, so that 0 is none */
    uint64_t next_block;
    uint32_t ticket;
} ferry_detail_find_state;

typedef struct ferry_detail_find_plan {
    size_t n;
    const size_t *count;
    uintptr_t out, state;
    uint32_t parts;
    bool counts;
    ferry_detail_kernel_error count_error;
} ferry_detail_find_plan;

/* Checks the rest of a call whose input is checked, and completes the plan. Returns whether there
 * is a kernel to launch. */
FERRY_DETAIL_API bool ferry_detail_plan_find(ferry_detail_builder *builder,
                                             ferry_detail_find_plan *plan, size_t *out,
                                             ferry_detail_array in);

FERRY_DETAIL_INLINE ferry_detail_find_state *ferry_detail_state_of(ferry_detail_find_plan plan) {
    return (ferry_detail_find_state *)plan.state;
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_join_finds(ferry_detail_find_plan plan, uint64_t a,
                                                     uint64_t b) {
    uint64_t greater = a > b ? a : b;
    return plan.counts ? a + b : greater;
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_with_find(ferry_detail_find_plan plan, uint64_t found,
                                                    size_t index) {
    return ferry_detail_join_finds(plan, found, plan.counts ? 1 : ~index);
}

FERRY_DETAIL_INLINE bool ferry_detail_is_found_before(ferry_detail_find_plan plan, size_t index) {
    return !plan.counts && ~ferry_detail_peek_word(plan.state) < index;
}

FERRY_DETAIL_INLINE size_t ferry_detail_next_find_block(ferry_detail_find_plan plan) {
    return ferry_atomic_add(&ferry_detail_state_of(plan)->next_block, 1U) * ferry_detail_find_block;
}

FERRY_DETAIL_INLINE void ferry_detail_post_find(ferry_detail_find_plan plan, uint64_t found) {
    if (found != 0 && plan.counts) {
        (void)ferry_atomic_add(&ferry_detail_state_of(plan)->found, found);
    } else if (found != 0) {
        (void)ferry_atomic_max(&ferry_detail_state_of(plan)->found, found);
    }
}

FERRY_DETAIL_INLINE void ferry_detail_end_find(ferry_detail_find_plan plan, uint32_t parts) {
    ferry_detail_find_state *state = ferry_detail_state_of(plan);
    if (ferry_detail_finished_last((uintptr_t)&state->ticket, parts, plan.parts)) {
        uint64_t found = ferry_atomic_exchange(&state->found, 0U);
        size_t n = ferry_detail_counted(plan.n, plan.count);
        state->next_block = 0;
        ferry_detail_check_counted(plan.n, plan.count, plan.count_error);
        *(size_t *)plan.out = plan.counts ? found : ferry_detail_min_size(~found, n);
    }
}

FERRY_DETAIL_INLINE void ferry_detail_end_find_in_group(ferry_item it, ferry_detail_find_plan plan,
                                                        uint64_t found) {
    FERRY_DETAIL_UNROLL
    for (uint32_t distance = 1; distance < ferry_warp_width(it); distance *= 2) {
        found = ferry_detail_join_finds(plan, found, ferry_warp_shuffle_xor(it, found, distance));
    }
    if (ferry_lane(it) == 0) {
        ferry_detail_post_find(plan, found);
    }
    ferry_barrier(it);
    if (ferry_local_rank(it) == 0) {
        ferry_detail_end_find(plan, 1);
    }
}

#endif
