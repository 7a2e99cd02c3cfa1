/** @file
 * A template for binary searches for many values at once, with any type and order.
 *
 *     #define FERRY_NAME by_time
 *     #define FERRY_KEY_TYPE sample
 *     #define FERRY_LESS(a, b) ((a).time < (b).time)
 *     #include <ferry/algo/search.h>
 *
 *     by_time_lower_bound(queue, positions, samples, wanted, sample_count, n);
 *
 * Define the parameters, then include this header, which undefines them. A function may be a macro.
 *
 * | Parameter      | Is                                                                     |
 * | -------------- | ---------------------------------------------------------------------- |
 * | FERRY_NAME     | what the names of the static functions start with                      |
 * | FERRY_KEY_TYPE | the type of the sorted elements and of the values                      |
 * | FERRY_LESS     | optional: `bool less(KEY_TYPE a, KEY_TYPE b)`, whether a goes before b |
 * | FERRY_CONTEXT  | optional: the type of a further, last argument of FERRY_LESS           |
 *
 * FERRY_LESS must be a strict weak order. By default keys are numbers and ascend; -0 equals +0, and
 * NaNs come last.
 *
 * The instance is this function and `name_upper_bound`, without `context` if there is no
 * FERRY_CONTEXT. Their `_ex` forms take a further ferry_search_options.
 *
 *     ferry_status name_lower_bound(ferry_queue *, size_t *positions, const KEY_TYPE *sorted,
 *                                   const KEY_TYPE *values, CONTEXT context, size_t sorted_count,
 *                                   size_t n);
 *
 * They work and fail like those of ferry/search.h. The context, of up to 1 KiB, is taken by value.
 */
#define FERRY_DETAIL_NEEDS FERRY_DETAIL_P_KEY_TYPE
#define FERRY_DETAIL_OPTIONS (FERRY_DETAIL_P_LESS | FERRY_DETAIL_P_CONTEXT)
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/detail/arch/tuning/search.h>
#include <ferry/search.h>

#ifdef FERRY_CONTEXT
#define FERRY_DETAIL_CONTEXT_PARAMETER FERRY_CONTEXT context,
#define FERRY_DETAIL_CONTEXT_ARGUMENT context,
#else
#define FERRY_DETAIL_CONTEXT_PARAMETER
#define FERRY_DETAIL_CONTEXT_ARGUMENT
#endif

typedef FERRY_KEY_TYPE FERRY_DETAIL_VALUE;

typedef struct {
    size_t *positions;
    const FERRY_DETAIL_VALUE *sorted, *values;
    size_t sorted_count, n;
    ferry_search_options options;
    bool upper;
    ferry_detail_kernel_error count_error, sorted_count_error;
#ifdef FERRY_CONTEXT
    FERRY_CONTEXT context;
#endif
} FERRY_DETAIL_JOB;

enum {
    FERRY_DETAIL_MY(threads) = FERRY_DETAIL_SEARCH_THREADS,
    FERRY_DETAIL_MY(share) =
        1 + (sizeof(FERRY_DETAIL_VALUE) <= 16) * (FERRY_DETAIL_SEARCH_PER_THREAD - 1),
    FERRY_DETAIL_MY(tile) = FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(share),
    FERRY_DETAIL_MY(most_together) =
        FERRY_DETAIL_ON_GPU ? FERRY_DETAIL_MY(share) : FERRY_DETAIL_SEARCH_PER_CORE
};

FERRY_DETAIL_ASSERT(FERRY_DETAIL_SEARCH_PER_THREAD <= FERRY_DETAIL_SEARCH_PER_CORE,
                    "a CPU must be able to run the GPU path");

FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(less)(FERRY_DETAIL_JOB ferry_job,
                                               FERRY_DETAIL_VALUE ferry_a,
                                               FERRY_DETAIL_VALUE ferry_b) {
    (void)ferry_job;
#if !defined(FERRY_LESS)
    if (FERRY_DETAIL_NEEDS_BITS(ferry_a)) {
        return FERRY_DETAIL_DEFAULT_LESS(ferry_a, ferry_b);
    }
    /* The same order without a branch, which a CPU could not predict here. */
    return !((int)FERRY_DETAIL_IS_NAN(ferry_a) | (int)(ferry_b <= ferry_a));
#elif defined(FERRY_CONTEXT)
    return FERRY_LESS(ferry_a, ferry_b, ferry_job.context);
#else
    return FERRY_LESS(ferry_a, ferry_b);
#endif
}

FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(is_before)(FERRY_DETAIL_JOB job, FERRY_DETAIL_VALUE probe,
                                                    FERRY_DETAIL_VALUE value, bool upper) {
    return upper ? !FERRY_DETAIL_MY(less)(job, value, probe)
                 : FERRY_DETAIL_MY(less)(job, probe, value);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_position)(FERRY_DETAIL_JOB job, size_t at,
                                                         size_t position) {
    if (at < job.n) {
        /* The positions may take the place of values of another type. */
        ferry_detail_move_pack(&job.positions[at], &position, sizeof position, true);
    }
}

