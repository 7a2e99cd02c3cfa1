/* The body of the four templates that compact. Each sets FERRY_DETAIL_BY_RUNS (an element is kept
 * if it starts a run), FERRY_DETAIL_KEEPS_REST and FERRY_DETAIL_HAS_LENGTHS to 0 or 1. */
#include <ferry/detail/algo/select/gpu_tile.h>

#if defined(FERRY_PREDICATE) && defined(FERRY_INDEX_PREDICATE)
#error "Define FERRY_PREDICATE or FERRY_INDEX_PREDICATE, but not both."
#endif

#include <ferry/detail/algo/common/input.h>

FERRY_DETAIL_ASSERT(sizeof(FERRY_DETAIL_VALUE) <= 256 && __alignof__(FERRY_DETAIL_VALUE) <= 16,
                    "FERRY_TYPE is too large or too strictly aligned; select indices and gather");

#if FERRY_DETAIL_BY_RUNS || defined(FERRY_PREDICATE)
#define FERRY_DETAIL_TESTS_VALUES 1
#else
#define FERRY_DETAIL_TESTS_VALUES 0
#endif

#if FERRY_DETAIL_TESTS_VALUES || defined(FERRY_INDEX_PREDICATE)
#define FERRY_DETAIL_HAS_FLAGS 0
#define FERRY_DETAIL_IF_FLAGS(...)
#else
#define FERRY_DETAIL_HAS_FLAGS 1
#define FERRY_DETAIL_IF_FLAGS(...) __VA_ARGS__
#endif

#if FERRY_DETAIL_FROM_ARRAY
#define FERRY_DETAIL_IF_ARRAY(...) __VA_ARGS__
#else
#define FERRY_DETAIL_IF_ARRAY(...)
#endif

#if FERRY_DETAIL_HAS_LENGTHS
#define FERRY_DETAIL_IF_LENGTHS(...) __VA_ARGS__
#else
#define FERRY_DETAIL_IF_LENGTHS(...)
#endif

#define FERRY_DETAIL_COMPACT_PARAMETERS                                                            \
    FERRY_DETAIL_VALUE *out, FERRY_DETAIL_IF_LENGTHS(size_t *lengths, ) size_t *count,             \
        FERRY_DETAIL_IF_ARRAY(const FERRY_DETAIL_VALUE *in, )                                      \
            FERRY_DETAIL_IF_FLAGS(const uint8_t *flags, ) FERRY_DETAIL_CONTEXT_PARAMETER size_t n
#define FERRY_DETAIL_COMPACT_ARGUMENTS                                                             \
    out, FERRY_DETAIL_IF_LENGTHS(lengths, ) count,                                                 \
        FERRY_DETAIL_IF_ARRAY(in, ) FERRY_DETAIL_IF_FLAGS(flags, ) FERRY_DETAIL_CONTEXT_ARGUMENT n

typedef struct {
    ferry_detail_compact_plan plan;
    FERRY_DETAIL_VALUE *out;
    FERRY_DETAIL_SOURCE source;
} FERRY_DETAIL_JOB;

/* The test of an element. It follows only the pointers that it needs. Runs need `previous`, and
 * so their callers keep the very first element without asking. */
FERRY_DETAIL_INLINE FERRY_DETAIL_INLINING bool
FERRY_DETAIL_MY(keeps)(FERRY_DETAIL_SOURCE ferry_source, const FERRY_DETAIL_VALUE *ferry_previous,
                       const FERRY_DETAIL_VALUE *ferry_element, const uint8_t *ferry_flags,
                       size_t ferry_flag, size_t ferry_index) {
    (void)ferry_source, (void)ferry_previous, (void)ferry_element;
    (void)ferry_flags, (void)ferry_flag, (void)ferry_index;
    /* NVPTX would load a struct byte by byte, if it were passed straight from memory. */
#if FERRY_DETAIL_TESTS_VALUES
    FERRY_DETAIL_VALUE ferry_later = *ferry_element;
#endif
#if FERRY_DETAIL_BY_RUNS
    FERRY_DETAIL_VALUE ferry_earlier = *ferry_previous;
#endif
#if defined(FERRY_PREDICATE)
    return FERRY_DETAIL_APPLY(FERRY_PREDICATE, ferry_later);
#elif defined(FERRY_INDEX_PREDICATE)
    return FERRY_DETAIL_APPLY(FERRY_INDEX_PREDICATE, ferry_index);
#elif FERRY_DETAIL_HAS_FLAGS
    return ferry_flags[ferry_flag] != 0;
#elif !defined(FERRY_EQUAL)
    return !FERRY_DETAIL_DEFAULT_EQUAL(ferry_earlier, ferry_later);
#elif defined(FERRY_CONTEXT)
    return !(FERRY_EQUAL(ferry_earlier, ferry_later, ferry_source.context));
#else
    return !(FERRY_EQUAL(ferry_earlier, ferry_later));
#endif
}

