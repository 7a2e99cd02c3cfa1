/** @file
 * A template that finds the first element to pass a test, or counts all that do.
 *
 *     static inline bool has_left(particle p, float edge) { return p.x > edge; }
 *
 *     #define FERRY_NAME leavers
 *     #define FERRY_TYPE particle
 *     #define FERRY_CONTEXT float
 *     #define FERRY_PREDICATE has_left
 *     #include <ferry/algo/find.h>
 *
 *     leavers_count(queue, &count, particles, 1.0f, n);
 *
 * Define the parameters, then include this header, which undefines them. A function may be a macro.
 *
 * | Parameter             | Is                                                                   |
 * | --------------------- | -------------------------------------------------------------------- |
 * | FERRY_NAME            | the start of the names of the static functions to define             |
 * | FERRY_TYPE            | for an array: the type of an element                                 |
 * | FERRY_PREDICATE       | for an array: `bool test(TYPE x)`                                    |
 * | FERRY_INDEX_PREDICATE | in place of those two: `bool test(size_t index)`                     |
 * | FERRY_CONTEXT         | optional: the type of a further, last argument of the test           |
 *
 * The instance has `in` only for an array, and `context` only with FERRY_CONTEXT:
 *
 *     ferry_status name_first(ferry_queue *, size_t *out, const TYPE *in, CONTEXT, size_t n);
 *     ferry_status name_count(ferry_queue *, size_t *out, const TYPE *in, CONTEXT, size_t n);
 *
 * Their `_ex` forms take a further ferry_find_options. The test is called at most once for each
 * element, in any order, and may be called for elements after the first that passes. The calls do
 * not block, and otherwise behave and fail like ferry_find_first() and ferry_count_if().
 */
#define FERRY_DETAIL_NEEDS 0
#define FERRY_DETAIL_OPTIONS                                                                       \
    (FERRY_DETAIL_P_TYPE | FERRY_DETAIL_P_PREDICATE | FERRY_DETAIL_P_INDEX_PREDICATE |             \
     FERRY_DETAIL_P_CONTEXT)
#if defined(FERRY_PREDICATE) == defined(FERRY_INDEX_PREDICATE) ||                                  \
    defined(FERRY_PREDICATE) != defined(FERRY_TYPE)
#error "Define FERRY_TYPE and FERRY_PREDICATE, or else FERRY_INDEX_PREDICATE alone."
#endif
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/find/plan.h>

/* An index is then the element, which is also what the test takes. */
#ifdef FERRY_INDEX_PREDICATE
#define FERRY_TYPE size_t
#define FERRY_INDEX_FUNCTION FERRY_DETAIL_SAME_INDEX
#define FERRY_PREDICATE FERRY_INDEX_PREDICATE
#endif
#include <ferry/detail/algo/common/input.h>

typedef struct {
    ferry_detail_find_plan plan;
    FERRY_DETAIL_SOURCE source;
} FERRY_DETAIL_JOB;

FERRY_DETAIL_INLINE FERRY_DETAIL_INLINING bool
FERRY_DETAIL_MY(passes)(FERRY_DETAIL_SOURCE ferry_source, FERRY_DETAIL_VALUE ferry_element) {
    (void)ferry_source;
    return FERRY_DETAIL_APPLY(FERRY_PREDICATE, ferry_element);
}

