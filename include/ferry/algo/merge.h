/** @file
 * A template for a stable merge of two sorted arrays of keys, or of pairs, by any comparison.
 *
 *     #define FERRY_NAME merge_events
 *     #define FERRY_KEY_TYPE event
 *     #define FERRY_LESS(a, b) ((a).time < (b).time)
 *     #include <ferry/algo/merge.h>
 *
 *     merge_events(queue, all, old, fresh, old_count, fresh_count);
 *
 * The parameters and their rules are those of ferry/algo/merge_sort.h. The instance is this
 * function, without the values or the context if they have no type:
 *
 *     ferry_status name(ferry_queue *, KEY_TYPE *keys_out, VALUE_TYPE *values_out,
 *                       const KEY_TYPE *a_keys, const VALUE_TYPE *a_values,
 *                       const KEY_TYPE *b_keys, const VALUE_TYPE *b_values, CONTEXT context,
 *                       size_t a_count, size_t b_count);
 *
 * It does not block. It treats equal keys and unsorted inputs, and fails, like ferry_merge().
 */
#define FERRY_DETAIL_NEEDS FERRY_DETAIL_P_KEY_TYPE
#define FERRY_DETAIL_OPTIONS                                                                       \
    (FERRY_DETAIL_P_VALUE_TYPE | FERRY_DETAIL_P_LESS | FERRY_DETAIL_P_CONTEXT)
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/as_c_begin.h>

#define FERRY_DETAIL_MERGE_KIND ferry_detail_kind_merge
#include <ferry/detail/algo/merge/instance.h>

FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_MY(enqueue)(ferry_queue *queue,
                                                             const ferry_detail_merge_call *call,
                                                             FERRY_DETAIL_MY(context) context) {
    ferry_detail_builder builder;
    FERRY_DETAIL_JOB job;
    if (FERRY_DETAIL_MY(begin)(&builder, &job, queue, call, context)) {
        FERRY_DETAIL_MY(add_pass)(&builder, &job);
    }
    return ferry_detail_finish_merge(&builder, &job.plan, call);
}

FERRY_DETAIL_GENERATED ferry_status
FERRY_NAME(ferry_queue *queue, FERRY_DETAIL_PAIRS_PARAMETERS(, keys_out, values_out),
           FERRY_DETAIL_PAIRS_PARAMETERS(const, a_keys, a_values),
           FERRY_DETAIL_PAIRS_PARAMETERS(const, b_keys, b_values),
           FERRY_DETAIL_CONTEXT_PARAMETER size_t a_count, size_t b_count) {
    ferry_detail_merge_call call = {.name = FERRY_DETAIL_STRING(FERRY_NAME),
                                    .out = FERRY_DETAIL_PAIRS_ARRAYS(keys_out, values_out),
                                    .a = FERRY_DETAIL_PAIRS_ARRAYS(a_keys, a_values),
                                    .b = FERRY_DETAIL_PAIRS_ARRAYS(b_keys, b_values),
                                    .a_count = a_count,
                                    .b_count = b_count};
    return FERRY_DETAIL_MY(enqueue)(queue, &call, FERRY_DETAIL_CONTEXT_VALUE);
}

#include <ferry/detail/algo/merge/instance_end.h>

#include <ferry/detail/algo/common/as_c_end.h>
