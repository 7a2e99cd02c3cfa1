/** @file
 * A template that counts elements by the bin that a function gives them.
 *
 *     static inline size_t shell_of(particle p, float width) { return (size_t)(p.radius / width); }
 *
 *     #define FERRY_NAME count_shells
 *     #define FERRY_TYPE particle
 *     #define FERRY_CONTEXT float
 *     #define FERRY_BIN shell_of
 *     #include <ferry/algo/histogram.h>
 *
 *     count_shells(queue, counts, particles, 0.25f, n, bins);
 *
 * Define the parameters, then include this header, which undefines them. A function may be a macro.
 *
 * | Parameter            | Is                                                                    |
 * | -------------------- | --------------------------------------------------------------------- |
 * | FERRY_NAME           | the name of the static function to define                             |
 * | FERRY_TYPE           | the type of an element                                                |
 * | FERRY_BIN            | `size_t bin(TYPE x)`; by default an integer element is its own bin    |
 * | FERRY_INDEX_FUNCTION | optional, in place of an array: `TYPE function(size_t index)`         |
 * | FERRY_CONTEXT        | optional: the type of a further, last argument of those two           |
 *
 * The instance is one of these, without `context` if there is no FERRY_CONTEXT:
 *
 *     ferry_status name(ferry_queue *, uint64_t *counts, const TYPE *in, CONTEXT context, size_t n,
 *                       size_t bins);
 *     ferry_status name(ferry_queue *, uint64_t *counts, CONTEXT context, size_t n, size_t bins);
 *
 * `name_ex` takes a further ferry_histogram_options. An element whose bin is `bins` or more is
 * dropped, so SIZE_MAX drops one. Each function is called exactly once for each element, in any
 * order. The call does not block, and fails like ferry_histogram().
 */
#define FERRY_DETAIL_NEEDS FERRY_DETAIL_P_TYPE
#define FERRY_DETAIL_OPTIONS                                                                       \
    (FERRY_DETAIL_P_BIN | FERRY_DETAIL_P_INDEX_FUNCTION | FERRY_DETAIL_P_CONTEXT)
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/histogram/gpu_counters.h>

#include <ferry/detail/algo/common/input.h>

typedef struct {
    ferry_detail_histogram_plan plan;
    FERRY_DETAIL_SOURCE source;
} FERRY_DETAIL_JOB;

FERRY_DETAIL_INLINE FERRY_DETAIL_INLINING size_t
FERRY_DETAIL_MY(bin_of)(FERRY_DETAIL_SOURCE ferry_source, FERRY_DETAIL_VALUE ferry_element) {
    (void)ferry_source;
#ifdef FERRY_BIN
    __extension__ __auto_type ferry_found = FERRY_DETAIL_APPLY(FERRY_BIN, ferry_element);
    /* A GPU would convert a negative float, or a NaN, to bin 0. */
    if (FERRY_DETAIL_IS_FLOAT(ferry_found) &&
        (FERRY_DETAIL_IS_NAN(ferry_found) || (double)ferry_found <= -1 ||
         (double)ferry_found >= (double)FERRY_MAX_BINS)) {
        return SIZE_MAX;
    }
    return (size_t)ferry_found; /* NOLINT(readability-redundant-casting): of any type */
#else
    return (size_t)ferry_element;
#endif
}

FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(bin_at)(FERRY_DETAIL_SOURCE source, size_t index) {
    return FERRY_DETAIL_MY(bin_of)(source, FERRY_DETAIL_MY(element)(source, index));
}

#include <ferry/detail/algo/histogram/cpu.h>
#include <ferry/detail/algo/histogram/gpu.h>

/* Adds a whole histogram to a call. */
FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add)(ferry_detail_builder *builder, uint64_t *counts,
                                                 FERRY_DETAIL_SOURCE_PARAMETERS, size_t bins,
                                                 ferry_histogram_options options) {
    FERRY_DETAIL_JOB job;
    FERRY_DETAIL_ZERO(job);
    FERRY_DETAIL_MY(take_input)(builder, &job.source, FERRY_DETAIL_SOURCE_ARGUMENTS);
    if (!ferry_detail_begin_histogram(builder, &job.plan, counts,
                                      FERRY_DETAIL_MY(array_of)(&job.source), n, bins, options)) {
        return;
    }
    if (builder->on_groups) {
        size_t shared_bytes = ferry_detail_plan_histogram_groups(
            builder, &job.plan, (size_t)FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(pack),
            FERRY_DETAIL_HISTOGRAM_GROUPS_PER_UNIT, FERRY_DETAIL_HISTOGRAM_GROUP_COPIES,
            FERRY_DETAIL_SHARED_LIMIT(builder, FERRY_DETAIL_MY(groups),
                                      ferry_detail_portable_shared_bytes));
        FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(groups), job, job.plan.parts,
                                  shared_bytes);
    } else {
        ferry_detail_plan_histogram_cores(builder, &job.plan, FERRY_DETAIL_FROM_ARRAY);
        FERRY_DETAIL_ADD_CPU_STEP(builder, FERRY_DETAIL_MY(cores), job, job.plan.parts, false);
    }
}

FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_NAMED(_ex)(ferry_queue *queue, uint64_t *counts,
                                                            FERRY_DETAIL_SOURCE_PARAMETERS,
                                                            size_t bins,
                                                            ferry_histogram_options options) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, FERRY_DETAIL_STRING(FERRY_NAME), queue);
    FERRY_DETAIL_MY(add)(&builder, counts, FERRY_DETAIL_SOURCE_ARGUMENTS, bins, options);
    return ferry_detail_builder_submit(&builder);
}

FERRY_DETAIL_GENERATED ferry_status FERRY_NAME(ferry_queue *queue, uint64_t *counts,
                                               FERRY_DETAIL_SOURCE_PARAMETERS, size_t bins) {
    return FERRY_DETAIL_NAMED(_ex)(queue, counts, FERRY_DETAIL_SOURCE_ARGUMENTS, bins,
                                   ferry_detail_histogram_defaults());
}

#include <ferry/detail/algo/common/end.h>
