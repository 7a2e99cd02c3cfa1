/* Part of instance.h: how a user's instance reaches its operator, its arrays and its keys, and
 * what its public functions share. */
#include <ferry/detail/algo/common/operator.h>

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(apply)(uint32_t operation,
                                                              FERRY_DETAIL_VALUE earlier,
                                                              FERRY_DETAIL_VALUE later) {
    (void)operation;
    return FERRY_DETAIL_MY(combine)(earlier, later);
}

/* Whether an array holds values as they are, so that they can move as bytes. */
FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(in_is_plain)(FERRY_DETAIL_JOB job) {
    (void)job;
#if FERRY_DETAIL_FROM_ARRAY && !defined(FERRY_MAP) && !defined(FERRY_INPUT_TYPE)
    return true;
#else
    return false;
#endif
}

FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(out_is_plain)(FERRY_DETAIL_JOB job) {
    (void)job;
    return true;
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(read)(FERRY_DETAIL_JOB job, size_t index) {
#if FERRY_DETAIL_FROM_ARRAY
    /* A struct that is passed straight from memory would be loaded a byte at a time. */
    FERRY_DETAIL_INPUT element = job.source.in[index];
    return FERRY_DETAIL_MY(lift)(job.source, element, index);
#else
    return FERRY_DETAIL_MY(element)(job.source, index);
#endif
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write)(FERRY_DETAIL_JOB job, size_t index,
                                                FERRY_DETAIL_VALUE value) {
    FERRY_DETAIL_AT(FERRY_DETAIL_VALUE, job.plan.out, index) = value;
}

/* These run a loop over the input and statements that combine, and call a function of keys.h. */
#define FERRY_DETAIL_FOR_INPUT_SIZE(job, loop) loop
#define FERRY_DETAIL_FOR_OPERATION(operation, statement) statement
#define FERRY_DETAIL_RETURN_IF_USUAL(operation, statement)                                         \
    statement;                                                                                     \
    return
#define FERRY_DETAIL_FOR_KEYS(plan, function, ...) FERRY_DETAIL_MY(function)(__VA_ARGS__)
#define FERRY_DETAIL_FOR_KEY_SIZE FERRY_DETAIL_FOR_KEYS

#ifdef FERRY_DETAIL_SCAN_BY_KEY
typedef FERRY_KEY_TYPE FERRY_DETAIL_MY(key);

FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(same_key)(FERRY_DETAIL_MY(key) ferry_earlier,
                                                   FERRY_DETAIL_MY(key) ferry_later) {
#ifdef FERRY_EQUAL
    return FERRY_EQUAL(ferry_earlier, ferry_later);
#else
    return FERRY_DETAIL_DEFAULT_EQUAL(ferry_earlier, ferry_later);
#endif
}

#define FERRY_DETAIL_SCAN_KEY FERRY_DETAIL_MY(key)
#define FERRY_DETAIL_SAME_KEY(a, b) FERRY_DETAIL_MY(same_key)(a, b)
#define FERRY_DETAIL_KEYED FERRY_DETAIL_MY
#include <ferry/detail/algo/scan/keys.h>
#endif

/* `call` lacks only its output and its input. */
FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_MY(start)(
    FERRY_DETAIL_MY(enqueuer) * enqueue, ferry_queue *queue, ferry_detail_scan_call call,
    FERRY_DETAIL_VALUE *out, const FERRY_DETAIL_VALUE *initial, FERRY_DETAIL_SOURCE_PARAMETERS) {
    FERRY_DETAIL_JOB job;
    FERRY_DETAIL_ZERO(job);
    job.plan.has_initial = initial != NULL;
    if (initial != NULL) {
        job.initial = *initial;
    } else {
        FERRY_DETAIL_MY(set_identity)(&job.initial);
    }
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, call.name, queue);
    call.n = FERRY_DETAIL_MY(take_input)(&builder, &job.source, FERRY_DETAIL_SOURCE_ARGUMENTS);
    call.in = FERRY_DETAIL_MY(array_of)(&job.source);
    call.out = (ferry_detail_array)FERRY_DETAIL_ARRAY(out);
    return enqueue(&builder, &job, &call);
}
