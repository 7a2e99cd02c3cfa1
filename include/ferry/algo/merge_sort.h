/** @file
 * A template for a stable sort of keys, or of pairs, by any comparison.
 *
 *     static inline bool nearer(unsigned a, unsigned b, const float *depths) {
 *         return depths[a] < depths[b];
 *     }
 *
 *     #define FERRY_NAME sort_by_depth
 *     #define FERRY_KEY_TYPE unsigned
 *     #define FERRY_CONTEXT const float *
 *     #define FERRY_LESS nearer
 *     #include <ferry/algo/merge_sort.h>
 *
 *     sort_by_depth(queue, faces, faces, depths, n);
 *
 * Define the parameters, then include this header, which undefines them. A function may be a macro.
 *
 * | Parameter        | Is                                                                     |
 * | ---------------- | ---------------------------------------------------------------------- |
 * | FERRY_NAME       | the name of the static function to define                              |
 * | FERRY_KEY_TYPE   | the type of the keys, of at most 512 bytes                             |
 * | FERRY_VALUE_TYPE | optional: the type of the values, which move with their keys           |
 * | FERRY_LESS       | optional: `bool less(KEY_TYPE a, KEY_TYPE b)`, whether a goes before b |
 * | FERRY_CONTEXT    | optional: the type of a further, last argument of FERRY_LESS           |
 *
 * By default keys are numbers and ascend; -0 equals +0, and NaNs come last. FERRY_LESS is given
 * only keys of the input. If it is no strict weak order, the call still ends and stays in bounds,
 * but its output may repeat some elements and lack others.
 *
 * The instance is this function, without the values or the context if they have no type:
 *
 *     ferry_status name(ferry_queue *, KEY_TYPE *keys_out, VALUE_TYPE *values_out,
 *                       const KEY_TYPE *keys_in, const VALUE_TYPE *values_in, CONTEXT context,
 *                       size_t n);
 *
 * `name_ex` takes a further `name_options`. Unless it is NULL, its `const size_t *count` points to
 * device or pinned memory that is read in queue order: only that many elements are read and
 * written. A count above `n` fails the queue with FERRY_ERR_BOUNDS.
 *
 * An output may be its own input. The call does not block, and fails like ferry_segmented_sort().
 */
#define FERRY_DETAIL_NEEDS FERRY_DETAIL_P_KEY_TYPE
#define FERRY_DETAIL_OPTIONS                                                                       \
    (FERRY_DETAIL_P_VALUE_TYPE | FERRY_DETAIL_P_LESS | FERRY_DETAIL_P_CONTEXT)
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/as_c_begin.h>

#define FERRY_DETAIL_MERGE_KIND ferry_detail_kind_merge_sort
#include <ferry/detail/algo/merge/sort_instance.h>

typedef struct {
    const size_t *count;
} FERRY_DETAIL_NAMED(_options);

FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_NAMED(_ex)(
    ferry_queue *queue, FERRY_DETAIL_PAIRS_PARAMETERS(, keys_out, values_out),
    FERRY_DETAIL_PAIRS_PARAMETERS(const, keys_in, values_in),
    FERRY_DETAIL_CONTEXT_PARAMETER size_t n, FERRY_DETAIL_NAMED(_options) options) {
    ferry_detail_merge_call call = {.name = FERRY_DETAIL_STRING(FERRY_NAME),
                                    .out = FERRY_DETAIL_PAIRS_ARRAYS(keys_out, values_out),
                                    .a = FERRY_DETAIL_PAIRS_ARRAYS(keys_in, values_in),
                                    .a_count = n,
                                    .count = options.count};
    return FERRY_DETAIL_MY(enqueue)(queue, &call, FERRY_DETAIL_CONTEXT_VALUE);
}

FERRY_DETAIL_GENERATED ferry_status
FERRY_NAME(ferry_queue *queue, FERRY_DETAIL_PAIRS_PARAMETERS(, keys_out, values_out),
           FERRY_DETAIL_PAIRS_PARAMETERS(const, keys_in, values_in),
           FERRY_DETAIL_CONTEXT_PARAMETER size_t n) {
    FERRY_DETAIL_NAMED(_options) defaults = {NULL};
    return FERRY_DETAIL_NAMED(_ex)(queue, FERRY_DETAIL_PAIRS_ARGUMENTS(keys_out, values_out),
                                   FERRY_DETAIL_PAIRS_ARGUMENTS(keys_in, values_in),
                                   FERRY_DETAIL_CONTEXT_ARGUMENT n, defaults);
}

#include <ferry/detail/algo/merge/instance_end.h>

#include <ferry/detail/algo/common/as_c_end.h>
