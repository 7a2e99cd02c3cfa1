/** @file
 * A template that combines the elements of an array, or the values of a function, into one.
 *
 *     typedef struct { const double *x, *y; } dot_inputs;
 *     static inline double product_at(size_t i, dot_inputs d) { return d.x[i] * d.y[i]; }
 *
 *     #define FERRY_NAME dot
 *     #define FERRY_TYPE double
 *     #define FERRY_OPERATOR(a, b) ((a) + (b))
 *     #define FERRY_IDENTITY 0.0
 *     #define FERRY_COMMUTATIVE 1
 *     #define FERRY_CONTEXT dot_inputs
 *     #define FERRY_INDEX_FUNCTION product_at
 *     #include <ferry/algo/reduce.h>
 *
 *     dot(queue, &result, (dot_inputs){x, y}, n);
 *
 * Define the parameters, then include this header, which undefines them. A function may be a macro.
 *
 * | Parameter            | Is                                                                    |
 * | -------------------- | --------------------------------------------------------------------- |
 * | FERRY_NAME           | the name of the static function to define                             |
 * | FERRY_TYPE           | the type of the result; a struct gives several results in one pass    |
 * | FERRY_OPERATOR       | `TYPE operator(TYPE earlier, TYPE later)`, which must be associative  |
 * | FERRY_IDENTITY       | an initialiser for the result of no elements; never combined          |
 * | FERRY_COMMUTATIVE    | optional: 1 lets elements be combined out of order, which is faster   |
 * | FERRY_MAP            | for an array input: `TYPE map(INPUT_TYPE x)`; by default a conversion |
 * | FERRY_INPUT_TYPE     | for an array input: its element type; by default FERRY_TYPE           |
 * | FERRY_INDEX_FUNCTION | in place of an array: `TYPE function(size_t index)`                   |
 * | FERRY_ITEM_FUNCTION  | in place of an array: `TYPE function(ferry_item it)`, over a range    |
 * | FERRY_CONTEXT        | optional: the type of a further, last argument of those three         |
 *
 * The instance is one of these, without `context` if there is no FERRY_CONTEXT:
 *
 *     ferry_status name(ferry_queue *, TYPE *out, const INPUT_TYPE *in, CONTEXT context, size_t n);
 *     ferry_status name(ferry_queue *, TYPE *out, CONTEXT context, size_t n);
 *     ferry_status name(ferry_queue *, TYPE *out, CONTEXT context, ferry_range range);
 *
 * `name_ex` takes a further `name_options`. Its member `const TYPE *initial`, unless NULL, points
 * to a host value that is read during the call and taken as a further first element.
 *
 * The function is called exactly once for each index or item, so it may update arrays as it goes.
 * Items count along dimension 0 first. The same input on the same device gives the same bits on
 * every run. The call does not block, and `*out`, on the device or anywhere on the host, is written
 * in queue order. The context and one FERRY_TYPE may take up 1 KiB together.
 *
 * It fails like ferry_reduce(), and like a kernel's launch for a bad range.
 */
#include <ferry/detail/algo/support.h>

#if !defined(FERRY_OPERATOR) || !(defined(FERRY_IDENTITY) || defined(FERRY_DETAIL_FINISH))
#error "A reduction needs FERRY_OPERATOR and FERRY_IDENTITY."
#endif

#include <ferry/detail/algo/input.h>
#include <ferry/detail/algo/operator.h>

typedef struct {
    ferry_detail_reduce_plan plan;
    FERRY_DETAIL_SOURCE source;
#ifdef FERRY_DETAIL_FINISH
    FERRY_DETAIL_FINISH_TYPE ending;
#else
    FERRY_DETAIL_VALUE initial;
    bool has_initial;
#endif
} FERRY_DETAIL_JOB;

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(finish)(FERRY_DETAIL_JOB job, FERRY_DETAIL_VALUE total) {
#ifdef FERRY_DETAIL_FINISH
    FERRY_DETAIL_FINISH(job.plan.out[0], job.plan.out[1], job.ending, total);
#else
    if (job.has_initial) {
        total = FERRY_DETAIL_MY(combine)(job.initial, total);
    }
    *(FERRY_DETAIL_VALUE *)job.plan.out[0] = total;
#endif
}

