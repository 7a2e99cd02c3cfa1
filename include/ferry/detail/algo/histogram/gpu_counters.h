/* The counters that a group keeps in shared memory: a table of all bins, or slots for some. */
#ifndef FERRY_DETAIL_ALGO_HISTOGRAM_GPU_COUNTERS_H
#define FERRY_DETAIL_ALGO_HISTOGRAM_GPU_COUNTERS_H

#include <ferry/detail/algo/common/group_support.h>
#include <ferry/detail/algo/histogram/plan.h>

FERRY_DETAIL_COLLECTIVE void ferry_detail_clear_shared_words(ferry_item it, uint32_t count) {
    uint32_t *words = (uint32_t *)ferry_dynamic_shared(it);
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t at = ferry_local_rank(it); at < count; at += ferry_local_volume(it)) {
        words[at] = 0;
    }
    ferry_barrier(it);
}

/* Returns the thread's copy of the first counter. The first group also clears the result, which
 * saves a launch, and then takes the first ticket. */
FERRY_DETAIL_COLLECTIVE uint32_t *ferry_detail_open_table(ferry_item it,
                                                          ferry_detail_histogram_plan plan) {
    uint32_t rank = ferry_local_rank(it);
    bool clears = plan.ticket != 0 && ferry_group_id(it, 0) == 0;
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t bin = rank; clears && bin < plan.bins; bin += ferry_local_volume(it)) {
        plan.counts[bin] = 0;
    }
    ferry_detail_clear_shared_words(it, plan.bins * plan.copies);
    if (clears && rank == 0) {
        ferry_store_release((uint32_t *)plan.ticket, 1);
    }
    return (uint32_t *)ferry_dynamic_shared(it) + (rank & (plan.copies - 1));
}

/* Adds the table to the result, once that has been cleared. Like a look-back, the wait relies on
 * group 0 starting first, which CUDA does not promise. */
FERRY_DETAIL_COLLECTIVE void ferry_detail_close_table(ferry_item it,
                                                      ferry_detail_histogram_plan plan) {
    const uint32_t *table = (const uint32_t *)ferry_dynamic_shared(it);
    uint32_t *ticket = (uint32_t *)plan.ticket, rank = ferry_local_rank(it);
    /* The last thread is the likeliest to have had nothing to count. */
    bool waits = ticket != NULL && ferry_group_id(it, 0) > 0 && rank == ferry_local_volume(it) - 1;
    while (waits && ferry_load_acquire(ticket) == 0) {
    }
    ferry_barrier(it);
    if (waits && ferry_atomic_add(ticket, 1) == plan.parts - 1) {
        ferry_atomic_exchange(ticket, 0);
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t bin = rank; bin < plan.bins; bin += ferry_local_volume(it)) {
        uint32_t total = 0;
        for (uint32_t copy = 0; copy < plan.copies; copy++) {
            /* Each lane starts in a bank of its own. */
            total += table[bin * plan.copies + ((copy + rank) & (plan.copies - 1))];
        }
        if (plan.parts == 1 && !plan.accumulate) {
            plan.counts[bin] = total;
        } else if (total > 0) {
            ferry_atomic_add(&plan.counts[bin], total);
        }
    }
}

/* A slot is an owner, which is a bin plus 1, and a counter. Frequent bins tend to claim theirs
 * first, so the atomics that reach device memory seldom collide. */
FERRY_DETAIL_COLLECTIVE void ferry_detail_add_through_slot(ferry_item it,
                                                           ferry_detail_histogram_plan plan,
                                                           uint32_t bin, uint32_t amount) {
    if (bin >= plan.bins) {
        return;
    }
    const uint32_t golden_ratio = 0x9E3779B1U;
    uint32_t *owner = (uint32_t *)ferry_dynamic_shared(it) +
                      bin * golden_ratio / (UINT32_MAX / ferry_detail_histogram_slots + 1);
    uint32_t seen = ferry_atomic_compare_swap(owner, 0, bin + 1);
    if (seen == 0 || seen == bin + 1) {
        ferry_atomic_add(owner + ferry_detail_histogram_slots, amount);
    } else {
        ferry_atomic_add(&plan.counts[bin], amount);
    }
}

FERRY_DETAIL_COLLECTIVE void ferry_detail_close_slots(ferry_item it,
                                                      ferry_detail_histogram_plan plan) {
    const uint32_t *owners = (const uint32_t *)ferry_dynamic_shared(it);
    ferry_barrier(it);
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t slot = ferry_local_rank(it); slot < ferry_detail_histogram_slots;
         slot += ferry_local_volume(it)) {
        if (owners[slot] != 0) {
            ferry_atomic_add(&plan.counts[owners[slot] - 1],
                             owners[slot + ferry_detail_histogram_slots]);
        }
    }
}

#endif
