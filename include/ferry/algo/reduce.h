/** @file
 * A template that combines the elements of an array, or the values of a function, into one.
 *
 *     typedef struct { const double *x, *y; } dot_inputs;
 *     static inline double product_at(size_t i, dot_inputs d) { return d.x[i] * d.y[i]; }
 *
 *     #define FERRY_NAME dot
 *     #define FERRY_TYPE double
 *     #define FERRY_OPERATOR FERRY_SUM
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
 * For numbers, FERRY_OPERATOR may be a ferry_op, which has its own identity and commutes.
 *
 * The instance is one of these, without `context` if there is no FERRY_CONTEXT:
 *
 *     ferry_status name(ferry_queue *, TYPE *out, const INPUT_TYPE *in, CONTEXT context, size_t n);
 *     ferry_status name(ferry_queue *, TYPE *out, CONTEXT context, size_t n);
 *     ferry_status name(ferry_queue *, TYPE *out, CONTEXT context, ferry_range range);
 *
 * `name_ex` takes a further `name_options`, whose members may be NULL. `const TYPE *initial` points
 * to a host value that is read during the call and taken as a further first element. `const size_t
 * *count` points to device or pinned memory that is read in queue order: only that many elements
 * are combined, and a count above `n` fails the queue with FERRY_ERR_BOUNDS.
 *
 * The function is called exactly once for each index or item, so it may update arrays as it goes.
 * Items count along dimension 0 first. The same input on the same device gives the same bits on
 * every run. The call does not block, and `*out`, on the device or anywhere on the host, is written
 * in queue order. The context and one FERRY_TYPE may take up 1 KiB together.
 *
 * It fails like ferry_reduce(), and like a kernel's launch for a bad range.
 */
#define FERRY_DETAIL_NEEDS (FERRY_DETAIL_P_TYPE | FERRY_DETAIL_P_OPERATOR)
#define FERRY_DETAIL_OPTIONS (FERRY_DETAIL_P_FOLD | FERRY_DETAIL_P_ITEM_FUNCTION)
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/reduce/plan.h>

#include <ferry/detail/algo/common/input.h>

#include <ferry/detail/algo/common/operator.h>

typedef struct {
    ferry_detail_reduce_plan plan;
    const size_t *count;
    uintptr_t ticket, partials,
        out[ferry_detail_max_results]; /* not the user's pointers, to be checked */
    FERRY_DETAIL_SOURCE source;
#ifdef FERRY_DETAIL_FINISH
    FERRY_DETAIL_FINISH_TYPE ending;
#else
    FERRY_DETAIL_VALUE initial;
    bool has_initial;
#endif
    ferry_detail_kernel_error count_error;
} FERRY_DETAIL_JOB;

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(finish)(FERRY_DETAIL_JOB job, FERRY_DETAIL_VALUE total) {
#ifdef FERRY_DETAIL_FINISH
    FERRY_DETAIL_FINISH(job.out[0], job.out[1], job.ending, total);
#else
    if (job.has_initial) {
        total = FERRY_DETAIL_MY(combine)(job.initial, total);
    }
    *(FERRY_DETAIL_VALUE *)job.out[0] = total;
#endif
}

/* The count on the device has turned out to be 0. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(finish_empty)(FERRY_DETAIL_JOB job) {
#ifdef FERRY_DETAIL_FINISH
    FERRY_DETAIL_FINISH_EMPTY(job.out[0], job.ending);
#else
    *(FERRY_DETAIL_VALUE *)job.out[0] = job.initial;
#endif
}

/* The reduction of the partial results [begin, end), which are at least one. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(fold_partials)(FERRY_DETAIL_JOB job,
                                                                      uint32_t begin,
                                                                      uint32_t end) {
    const FERRY_DETAIL_VALUE *partials = (const FERRY_DETAIL_VALUE *)job.partials;
    FERRY_DETAIL_VALUE total = partials[begin];
    for (uint32_t part = begin + 1; part < end; part++) {
        FERRY_DETAIL_VALUE partial = partials[part];
        total = FERRY_DETAIL_MY(combine)(total, partial);
    }
    return total;
}

#include <ferry/detail/algo/reduce/cpu.h>
#include <ferry/detail/algo/reduce/gpu.h>

FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add_launch)(ferry_detail_builder *builder,
                                                        FERRY_DETAIL_JOB *job, size_t n) {
    ferry_detail_workspace workspace = ferry_detail_builder_workspace(builder);
    job->ticket = (uintptr_t)workspace.tickets;
    job->partials = (uintptr_t)workspace.memory;
    uint32_t room = ferry_detail_workspace_bytes / sizeof(FERRY_DETAIL_VALUE);
    if (builder->on_groups) {
#if defined(FERRY_DETAIL_COMBINE_IN_ORDER)
        uint32_t per_unit = FERRY_DETAIL_REDUCE_POSITION_GROUPS_PER_UNIT;
#elif FERRY_DETAIL_FROM_ARRAY
        uint32_t per_unit = FERRY_DETAIL_REDUCE_ARRAY_GROUPS_PER_UNIT;
#else
        uint32_t per_unit = FERRY_DETAIL_REDUCE_FUNCTION_GROUPS_PER_UNIT;
#endif
        job->plan = FERRY_DETAIL_MY(plan_groups)(
            n, ferry_detail_min_u32(room, builder->compute_units * per_unit));
        /* A smaller count can need more parts than `n` does. */
        size_t groups =
            job->count != NULL
                ? ferry_detail_min_size(job->plan.most_parts,
                                        ferry_detail_divide_up(n, FERRY_DETAIL_MY(threads)))
                : job->plan.parts;
        FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(groups), *job, groups, 0);
    } else {
        job->plan = ferry_detail_plan_for_cores(
            n, ferry_detail_min_u32(room, FERRY_DETAIL_REDUCE_MAX_PARTS), FERRY_DETAIL_FROM_ARRAY);
        FERRY_DETAIL_ADD_CPU_STEP(builder, FERRY_DETAIL_MY(cores), *job, job->plan.parts,
                                  FERRY_DETAIL_FROM_ARRAY &&
                                      n < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS);
    }
}

