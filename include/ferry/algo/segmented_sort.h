/** @file
 * A template for a stable sort of each segment of an array, by any comparison.
 *
 *     #define FERRY_NAME sort_rows
 *     #define FERRY_KEY_TYPE int
 *     #define FERRY_VALUE_TYPE double
 *     #include <ferry/algo/segmented_sort.h>
 *
 *     sort_rows(queue, columns, entries, columns, entries, row_starts, n, rows);
 *
 * The parameters and their rules are those of ferry/algo/merge_sort.h. The instance is this
 * function, without the values or the context if they have no type:
 *
 *     ferry_status name(ferry_queue *, KEY_TYPE *keys_out, VALUE_TYPE *values_out,
 *                       const KEY_TYPE *keys_in, const VALUE_TYPE *values_in,
 *                       const size_t *offsets, CONTEXT context, size_t n, size_t segments);
 *
 * `name_ex` takes a further `name_options`. Its `size_t length` gives every segment that length, or
 * its `const int32_t *offsets_32` takes the place of `offsets`. With either, `offsets` is NULL.
 *
 * It reads its offsets, and fails, like ferry_segmented_sort(). It does not block, and never
 * compares an element that is outside all segments.
 */
#define FERRY_DETAIL_NEEDS FERRY_DETAIL_P_KEY_TYPE
#define FERRY_DETAIL_OPTIONS                                                                       \
    (FERRY_DETAIL_P_VALUE_TYPE | FERRY_DETAIL_P_LESS | FERRY_DETAIL_P_CONTEXT)
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/as_c_begin.h>

#define FERRY_DETAIL_MERGE_KIND ferry_detail_kind_segmented_sort
#include <ferry/detail/algo/merge/sort_instance.h>

typedef struct {
    size_t length;
    const int32_t *offsets_32;
} FERRY_DETAIL_NAMED(_options);

#define FERRY_DETAIL_DEFINE_SORT(function, chosen_offsets, ...)                                    \
    FERRY_DETAIL_GENERATED ferry_status function(                                                  \
        ferry_queue *queue, FERRY_DETAIL_PAIRS_PARAMETERS(, keys_out, values_out),                 \
        FERRY_DETAIL_PAIRS_PARAMETERS(const, keys_in, values_in), const size_t *offsets,           \
        FERRY_DETAIL_CONTEXT_PARAMETER size_t n, __VA_ARGS__) {                                    \
        ferry_detail_merge_call call = {.name = FERRY_DETAIL_STRING(FERRY_NAME),                   \
                                        .out = FERRY_DETAIL_PAIRS_ARRAYS(keys_out, values_out),    \
                                        .a = FERRY_DETAIL_PAIRS_ARRAYS(keys_in, values_in),        \
                                        .a_count = n,                                              \
                                        .offsets = chosen_offsets,                                 \
                                        .segments = segments};                                     \
        return FERRY_DETAIL_MY(enqueue)(queue, &call, FERRY_DETAIL_CONTEXT_VALUE);                 \
    }

FERRY_DETAIL_DEFINE_SORT(FERRY_NAME, ferry_detail_offsets_of_size(offsets), size_t segments)
FERRY_DETAIL_DEFINE_SORT(FERRY_DETAIL_NAMED(_ex),
                         ferry_detail_choose_offsets(offsets, options.offsets_32, options.length),
                         size_t segments, FERRY_DETAIL_NAMED(_options) options)

#undef FERRY_DETAIL_DEFINE_SORT
#include <ferry/detail/algo/merge/instance_end.h>

#include <ferry/detail/algo/common/as_c_end.h>
