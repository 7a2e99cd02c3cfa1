/* How the groups of one launch bring their sums together: in a ferry_exact in the workspace, which
 * the first group clears, all add to, and the last to finish turns into the result. */
#ifndef FERRY_OFFLOAD_EXACT_GPU_TOTAL_H
#define FERRY_OFFLOAD_EXACT_GPU_TOTAL_H

/* The first ticket counts the groups that have finished. */
FERRY_DETAIL_INLINE uint32_t *exact_cleared_flag(exact_job job) {
    return (uint32_t *)job.tickets + 1;
}

FERRY_DETAIL_INLINE void exact_clear_total(ferry_item it, exact_job job) {
    for (uint32_t word = ferry_local_rank(it); word < FERRY_EXACT_WORDS;
         word += ferry_local_volume(it)) {
        *exact_word((ferry_exact *)job.partials, word) = 0;
    }
    ferry_barrier(it);
    if (ferry_local_rank(it) == 0) {
        ferry_store_release(exact_cleared_flag(job), 1);
    }
}

FERRY_DETAIL_INLINE void exact_await_clearing(ferry_item it, exact_job job) {
    while (ferry_local_rank(it) == 0 && ferry_load_acquire(exact_cleared_flag(job)) == 0) {
    }
    ferry_barrier(it);
}

/* Carrying is serial, so it is done in shared memory, and for rounding only where digits are. */
FERRY_DETAIL_INLINE void exact_deliver(ferry_item it, exact_job job) {
    FERRY_SHARED int64_t words[FERRY_EXACT_WORDS];
    FERRY_SHARED uint32_t first, last;
    ferry_exact *sum = (ferry_exact *)words, *out = (ferry_exact *)job.out;
    uint32_t rank = ferry_local_rank(it), threads = ferry_local_volume(it);
    bool accumulates = job.out_bytes == sizeof(ferry_exact);
    if (rank == 0) {
        *exact_cleared_flag(job) = 0;
        first = last = FERRY_EXACT_UNITS_DIGIT;
    }
    ferry_barrier(it);
    for (uint32_t word = rank; word < FERRY_EXACT_WORDS; word += threads) {
        int64_t value = *exact_word((ferry_exact *)job.partials, word);
        *exact_word(sum, word) = exact_plus(value, accumulates ? *exact_word(out, word) : 0);
        if (value != 0 && word < FERRY_EXACT_DIGITS) {
            ferry_atomic_min(&first, word);
            ferry_atomic_max(&last, word);
        }
    }
    ferry_barrier(it);
    if (!accumulates) {
        if (rank == 0) {
            exact_round_into((void *)job.out, job.out_bytes, sum, first, last);
        }
        return;
    }
    if (rank == 0) {
        exact_normalise(sum);
    }
    ferry_barrier(it);
    for (uint32_t word = rank; word < FERRY_EXACT_WORDS; word += threads) {
        *exact_word(out, word) = *exact_word(sum, word);
    }
}

/* For a group that has added its sum. */
FERRY_DETAIL_INLINE void exact_finish_total(ferry_item it, exact_job job) {
    ferry_barrier(it);
    bool is_last =
        ferry_local_rank(it) == 0 && ferry_detail_finished_last(job.tickets, 1, job.parts);
    if (ferry_barrier_any(it, is_last)) {
        exact_deliver(it, job);
    }
}

#endif