/* The reduction of the partial results [begin, end), which are at least one. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(fold_partials)(FERRY_DETAIL_JOB job,
                                                                      uint32_t begin,
                                                                      uint32_t end) {
    const FERRY_DETAIL_VALUE *partials = (const FERRY_DETAIL_VALUE *)job.plan.partials;
    FERRY_DETAIL_VALUE total = partials[begin];
    for (uint32_t part = begin + 1; part < end; part++) {
        total = FERRY_DETAIL_MY(combine)(total, partials[part]);
    }
    return total;
}

#include <ferry/detail/algo/reduce_cores.h>
#include <ferry/detail/algo/reduce_groups.h>

typedef FERRY_DETAIL_OF(FERRY_DETAIL_MY(groups), packet) FERRY_DETAIL_MY(packet);

/* Completes a reduction whose outputs are set, and a packet whose ending is, and enqueues them. */
FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_MY(enqueue)(ferry_queue *queue,
                                                             ferry_detail_reduction reduction,
                                                             FERRY_DETAIL_MY(packet) * packet,
                                                             FERRY_DETAIL_SOURCE_PARAMETERS) {
    FERRY_DETAIL_JOB *job = &packet->ferry_argument_1;
    FERRY_DETAIL_MY(take_input)(&job->source, &reduction.algorithm, FERRY_DETAIL_SOURCE_ARGUMENTS);
    reduction.algorithm.on_groups = FERRY_DETAIL_OF(FERRY_DETAIL_MY(groups), kernel)();
    reduction.algorithm.on_cores = FERRY_DETAIL_OF(FERRY_DETAIL_MY(cores), kernel)();
    reduction.algorithm.packet = packet;
    reduction.algorithm.group_size = FERRY_DETAIL_MY(threads);
    reduction.algorithm.tile = FERRY_DETAIL_MY(tile);
    reduction.plan = &job->plan;
#ifdef FERRY_ITEM_FUNCTION
    reduction.box = &job->source.box;
    reduction.range = &range;
#endif
    reduction.commutative = FERRY_DETAIL_IN_ANY_ORDER;
    reduction.groups_per_unit = FERRY_DETAIL_FROM_ARRAY
                                    ? FERRY_DETAIL_REDUCE_ARRAY_GROUPS_PER_UNIT
                                    : FERRY_DETAIL_REDUCE_FUNCTION_GROUPS_PER_UNIT;
    reduction.partial_size = sizeof(FERRY_DETAIL_VALUE);
    return ferry_detail_reduce(queue, &reduction);
}

#ifdef FERRY_DETAIL_FINISH
/* The library's own instances, whose callers describe the outputs. */
FERRY_DETAIL_GENERATED ferry_status FERRY_NAME(ferry_queue *queue,
                                               const ferry_detail_reduction *reduction,
                                               FERRY_DETAIL_FINISH_TYPE end,
                                               FERRY_DETAIL_SOURCE_PARAMETERS) {
    FERRY_DETAIL_MY(packet) packet;
    FERRY_DETAIL_ZERO(packet);
    packet.ferry_argument_1.ending = end;
    return FERRY_DETAIL_MY(enqueue)(queue, *reduction, &packet, FERRY_DETAIL_SOURCE_ARGUMENTS);
}
#else
typedef struct {
    const FERRY_DETAIL_VALUE *initial;
} FERRY_DETAIL_NAMED(_options);

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(identity)(void) {
    FERRY_DETAIL_VALUE ferry_identity = FERRY_IDENTITY;
    return ferry_identity;
}

FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_NAMED(_ex)(ferry_queue *queue,
                                                            FERRY_DETAIL_VALUE *out,
                                                            FERRY_DETAIL_SOURCE_PARAMETERS,
                                                            FERRY_DETAIL_NAMED(_options) options) {
    FERRY_DETAIL_MY(packet) packet;
    ferry_detail_reduction reduction;
    FERRY_DETAIL_ZERO(packet);
    FERRY_DETAIL_ZERO(reduction);
    FERRY_DETAIL_JOB *job = &packet.ferry_argument_1;
    job->has_initial = options.initial != NULL;
    job->initial = job->has_initial ? *options.initial : FERRY_DETAIL_MY(identity)();
    ferry_detail_array output = FERRY_DETAIL_ARRAY(out);
    reduction.out[0] = output;
    reduction.if_empty[0] = &job->initial;
    return FERRY_DETAIL_MY(enqueue)(queue, reduction, &packet, FERRY_DETAIL_SOURCE_ARGUMENTS);
}

FERRY_DETAIL_GENERATED ferry_status FERRY_NAME(ferry_queue *queue, FERRY_DETAIL_VALUE *out,
                                               FERRY_DETAIL_SOURCE_PARAMETERS) {
    FERRY_DETAIL_NAMED(_options) defaults = {NULL};
    return FERRY_DETAIL_NAMED(_ex)(queue, out, FERRY_DETAIL_SOURCE_ARGUMENTS, defaults);
}
#endif

#include <ferry/detail/algo/end.h>
