/* What all compactions share: the checks and the result. */
#ifndef FERRY_DETAIL_ALGO_SELECT_PLAN_H
#define FERRY_DETAIL_ALGO_SELECT_PLAN_H

#include <ferry/atomic.h>
#include <ferry/detail/algo/common/cpu_tile_order.h>
#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/detail/algo/common/resident.h>
#include <ferry/detail/algo/common/tile_status.h>
#include <ferry/detail/arch/tuning/select.h>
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

/* A partition counts before it moves. In place, it then restores the side that it has set aside. */
typedef enum ferry_detail_compact_pass {
    ferry_detail_pass_moves,
    ferry_detail_pass_counts,
    ferry_detail_pass_restores
} ferry_detail_compact_pass;

typedef struct ferry_detail_compact_plan {
    size_t *lengths;
    const uint8_t *flags;
    const size_t *count;
    size_t n;
    uintptr_t result;
    uintptr_t tile_status; /* of a GPU */
    uintptr_t total;       /* where a partition counts what it will keep */
    uintptr_t spare;       /* room for the smaller side of a partition in place, or 0 */
    uint32_t rows;         /* the elements of a thread, on a GPU */
    uint32_t tiles_ahead;  /* that it fetches to the cache, or 0 */
    ferry_detail_compact_pass pass;
    bool is_in_place;
    ferry_detail_cpu_lookback cpu_lookback; /* of a CPU */
    ferry_detail_kernel_error count_error;
} ferry_detail_compact_plan;

/* Where the two sides of a partition go. In place, the smaller goes to the spare room. If that is
 * the kept side, the other moves up, so the tiles are taken from the last to the first. */
typedef struct ferry_detail_sides {
    uintptr_t kept, rest;
    size_t total;
    bool is_backward;
} ferry_detail_sides;

FERRY_DETAIL_INLINE ferry_detail_sides ferry_detail_sides_of(ferry_detail_compact_plan plan,
                                                             void *out, size_t size, size_t n) {
    size_t total = *(const size_t *)plan.total;
    ferry_detail_sides sides = {(uintptr_t)out, (uintptr_t)out + total * size, total, false};
    if (plan.spare != 0) {
        sides.is_backward = total < n - total;
        sides.kept = sides.is_backward ? plan.spare : sides.kept;
        sides.rest = sides.is_backward ? sides.rest : plan.spare;
    }
    return sides;
}

/* The elements of the output that wait in the spare room. */
typedef struct ferry_detail_set_aside {
    size_t first, count;
} ferry_detail_set_aside;

FERRY_DETAIL_INLINE ferry_detail_set_aside ferry_detail_set_aside_of(ferry_detail_compact_plan plan,
                                                                     size_t n) {
    size_t total = *(const size_t *)plan.total;
    ferry_detail_set_aside kept = {0, total}, rest = {total, n - total};
    return total < n - total ? kept : rest;
}

/* The arrays of a call. Those that an instance lacks have no name. */
typedef struct ferry_detail_compact_arrays {
    ferry_detail_array out, lengths, count, in, flags;
} ferry_detail_compact_arrays;

/* Checks a call, but for its input. Returns whether there is anything to launch. */
FERRY_DETAIL_GENERATED bool ferry_detail_begin_compaction(ferry_detail_builder *builder,
                                                          ferry_detail_compact_plan *plan,
                                                          const ferry_detail_compact_arrays *arrays,
                                                          size_t n, ferry_select_options options) {
    enum { outputs = 3, all = 6, out = 0, in = 3 };
    const ferry_detail_array each[all] = {arrays->out,   arrays->lengths,
                                          arrays->count, arrays->in,
                                          arrays->flags, FERRY_DETAIL_ARRAY(options.count)};
    const size_t sizes[all] = {n, n, 1, n, n, options.count != NULL};
    ferry_detail_builder_check_output(builder, arrays->out, n);
    ferry_detail_builder_check_output(builder, arrays->lengths, n);
    ferry_detail_builder_check(builder, arrays->flags, n);
    ferry_detail_builder_check_count(builder, options.count);
    if (n == 0) {
        ferry_detail_builder_store(builder, arrays->count, &n);
    } else {
        plan->result = ferry_detail_builder_result(builder, arrays->count);
    }
    for (size_t a = 0; a < outputs; a++) {
        for (size_t b = a + 1; b < all; b++) {
            ferry_detail_builder_check_apart(builder, each[a], sizes[a], each[b], sizes[b],
                                             a == out && b == in ? ferry_detail_share_in_place
                                                                 : ferry_detail_share_nothing);
        }
    }
    plan->lengths = (size_t *)arrays->lengths.pointer;
    plan->flags = (const uint8_t *)arrays->flags.pointer;
    plan->count = options.count;
    plan->count_error = ferry_detail_builder_count_error(builder, options.count);
    plan->n = n;
    plan->is_in_place = arrays->out.pointer == arrays->in.pointer;
    return n > 0 && builder->status == FERRY_OK;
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
    ferry_detail_check_counted(plan.n, plan.count, plan.count_error);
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
