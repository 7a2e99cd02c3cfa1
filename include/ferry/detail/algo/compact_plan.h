/* What all compactions share: the checks and the result. */
#ifndef FERRY_DETAIL_ALGO_COMPACT_PLAN_H
#define FERRY_DETAIL_ALGO_COMPACT_PLAN_H

#include <ferry/atomic.h>
#include <ferry/detail/algo/lookback_board.h>
#include <ferry/detail/tuning/compact.h>
#include <ferry/select.h>

/* What a stretch of the input has kept, and the index of the last of those, if any. */
typedef struct ferry_detail_kept {
    size_t count, last;
} ferry_detail_kept;

FERRY_DETAIL_INLINE ferry_detail_kept ferry_detail_join_kept(ferry_detail_kept earlier,
                                                             ferry_detail_kept later) {
    ferry_detail_kept both = {earlier.count + later.count,
                              later.count > 0 ? later.last : earlier.last};
    return both;
}

typedef struct ferry_detail_compact_plan {
    size_t *lengths;
    const uint8_t *flags;
    const size_t *count;
    size_t n;
    uintptr_t result;
    uintptr_t board;   /* of a GPU; on a CPU, the ferry_detail_kept of all chunks so far */
    uintptr_t tickets; /* of a CPU: the next chunk to take, and the next to get its place */
    uintptr_t total;   /* where a partition counts what it will keep */
    uint32_t rows;     /* the elements of a thread, on a GPU */
    uint32_t threads;  /* of a CPU */
    bool only_counts, is_in_place;
} ferry_detail_compact_plan;

/* The arrays of a call. Those that an instance lacks have no name. */
typedef struct ferry_detail_compact_arrays {
    ferry_detail_array out, lengths, count, in, flags;
} ferry_detail_compact_arrays;

/* Checks a call, but for its input. Returns whether there is anything to launch. */
FERRY_DETAIL_GENERATED bool ferry_detail_begin_compaction(ferry_detail_batch *batch,
                                                          ferry_detail_compact_plan *plan,
                                                          const ferry_detail_compact_arrays *arrays,
                                                          size_t n, ferry_select_options options) {
    enum { outputs = 3, all = 6, out = 0, in = 3 };
    const ferry_detail_array each[all] = {arrays->out,   arrays->lengths,
                                          arrays->count, arrays->in,
                                          arrays->flags, FERRY_DETAIL_ARRAY(options.count)};
    const size_t sizes[all] = {n, n, 1, n, n, options.count != NULL};
    ferry_detail_batch_check_output(batch, arrays->out, n);
    ferry_detail_batch_check_output(batch, arrays->lengths, n);
    ferry_detail_batch_check(batch, arrays->flags, n);
    ferry_detail_batch_check_count(batch, options.count);
    if (n == 0) {
        ferry_detail_batch_store(batch, arrays->count, &n);
    } else {
        plan->result = ferry_detail_batch_result(batch, arrays->count);
    }
    for (size_t a = 0; a < outputs; a++) {
        for (size_t b = a + 1; b < all; b++) {
            ferry_detail_batch_check_apart(batch, each[a], sizes[a], each[b], sizes[b],
                                           a == out && b == in ? ferry_detail_share_in_place
                                                               : ferry_detail_share_nothing);
        }
    }
    plan->lengths = (size_t *)arrays->lengths.pointer;
    plan->flags = (const uint8_t *)arrays->flags.pointer;
    plan->count = options.count;
    plan->n = n;
    plan->is_in_place = arrays->out.pointer == arrays->in.pointer;
    return n > 0 && batch->status == FERRY_OK;
}

/* Whether `kept` elements, of `length` from `first` on, are already where they belong. Writing them
 * again would race with a neighbour that compares its first element with the last of them. */
FERRY_DETAIL_INLINE bool ferry_detail_stays_put(ferry_detail_compact_plan plan, size_t place,
                                                size_t kept, size_t first, size_t length) {
    return plan.is_in_place && place == first && kept == length;
}

/* Writes the count, and the length of the last run, which no later one has closed. */
FERRY_DETAIL_INLINE void ferry_detail_finish_compaction(ferry_detail_compact_plan plan,
                                                        ferry_detail_kept all, size_t n) {
    if (plan.lengths != NULL && all.count > 0) {
        plan.lengths[all.count - 1] = n - all.last;
    }
    *(size_t *)plan.result = all.count;
}

/* Run `j` of a stretch, whose runs start at `first + starts[]`, closes the run before it. */
FERRY_DETAIL_INLINE void ferry_detail_close_run(ferry_detail_compact_plan plan,
                                                ferry_detail_kept before, size_t first,
                                                const uint16_t *starts, uint32_t j) {
    FERRY_DETAIL_GLOBAL size_t *lengths =
        (FERRY_DETAIL_GLOBAL size_t *)(void *)plan.lengths + before.count;
    if (j > 0) {
        lengths[j - 1] = (uint32_t)(starts[j] - starts[j - 1]);
    } else if (before.count > 0) {
        lengths[-1] = first + starts[0] - before.last;
    }
}

#endif