/* Groups take the tiles in turn, so a search ends soon after its first find. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    enum {
        threads = FERRY_DETAIL_REDUCE_THREADS,
        loads = FERRY_DETAIL_LOADS_FOR(2 * sizeof(FERRY_DETAIL_VALUE),
                                       FERRY_DETAIL_REDUCE_FUNCTION_LOADS),
        tile = threads * loads
    };
    size_t n = ferry_detail_counted(job.plan.n, job.plan.count);
    uint64_t found = 0;
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t begin = ferry_group_id(it, 0) * tile; begin < n;
         begin += (size_t)job.plan.parts * tile) {
        bool is_beaten = ferry_detail_is_found_before(job.plan, begin);
        size_t first = begin + ferry_local_rank(it);
        FERRY_DETAIL_VALUE elements[loads];
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < loads; k++) {
            elements[k] = FERRY_DETAIL_MY(element)(
                job.source, ferry_detail_min_size(first + k * threads, n - 1));
        }
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < loads; k++) {
            if (first + k * threads < n && FERRY_DETAIL_MY(passes)(job.source, elements[k])) {
                found = ferry_detail_with_find(job.plan, found, first + k * threads);
            }
        }
        if (!job.plan.counts && ferry_warp_any(it, is_beaten || found != 0)) {
            break;
        }
    }
    ferry_detail_end_find_in_group(it, job.plan, found);
}
FERRY_DETAIL_GROUP_KERNEL(FERRY_DETAIL_REDUCE_THREADS, FERRY_DETAIL_MY(groups), FERRY_DETAIL_JOB);

FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(count_in)(FERRY_DETAIL_SOURCE source, size_t begin,
                                                     size_t end) {
    size_t count = 0;
    for (size_t i = begin; i < end; i++) {
        count += FERRY_DETAIL_MY(passes)(source, FERRY_DETAIL_MY(element)(source, i));
    }
    return count;
}

/* A thread takes blocks from a counter, so that all begin near the start. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end, FERRY_DETAIL_JOB job) {
    size_t n = ferry_detail_counted(job.plan.n, job.plan.count);
    uint64_t found = 0;
    for (size_t at = ferry_detail_next_find_block(job.plan);
         at < n && !ferry_detail_is_found_before(job.plan, at);
         at = ferry_detail_next_find_block(job.plan)) {
        size_t last = ferry_detail_min_size(at + ferry_detail_find_block, n);
        if (job.plan.counts) {
            found += FERRY_DETAIL_MY(count_in)(job.source, at, last);
            continue;
        }
        while (at < last && FERRY_DETAIL_MY(count_in)(job.source, at, at + 1) == 0) {
            at++;
        }
        if (at < last) {
            found = ferry_detail_with_find(job.plan, found, at);
            break;
        }
    }
    ferry_detail_post_find(job.plan, found);
    ferry_detail_end_find(job.plan, (uint32_t)(end - begin));
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_JOB);

FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_MY(enqueue)(const char *call, bool counts,
                                                             ferry_queue *queue, size_t *out,
                                                             FERRY_DETAIL_SOURCE_PARAMETERS,
                                                             ferry_find_options options) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, call, queue);
    FERRY_DETAIL_JOB job;
    FERRY_DETAIL_ZERO(job);
    job.plan.n = FERRY_DETAIL_MY(take_input)(&builder, &job.source, FERRY_DETAIL_SOURCE_ARGUMENTS);
    job.plan.count = options.count;
    job.plan.counts = counts;
    if (!ferry_detail_plan_find(&builder, &job.plan, out, FERRY_DETAIL_MY(array_of)(&job.source))) {
        return ferry_detail_builder_submit(&builder);
    }
    if (builder.on_groups) {
        FERRY_DETAIL_ADD_GPU_STEP(&builder, FERRY_DETAIL_MY(groups), job, job.plan.parts, 0);
    } else {
        FERRY_DETAIL_ADD_CPU_STEP(&builder, FERRY_DETAIL_MY(cores), job, job.plan.parts, false);
    }
    return ferry_detail_builder_submit(&builder);
}

#define FERRY_DETAIL_DEFINE_FIND(suffix, counts)                                                   \
    FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_NAMED(suffix##_ex)(                           \
        ferry_queue * queue, size_t *out, FERRY_DETAIL_SOURCE_PARAMETERS,                          \
        ferry_find_options options) {                                                              \
        return FERRY_DETAIL_MY(enqueue)(FERRY_DETAIL_STRING(FERRY_NAME) #suffix, counts, queue,    \
                                        out, FERRY_DETAIL_SOURCE_ARGUMENTS, options);              \
    }                                                                                              \
    FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_NAMED(suffix)(                                \
        ferry_queue * queue, size_t *out, FERRY_DETAIL_SOURCE_PARAMETERS) {                        \
        return FERRY_DETAIL_NAMED(suffix##_ex)(queue, out, FERRY_DETAIL_SOURCE_ARGUMENTS,          \
                                               ferry_detail_find_defaults());                      \
    }

FERRY_DETAIL_DEFINE_FIND(_first, false)
FERRY_DETAIL_DEFINE_FIND(_count, true)

#undef FERRY_DETAIL_DEFINE_FIND
#include <ferry/detail/algo/common/end.h>
