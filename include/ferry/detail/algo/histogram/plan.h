/* What all histograms share: the checks, and the choice of where to count. */
#ifndef FERRY_DETAIL_ALGO_HISTOGRAM_PLAN_H
#define FERRY_DETAIL_ALGO_HISTOGRAM_PLAN_H

#include <ferry/atomic.h>
#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/detail/algo/common/resident.h>
#include <ferry/detail/algo/common/shared_limit.h>
#include <ferry/detail/arch/tuning/histogram.h>
#include <ferry/histogram.h>

/* The input is cut into parts, one for each group or thread. A part counts in a private table of
 * 32-bit counters, if there is room for one, and then adds that to the result. */
typedef struct ferry_detail_histogram_plan {
    uint64_t *counts;
    const size_t *count;
    size_t n;
    uintptr_t ticket; /* of a GPU, whose first group clears the counts if this is not 0 */
    uintptr_t tables; /* of a CPU, unless they are on the stacks */
    uint32_t bins, parts;
    uint32_t copies; /* of each counter in a table: a power of two, or 0 for no table */
    bool accumulate;
    ferry_detail_kernel_error count_error;
} ferry_detail_histogram_plan;

/* Without a table, a group has counters for the bins that first claim these. */
enum { ferry_detail_histogram_slots = 4096 };

FERRY_DETAIL_GENERATED void ferry_detail_builder_check_bins(ferry_detail_builder *builder,
                                                            size_t bins) {
    if (bins == 0 || bins > FERRY_MAX_BINS) {
        ferry_detail_builder_fail(builder, bins == 0 ? FERRY_ERR_ARGUMENT : FERRY_ERR_LIMIT,
                                  "bins is %zu; use 1 to %zu", bins, FERRY_MAX_BINS);
    }
}

FERRY_DETAIL_GENERATED void ferry_detail_clear_histogram(ferry_detail_builder *builder,
                                                         const ferry_detail_histogram_plan *plan) {
    if (!plan->accumulate) {
        ferry_detail_builder_zero(builder, plan->counts, plan->bins * sizeof *plan->counts);
    }
}

/* Checks a call. Returns whether there is anything to count. */
FERRY_DETAIL_GENERATED bool ferry_detail_begin_histogram(ferry_detail_builder *builder,
                                                         ferry_detail_histogram_plan *plan,
                                                         uint64_t *counts, ferry_detail_array in,
                                                         size_t n, size_t bins,
                                                         ferry_histogram_options options) {
    ferry_detail_array out = FERRY_DETAIL_ARRAY(counts), count = FERRY_DETAIL_ARRAY(options.count);
    ferry_detail_builder_check_bins(builder, bins);
    ferry_detail_builder_check_output(builder, out, bins);
    ferry_detail_builder_check_count(builder, options.count);
    ferry_detail_builder_check_apart(builder, out, bins, in, n, ferry_detail_share_nothing);
    ferry_detail_builder_check_apart(builder, out, bins, count, options.count != NULL,
                                     ferry_detail_share_nothing);
    plan->counts = counts;
    plan->count = options.count;
    plan->count_error = ferry_detail_builder_count_error(builder, options.count);
    plan->n = n;
    plan->bins = (uint32_t)bins;
    plan->accumulate = options.accumulate;
    if (n == 0) {
        ferry_detail_clear_histogram(builder, plan);
    }
    return n > 0 && builder->status == FERRY_OK;
}

/* At least `wanted` parts, and so many that no 32-bit counter can overflow. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_histogram_parts(size_t n, size_t wanted) {
    size_t needed = ferry_detail_divide_up(n, (size_t)1 << 31);
    return (uint32_t)(needed > wanted ? needed : wanted);
}

/* A group reads `row` elements with one load in each thread. Returns its bytes of shared memory. */
FERRY_DETAIL_GENERATED size_t ferry_detail_plan_histogram_groups(ferry_detail_builder *builder,
                                                                 ferry_detail_histogram_plan *plan,
                                                                 size_t row, size_t groups_per_unit,
                                                                 uint32_t most_copies,
                                                                 size_t table_bytes) {
    size_t room = table_bytes / sizeof(uint32_t), bins = plan->bins;
    /* A group must have enough to count to be worth the adding of its table. */
    size_t least = bins <= room && bins > row ? 2 * bins : 2 * row;
    plan->parts = ferry_detail_histogram_parts(
        plan->n, ferry_detail_min_size(ferry_detail_divide_up(plan->n, least),
                                       builder->compute_units * groups_per_unit));
    if (bins > room) {
        ferry_detail_clear_histogram(builder, plan);
        return sizeof(uint32_t) * 2 * ferry_detail_histogram_slots;
    }
    room = ferry_detail_min_size(room, plan->n / plan->parts / 16);
    plan->copies = 1;
    while (plan->copies < most_copies && bins * plan->copies * 2 <= room) {
        plan->copies *= 2;
    }
    if (!plan->accumulate && plan->parts > 1) {
        plan->ticket = (uintptr_t)ferry_detail_builder_workspace(builder).tickets;
    }
    return bins * plan->copies * sizeof(uint32_t);
}

/* A CPU's table for up to so many is on its thread's stack. In a page with other threads' tables,
 * it would lose its lines to their cores' prefetchers. */
enum { ferry_detail_histogram_stack_bins = 1024 };

/* A CPU's table has a further bin for what is dropped, and shares no cache line with the next. */
FERRY_DETAIL_INLINE size_t ferry_detail_histogram_table_words(ferry_detail_histogram_plan plan) {
    return ((((size_t)plan.bins + 1) * plan.copies) | 31) + 1;
}

FERRY_DETAIL_GENERATED void ferry_detail_plan_histogram_cores(ferry_detail_builder *builder,
                                                              ferry_detail_histogram_plan *plan,
                                                              bool is_cheap) {
    bool is_light = is_cheap && plan->n < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS;
    plan->parts = ferry_detail_histogram_parts(plan->n, is_light ? 1 : builder->threads);
    ferry_detail_clear_histogram(builder, plan);
    plan->copies =
        plan->bins <= ferry_detail_histogram_stack_bins ? FERRY_DETAIL_HISTOGRAM_CORE_COPIES : 1;
    size_t words = ferry_detail_histogram_table_words(*plan) * plan->parts;
    if (words > plan->n / 4) {
        plan->copies = 0;
    } else if (plan->bins > ferry_detail_histogram_stack_bins) {
        plan->tables = (uintptr_t)ferry_detail_builder_scratch(builder, words, sizeof(uint32_t));
    }
}

#endif