#include <ferry/detail/algo/select/cpu.h>
#include <ferry/detail/algo/select/gpu.h>

FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add_pass)(ferry_detail_builder *builder,
                                                      FERRY_DETAIL_JOB *job) {
    if (builder->on_groups) {
        FERRY_DETAIL_MY(add_groups)(builder, job);
    } else {
        FERRY_DETAIL_MY(add_cores)(builder, job);
    }
}

/* Adds a whole compaction to a call. */
FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add)(ferry_detail_builder *builder,
                                                 FERRY_DETAIL_COMPACT_PARAMETERS,
                                                 ferry_select_options options) {
    FERRY_DETAIL_JOB job;
    FERRY_DETAIL_ZERO(job);
    job.out = out;
    FERRY_DETAIL_MY(take_input)(builder, &job.source, FERRY_DETAIL_SOURCE_ARGUMENTS);
    ferry_detail_compact_arrays arrays = {.out = FERRY_DETAIL_ARRAY(out),
                                          .count = FERRY_DETAIL_ARRAY(count),
                                          .in = FERRY_DETAIL_MY(array_of)(&job.source)};
#if FERRY_DETAIL_HAS_FLAGS
    arrays.flags = (ferry_detail_array)FERRY_DETAIL_ARRAY(flags);
#elif FERRY_DETAIL_HAS_LENGTHS
    arrays.out.name = "values";
    arrays.lengths = (ferry_detail_array)FERRY_DETAIL_ARRAY(lengths);
#endif
    if (!ferry_detail_begin_compaction(builder, &job.plan, &arrays, n, options)) {
        return;
    }
#if FERRY_DETAIL_KEEPS_REST
    /* The rest start where the kept ones end. */
    void *total = ferry_detail_builder_scratch(builder, 1, sizeof(size_t));
    ferry_detail_builder_zero(builder, total, sizeof(size_t));
    job.plan.total = (uintptr_t)total;
    job.plan.pass = ferry_detail_pass_counts;
    FERRY_DETAIL_MY(add_pass)(builder, &job);
    job.plan.pass = ferry_detail_pass_moves;
    if (job.plan.is_in_place) {
        job.plan.spare = (uintptr_t)ferry_detail_builder_scratch(builder, (n + 1) / 2, sizeof *out);
        FERRY_DETAIL_MY(add_pass)(builder, &job);
        job.plan.pass = ferry_detail_pass_restores;
    }
#endif
    FERRY_DETAIL_MY(add_pass)(builder, &job);
}

FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_NAMED(_ex)(ferry_queue *queue,
                                                            FERRY_DETAIL_COMPACT_PARAMETERS,
                                                            ferry_select_options options) {
    ferry_detail_builder builder;
#ifdef FERRY_DETAIL_CALL_NAME
    ferry_detail_builder_begin(&builder, FERRY_DETAIL_CALL_NAME, queue);
#else
    ferry_detail_builder_begin(&builder, FERRY_DETAIL_STRING(FERRY_NAME), queue);
#endif
    FERRY_DETAIL_MY(add)(&builder, FERRY_DETAIL_COMPACT_ARGUMENTS, options);
    return ferry_detail_builder_submit(&builder);
}

FERRY_DETAIL_GENERATED ferry_status FERRY_NAME(ferry_queue *queue,
                                               FERRY_DETAIL_COMPACT_PARAMETERS) {
    return FERRY_DETAIL_NAMED(_ex)(queue, FERRY_DETAIL_COMPACT_ARGUMENTS,
                                   ferry_detail_select_defaults());
}

#undef FERRY_DETAIL_CALL_NAME
#undef FERRY_DETAIL_BY_RUNS
#undef FERRY_DETAIL_KEEPS_REST
#undef FERRY_DETAIL_HAS_LENGTHS
#undef FERRY_DETAIL_HAS_FLAGS
#undef FERRY_DETAIL_TESTS_VALUES
#undef FERRY_DETAIL_IF_FLAGS
#undef FERRY_DETAIL_IF_ARRAY
#undef FERRY_DETAIL_IF_LENGTHS
#undef FERRY_DETAIL_COMPACT_PARAMETERS
#undef FERRY_DETAIL_COMPACT_ARGUMENTS
#include <ferry/detail/algo/common/end.h>
