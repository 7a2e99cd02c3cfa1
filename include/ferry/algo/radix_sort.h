/** @file
 * A template for a stable sort of any type by a number that a function finds for each element.
 *
 *     typedef struct particle {
 *         float x, y, z, energy;
 *     } particle;
 *
 *     #define FERRY_NAME sort_by_energy
 *     #define FERRY_TYPE particle
 *     #define FERRY_KEY_FUNCTION(p) (p).energy
 *     #include <ferry/algo/radix_sort.h>
 *
 *     sort_by_energy(queue, particles, particles, n);
 *
 * Define the parameters, then include this header, which undefines them. A function may be a macro.
 *
 * | Parameter          | Is                                                                    |
 * | ------------------ | --------------------------------------------------------------------- |
 * | FERRY_NAME         | the name of the static function to define                             |
 * | FERRY_TYPE         | the type of the elements, of any size                                 |
 * | FERRY_KEY_FUNCTION | `key(TYPE element)`, of any standard integer type, float or double    |
 * | FERRY_CONTEXT      | optional: the type of a further, last argument of FERRY_KEY_FUNCTION  |
 *
 * The instance is this function, without the context if it has no type, and `name_ex`, which takes
 * a further ferry_sort_options:
 *
 *     ferry_status name(ferry_queue *, TYPE *out, const TYPE *in, CONTEXT context, size_t n);
 *
 * It calls the key function once for each element, and moves each element whole. It orders keys,
 * and fails, like ferry_sort(), and does not block. The output may be the input.
 */
#define FERRY_DETAIL_NEEDS (FERRY_DETAIL_P_TYPE | FERRY_DETAIL_P_KEY_FUNCTION)
#define FERRY_DETAIL_OPTIONS FERRY_DETAIL_P_CONTEXT
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/as_c_begin.h>

#include <ferry/detail/algo/sort/order.h>

typedef FERRY_TYPE FERRY_DETAIL_VALUE;

typedef struct {
    const FERRY_DETAIL_VALUE *in;
    const size_t *count;
    size_t n;
    uintptr_t keys;
#ifdef FERRY_CONTEXT
    FERRY_CONTEXT context;
#endif
} FERRY_DETAIL_JOB;

#ifdef FERRY_CONTEXT
#define FERRY_DETAIL_CONTEXT_PARAMETER FERRY_CONTEXT context,
#define FERRY_DETAIL_CONTEXT_ARGUMENT context,
#define FERRY_DETAIL_APPLY(job, index) FERRY_KEY_FUNCTION(((job).in[index]), ((job).context))
#else
#define FERRY_DETAIL_CONTEXT_PARAMETER
#define FERRY_DETAIL_CONTEXT_ARGUMENT
#define FERRY_DETAIL_APPLY(job, index) FERRY_KEY_FUNCTION(((job).in[index]))
#endif

typedef __typeof_unqual__(FERRY_DETAIL_APPLY(*(FERRY_DETAIL_JOB *)NULL, 0)) FERRY_DETAIL_MY(key);

FERRY_DETAIL_ASSERT((FERRY_DETAIL_IS_INTEGER(*(FERRY_DETAIL_MY(key) *)NULL) ||
                     FERRY_DETAIL_IS_FLOAT(*(FERRY_DETAIL_MY(key) *)NULL)) &&
                        sizeof(FERRY_DETAIL_MY(key)) <= sizeof(uint64_t),
                    "FERRY_KEY_FUNCTION must give an integer, a float or a double");

FERRY_DETAIL_INLINE FERRY_DETAIL_INLINING void FERRY_DETAIL_MY(find_key)(FERRY_DETAIL_JOB ferry_job,
                                                                         size_t ferry_index) {
    ((FERRY_DETAIL_MY(key) *)ferry_job.keys)[ferry_index] =
        FERRY_DETAIL_APPLY(ferry_job, ferry_index);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    if (ferry_global_id(it, 0) < ferry_detail_counted(job.n, job.count)) {
        FERRY_DETAIL_MY(find_key)(job, ferry_global_id(it, 0));
    }
}
FERRY_DETAIL_GROUP_KERNEL(ferry_detail_order_threads, FERRY_DETAIL_MY(groups), FERRY_DETAIL_JOB);

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end, FERRY_DETAIL_JOB job) {
    end = ferry_detail_counted(end, job.count);
    for (size_t index = begin; index < end; index++) {
        FERRY_DETAIL_MY(find_key)(job, index);
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_JOB);

FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_NAMED(_ex)(ferry_queue *queue,
                                                            FERRY_DETAIL_VALUE *out,
                                                            const FERRY_DETAIL_VALUE *in,
                                                            FERRY_DETAIL_CONTEXT_PARAMETER size_t n,
                                                            ferry_sort_options options) {
    ferry_detail_order_call call = {
        FERRY_DETAIL_ARRAY(out), FERRY_DETAIL_ARRAY(in), n, options,
        FERRY_DETAIL_BY_TYPE(ferry_detail_type_, (FERRY_DETAIL_MY(key))0)};
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, FERRY_DETAIL_STRING(FERRY_NAME), queue);
    ferry_detail_radix_job sort;
    if (ferry_detail_plan_order(&builder, &sort, &call)) {
        FERRY_DETAIL_JOB job = {in, options.count, n, (uintptr_t)sort.keys_in,
                                FERRY_DETAIL_CONTEXT_ARGUMENT};
        if (builder.on_groups) {
            FERRY_DETAIL_ADD_GPU_STEP(&builder, FERRY_DETAIL_MY(groups), job,
                                      ferry_detail_divide_up(n, ferry_detail_order_threads), 0);
        } else {
            FERRY_DETAIL_ADD_CPU_STEP(&builder, FERRY_DETAIL_MY(cores), job, n,
                                      n < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS);
        }
        FERRY_DETAIL_BY_TYPE(ferry_detail_add_order_, (FERRY_DETAIL_MY(key))0)(&builder, sort);
        ferry_detail_add_reordering(&builder, sort, &call);
    }
    return ferry_detail_builder_submit(&builder);
}

FERRY_DETAIL_GENERATED ferry_status FERRY_NAME(ferry_queue *queue, FERRY_DETAIL_VALUE *out,
                                               const FERRY_DETAIL_VALUE *in,
                                               FERRY_DETAIL_CONTEXT_PARAMETER size_t n) {
    return FERRY_DETAIL_NAMED(_ex)(queue, out, in, FERRY_DETAIL_CONTEXT_ARGUMENT n,
                                   ferry_detail_sort_defaults());
}

#include <ferry/detail/algo/common/end.h>

#include <ferry/detail/algo/common/as_c_end.h>