/* Searches for `count` values that lie `stride` apart. The number of steps depends only on the
 * array's length, so the searches advance together and their loads overlap. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(search)(FERRY_DETAIL_JOB job, size_t first, size_t stride,
                                                 size_t count, bool upper) {
    FERRY_DETAIL_VALUE values[FERRY_DETAIL_MY(most_together)];
    size_t passed[FERRY_DETAIL_MY(most_together)];
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < count; k++) {
        values[k] = job.values[first + k * stride < job.n ? first + k * stride : first];
        passed[k] = 0;
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t candidates = job.sorted_count + 1; candidates > 1; candidates -= candidates / 2) {
        size_t half = candidates / 2;
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < count; k++) {
            bool is_before =
                FERRY_DETAIL_MY(is_before)(job, job.sorted[passed[k] + half - 1], values[k], upper);
            passed[k] += __builtin_unpredictable(is_before) ? half : 0;
        }
    }
    FERRY_DETAIL_UNROLL
    for (size_t k = 0; k < count; k++) {
        FERRY_DETAIL_MY(write_position)(job, first + k * stride, passed[k]);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(search_either)(FERRY_DETAIL_JOB job, size_t first,
                                                        size_t stride, size_t count) {
    job.sorted_count = ferry_detail_counted(job.sorted_count, job.options.sorted_count);
    if (job.upper) {
        FERRY_DETAIL_MY(search)(job, first, stride, count, true);
    } else {
        FERRY_DETAIL_MY(search)(job, first, stride, count, false);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(check_counts)(FERRY_DETAIL_JOB job) {
    ferry_detail_check_counted(job.n, job.options.count, job.count_error);
    ferry_detail_check_counted(job.sorted_count, job.options.sorted_count, job.sorted_count_error);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    size_t first = ferry_group_id(it, 0) * FERRY_DETAIL_MY(tile) + ferry_local_rank(it);
    if (first == 0) {
        FERRY_DETAIL_MY(check_counts)(job);
    }
    job.n = ferry_detail_counted(job.n, job.options.count);
    if (first < job.n) {
        FERRY_DETAIL_MY(search_either)(job, first, FERRY_DETAIL_MY(threads),
                                       FERRY_DETAIL_MY(share));
    }
}
FERRY_DETAIL_GROUP_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(groups), FERRY_DETAIL_JOB);

#include <ferry/detail/algo/indexed/short_search.h>

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end, FERRY_DETAIL_JOB job) {
    FERRY_DETAIL_MY(check_counts)(job);
    job.n = ferry_detail_counted(end, job.options.count);
    for (size_t first = begin; first < job.n; first += FERRY_DETAIL_MY(most_together)) {
        FERRY_DETAIL_MY(search_either)(job, first, 1, FERRY_DETAIL_MY(most_together));
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_JOB);

#define FERRY_DETAIL_SOURCE_PARAMETERS                                                             \
    ferry_queue *queue, size_t *positions, const FERRY_DETAIL_VALUE *sorted,                       \
        const FERRY_DETAIL_VALUE *values, FERRY_DETAIL_CONTEXT_PARAMETER size_t sorted_count,      \
        size_t n
#define FERRY_DETAIL_SOURCE_ARGUMENTS                                                              \
    queue, positions, sorted, values, FERRY_DETAIL_CONTEXT_ARGUMENT sorted_count, n

FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_MY(enqueue)(const char *call, bool upper,
                                                             FERRY_DETAIL_SOURCE_PARAMETERS,
                                                             ferry_search_options options) {
    FERRY_DETAIL_JOB job;
    FERRY_DETAIL_ZERO(job);
    job.positions = positions;
    job.sorted = sorted_count > 0 ? sorted : NULL;
    job.values = values;
    job.sorted_count = sorted_count;
    job.n = n;
    job.options = options;
    job.upper = upper;
#ifdef FERRY_CONTEXT
    __builtin_memcpy((void *)&job.context, (const void *)&context, sizeof job.context);
#endif
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, call, queue);
    const ferry_detail_array output = FERRY_DETAIL_ARRAY(positions);
    const ferry_detail_array inputs[] = {FERRY_DETAIL_ARRAY(values), FERRY_DETAIL_ARRAY(sorted),
                                         FERRY_DETAIL_ARRAY(options.count),
                                         FERRY_DETAIL_ARRAY(options.sorted_count)};
    const size_t lengths[] = {n, sorted_count, options.count != NULL, options.sorted_count != NULL};
    ferry_detail_builder_check_output(&builder, output, n);
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        ferry_detail_builder_check(&builder, inputs[i], lengths[i]);
        ferry_detail_builder_check_apart(&builder, output, n, inputs[i], lengths[i],
                                         i == 0 ? ferry_detail_share_in_place
                                                : ferry_detail_share_nothing);
    }
    job.count_error = ferry_detail_builder_count_error(&builder, options.count);
    if (options.sorted_count != NULL) {
        job.sorted_count_error = ferry_detail_builder_kernel_error(
            &builder, FERRY_ERR_BOUNDS,
            "*options.sorted_count is more than sorted_count; pass the capacity of sorted there");
    }
    if (!builder.on_groups) {
        FERRY_DETAIL_ADD_CPU_STEP(&builder, FERRY_DETAIL_MY(cores), job, n,
                                  n < FERRY_DETAIL_SEARCH_SERIAL_BELOW);
    } else if (!FERRY_DETAIL_MY(add_short)(&builder, job)) {
        FERRY_DETAIL_ADD_GPU_STEP(&builder, FERRY_DETAIL_MY(groups), job,
                                  ferry_detail_divide_up(n, FERRY_DETAIL_MY(tile)), 0);
    }
    return ferry_detail_builder_submit(&builder);
}

#define FERRY_DETAIL_DEFINE_BOUND(name, upper)                                                     \
    FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_JOIN(name, _ex)(                              \
        FERRY_DETAIL_SOURCE_PARAMETERS, ferry_search_options options) {                            \
        return FERRY_DETAIL_MY(enqueue)(FERRY_DETAIL_STRING(name), upper,                          \
                                        FERRY_DETAIL_SOURCE_ARGUMENTS, options);                   \
    }                                                                                              \
    FERRY_DETAIL_GENERATED ferry_status name(FERRY_DETAIL_SOURCE_PARAMETERS) {                     \
        return FERRY_DETAIL_JOIN(name, _ex)(FERRY_DETAIL_SOURCE_ARGUMENTS,                         \
                                            ferry_detail_search_defaults());                       \
    }

FERRY_DETAIL_DEFINE_BOUND(FERRY_DETAIL_NAMED(_lower_bound), false)
FERRY_DETAIL_DEFINE_BOUND(FERRY_DETAIL_NAMED(_upper_bound), true)

#undef FERRY_DETAIL_DEFINE_BOUND
#include <ferry/detail/algo/common/end.h>
