/** @file
 * A template that computes each element of an array from another array, or from its index.
 *
 *     typedef struct { const float *b, *c; float scale; } triad_inputs;
 *     static inline float triad_at(size_t i, triad_inputs t) { return t.b[i] + t.scale * t.c[i]; }
 *
 *     #define FERRY_NAME triad
 *     #define FERRY_TYPE float
 *     #define FERRY_CONTEXT triad_inputs
 *     #define FERRY_INDEX_FUNCTION triad_at
 *     #include <ferry/algo/transform.h>
 *
 *     triad(queue, a, (triad_inputs){b, c, 3.0f}, n);
 *
 * Define the parameters, then include this header, which undefines them. A function may be a macro.
 *
 * | Parameter            | Is                                                                    |
 * | -------------------- | --------------------------------------------------------------------- |
 * | FERRY_NAME           | the name of the static function to define                             |
 * | FERRY_TYPE           | the type of an output element                                         |
 * | FERRY_MAP            | for an array input: `TYPE map(INPUT_TYPE x)`; by default a conversion |
 * | FERRY_INPUT_TYPE     | for an array input: its element type; by default FERRY_TYPE           |
 * | FERRY_INDEX_FUNCTION | in place of an array: `TYPE function(size_t index)`                   |
 * | FERRY_CONTEXT        | optional: the type of a further, last argument of either function     |
 *
 * The instance is one of these, without `context` if there is no FERRY_CONTEXT:
 *
 *     ferry_status name(ferry_queue *, TYPE *out, const INPUT_TYPE *in, CONTEXT context, size_t n);
 *     ferry_status name(ferry_queue *, TYPE *out, CONTEXT context, size_t n);
 *
 * It calls the function exactly once for each index, in no set order, and does not block. Arrays
 * are memory of the queue's device, or pinned. The context, of up to 1 KiB, is taken by value.
 * `out == in` works if the elements have the same size, and an index function may read
 * `out[index]`.
 *
 * It fails with FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer or an array that the device
 * cannot reach; with FERRY_ERR_BOUNDS for a range that leaves its allocation; and with
 * FERRY_ERR_OVERLAP for any other overlap of `out` and `in`.
 */
#define FERRY_DETAIL_NEEDS FERRY_DETAIL_P_TYPE
#define FERRY_DETAIL_OPTIONS FERRY_DETAIL_P_INPUT
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/support.h>

#include <ferry/detail/algo/common/input.h>

typedef struct {
    FERRY_DETAIL_VALUE *out;
    size_t n;
    FERRY_DETAIL_SOURCE source;
} FERRY_DETAIL_JOB;

enum {
    FERRY_DETAIL_MY(widest) = sizeof(FERRY_DETAIL_VALUE) > sizeof(FERRY_DETAIL_INPUT)
                                  ? sizeof(FERRY_DETAIL_VALUE)
                                  : sizeof(FERRY_DETAIL_INPUT),
    FERRY_DETAIL_MY(threads) = FERRY_DETAIL_TRANSFORM_THREADS,
    FERRY_DETAIL_MY(singles) =
        FERRY_DETAIL_LOADS_FOR(FERRY_DETAIL_MY(widest), FERRY_DETAIL_TRANSFORM_FUNCTION_LOADS),
#if FERRY_DETAIL_FROM_ARRAY
    FERRY_DETAIL_MY(pack) = FERRY_DETAIL_PER_PACK(FERRY_DETAIL_MY(widest)),
    FERRY_DETAIL_MY(loads) =
        FERRY_DETAIL_LOADS_FOR(FERRY_DETAIL_MY(widest), FERRY_DETAIL_TRANSFORM_ARRAY_LOADS),
#else
    FERRY_DETAIL_MY(pack) = 1,
    FERRY_DETAIL_MY(loads) = FERRY_DETAIL_MY(singles),
#endif
    FERRY_DETAIL_MY(tile) =
        FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(loads) * FERRY_DETAIL_MY(pack)
};

#if FERRY_DETAIL_FROM_ARRAY
FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(packs_are_aligned)(FERRY_DETAIL_JOB job) {
    size_t pack = FERRY_DETAIL_MY(pack);
    return ferry_detail_is_aligned(job.out, ferry_detail_pack_alignment(pack * sizeof *job.out)) &&
           ferry_detail_is_aligned(job.source.in,
                                   ferry_detail_pack_alignment(pack * sizeof *job.source.in));
}