/* Completes a job whose ending is set, and enqueues it. */
FERRY_DETAIL_GENERATED ferry_status
FERRY_DETAIL_MY(enqueue)(ferry_queue *queue, const ferry_detail_reduce_outputs *outputs,
                         FERRY_DETAIL_JOB *job, FERRY_DETAIL_SOURCE_PARAMETERS) {
    const ferry_detail_array *out = outputs->out;
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, outputs->call, queue);
    size_t elements =
        FERRY_DETAIL_MY(take_input)(&builder, &job->source, FERRY_DETAIL_SOURCE_ARGUMENTS);
    job->count = outputs->count;
    job->count_error = ferry_detail_builder_count_error(&builder, job->count);
    ferry_detail_builder_check_count(&builder, job->count);
    for (size_t i = 0; i < ferry_detail_max_results && out[i].name != NULL; i++) {
        if (elements == 0) {
            ferry_detail_builder_store(&builder, out[i], outputs->if_empty[i]);
        } else {
            job->out[i] = ferry_detail_builder_result(&builder, out[i]);
        }
        ferry_detail_builder_check_apart(&builder, out[i], 1,
                                         FERRY_DETAIL_MY(array_of)(&job->source), elements,
                                         ferry_detail_share_start);
    }
    ferry_detail_builder_check_apart(&builder, out[0], 1, out[1], 1, ferry_detail_share_nothing);
    ferry_detail_array count = {"options.count", job->count, sizeof *job->count, 1};
    ferry_detail_builder_check_apart(&builder, out[0], 1, count, job->count != NULL,
                                     ferry_detail_share_nothing);
    if (elements > 0 && builder.status == FERRY_OK) {
        FERRY_DETAIL_MY(add_launch)(&builder, job, elements);
    }
    return ferry_detail_builder_submit(&builder);
}

#ifdef FERRY_DETAIL_FINISH
/* The library's own instances, whose callers describe the outputs. */
FERRY_DETAIL_GENERATED ferry_status FERRY_NAME(ferry_queue *queue,
                                               const ferry_detail_reduce_outputs *outputs,
                                               FERRY_DETAIL_FINISH_TYPE end,
                                               FERRY_DETAIL_SOURCE_PARAMETERS) {
    FERRY_DETAIL_JOB job;
    FERRY_DETAIL_ZERO(job);
    job.ending = end;
    return FERRY_DETAIL_MY(enqueue)(queue, outputs, &job, FERRY_DETAIL_SOURCE_ARGUMENTS);
}
#else
typedef struct {
    const FERRY_DETAIL_VALUE *initial;
    const size_t *count;
} FERRY_DETAIL_NAMED(_options);

FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_NAMED(_ex)(ferry_queue *queue,
                                                            FERRY_DETAIL_VALUE *out,
                                                            FERRY_DETAIL_SOURCE_PARAMETERS,
                                                            FERRY_DETAIL_NAMED(_options) options) {
    FERRY_DETAIL_JOB job;
    FERRY_DETAIL_ZERO(job);
    job.has_initial = options.initial != NULL;
    if (job.has_initial) {
        job.initial = *options.initial;
    } else {
        FERRY_DETAIL_MY(set_identity)(&job.initial);
    }
    ferry_detail_reduce_outputs outputs = {FERRY_DETAIL_STRING(FERRY_NAME),
                                           {FERRY_DETAIL_ARRAY(out), {NULL, NULL, 0, 1}},
                                           {&job.initial, NULL},
                                           options.count};
    return FERRY_DETAIL_MY(enqueue)(queue, &outputs, &job, FERRY_DETAIL_SOURCE_ARGUMENTS);
}

FERRY_DETAIL_GENERATED ferry_status FERRY_NAME(ferry_queue *queue, FERRY_DETAIL_VALUE *out,
                                               FERRY_DETAIL_SOURCE_PARAMETERS) {
    FERRY_DETAIL_NAMED(_options) defaults = {NULL, NULL};
    return FERRY_DETAIL_NAMED(_ex)(queue, out, FERRY_DETAIL_SOURCE_ARGUMENTS, defaults);
}
#endif

#include <ferry/detail/algo/common/end.h>