/* A thread's share of a whole, aligned tile. All its loads are in flight before its first store. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(by_packs)(FERRY_DETAIL_JOB job, size_t first) {
    size_t stride = (size_t)FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(pack);
    FERRY_DETAIL_INPUT inputs[FERRY_DETAIL_MY(loads)][FERRY_DETAIL_MY(pack)];
    FERRY_DETAIL_UNROLL
    for (size_t load = 0; load < FERRY_DETAIL_MY(loads); load++) {
        ferry_detail_move_pack(inputs[load], job.source.in + first + load * stride,
                               sizeof inputs[load], false);
    }
    FERRY_DETAIL_UNROLL
    for (size_t load = 0; load < FERRY_DETAIL_MY(loads); load++) {
        size_t at = first + load * stride;
        FERRY_DETAIL_VALUE values[FERRY_DETAIL_MY(pack)];
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < FERRY_DETAIL_MY(pack); k++) {
            values[k] = FERRY_DETAIL_MY(lift)(job.source, inputs[load][k], at + k);
        }
        ferry_detail_move_pack(job.out + at, values, sizeof values, true);
    }
}
#endif

/* A thread's share of [at, end), one element at a time. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(by_singles)(FERRY_DETAIL_JOB job, size_t at, size_t end) {
    size_t stride = FERRY_DETAIL_MY(threads);
    size_t step = FERRY_DETAIL_MY(singles) * stride;
    FERRY_DETAIL_KEEP_ROLLED
    for (; at + step - stride < end; at += step) {
        FERRY_DETAIL_VALUE values[FERRY_DETAIL_MY(singles)];
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < FERRY_DETAIL_MY(singles); k++) {
            values[k] = FERRY_DETAIL_MY(element)(job.source, at + k * stride);
        }
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < FERRY_DETAIL_MY(singles); k++) {
            job.out[at + k * stride] = values[k];
        }
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (; at < end; at += stride) {
        job.out[at] = FERRY_DETAIL_MY(element)(job.source, at);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    size_t begin = ferry_group_id(it, 0) * FERRY_DETAIL_MY(tile);
    size_t end = begin + FERRY_DETAIL_MY(tile);
#if FERRY_DETAIL_FROM_ARRAY
    if (end <= job.n && FERRY_DETAIL_MY(packs_are_aligned)(job)) {
        FERRY_DETAIL_MY(by_packs)(job,
                                  begin + (size_t)ferry_local_rank(it) * FERRY_DETAIL_MY(pack));
        return;
    }
#endif
    FERRY_DETAIL_MY(by_singles)(job, begin + ferry_local_rank(it),
                                ferry_detail_min_size(end, job.n));
}
FERRY_DETAIL_GROUP_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(groups), FERRY_DETAIL_JOB);

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end, FERRY_DETAIL_JOB job) {
#if FERRY_DETAIL_FROM_ARRAY
    /* The vectoriser's own test for overlap would send this case to its scalar loop. */
    if (sizeof *job.out == sizeof *job.source.in && (const void *)job.out == job.source.in) {
        for (size_t i = begin; i < end; i++) {
            FERRY_DETAIL_INPUT element;
            __builtin_memcpy(&element, job.out + i,
                             ferry_detail_min_size(sizeof element, sizeof *job.out));
            job.out[i] = FERRY_DETAIL_MY(lift)(job.source, element, i);
        }
        return;
    }
#endif
    for (size_t i = begin; i < end; i++) {
        job.out[i] = FERRY_DETAIL_MY(element)(job.source, i);
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_JOB);

FERRY_DETAIL_GENERATED ferry_status FERRY_NAME(ferry_queue *queue, FERRY_DETAIL_VALUE *out,
                                               FERRY_DETAIL_SOURCE_PARAMETERS) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, FERRY_DETAIL_STRING(FERRY_NAME), queue);
    FERRY_DETAIL_JOB job;
    FERRY_DETAIL_ZERO(job);
    job.out = out;
    job.n = n;
    ferry_detail_array output = FERRY_DETAIL_ARRAY(out);
    ferry_detail_builder_check_output(&builder, output, n);
    FERRY_DETAIL_MY(take_input)(&builder, &job.source, FERRY_DETAIL_SOURCE_ARGUMENTS);
    ferry_detail_builder_check_apart(&builder, output, n, FERRY_DETAIL_MY(array_of)(&job.source), n,
                                     ferry_detail_share_in_place);
    if (builder.on_groups) {
        FERRY_DETAIL_ADD_GPU_STEP(&builder, FERRY_DETAIL_MY(groups), job,
                                  ferry_detail_divide_up(n, FERRY_DETAIL_MY(tile)), 0);
    } else {
        FERRY_DETAIL_ADD_CPU_STEP(&builder, FERRY_DETAIL_MY(cores), job, n,
                                  FERRY_DETAIL_FROM_ARRAY &&
                                      n < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS);
    }
    return ferry_detail_builder_submit(&builder);
}

#include <ferry/detail/algo/common/end.h>
