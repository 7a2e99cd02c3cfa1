/** @file
 * A template that scans or reduces each run of equal keys.
 *
 * Its parameters are those of ferry/algo/scan.h, and these:
 *
 * | Parameter      | Is                                                                  |
 * | -------------- | ------------------------------------------------------------------- |
 * | FERRY_KEY_TYPE | the type of a key: at most 256 bytes, aligned to at most 16         |
 * | FERRY_EQUAL    | optional: `bool equal(KEY_TYPE earlier, KEY_TYPE later)`; else `==` |
 *
 * The instance is these, without `in` for a function, and without `context` if there is none:
 *
 *     ferry_status name_scan_inclusive(ferry_queue *, TYPE *out, const KEY_TYPE *keys,
 *                                      const INPUT_TYPE *in, CONTEXT context, size_t n);
 *     ferry_status name_scan_exclusive(...the same...);
 *     ferry_status name_reduce(ferry_queue *, KEY_TYPE *keys_out, TYPE *out, size_t *count,
 *                              const KEY_TYPE *keys, const INPUT_TYPE *in, CONTEXT context,
 *                              size_t n);
 *
 * Their `_ex` forms take a `name_options` like that of ferry/algo/scan.h, whose initial value
 * precedes each run. The calls do not block, and behave and fail like those of ferry/by_key.h.
 */
#define FERRY_DETAIL_NEEDS (FERRY_DETAIL_P_TYPE | FERRY_DETAIL_P_KEY_TYPE | FERRY_DETAIL_P_OPERATOR)
#define FERRY_DETAIL_OPTIONS (FERRY_DETAIL_P_FOLD | FERRY_DETAIL_P_EQUAL)
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/as_c_begin.h>

#include <ferry/detail/algo/scan/plan.h>

FERRY_DETAIL_ASSERT(sizeof(FERRY_KEY_TYPE) <= 256 && __alignof__(FERRY_KEY_TYPE) <= 16,
                    "FERRY_KEY_TYPE may have up to 256 bytes, aligned to at most 16");

#define FERRY_DETAIL_SCAN_BY_KEY
#include <ferry/detail/algo/scan/instance.h>

typedef struct {
    const FERRY_DETAIL_VALUE *initial;
    const size_t *count;
} FERRY_DETAIL_NAMED(_options);

#define FERRY_DETAIL_DEFINE_SCAN(suffix, written)                                                  \
    FERRY_DETAIL_SCAN_FUNCTION(suffix,                                                             \
                               (FERRY_DETAIL_VALUE * out, const FERRY_DETAIL_MY(key) * keys,       \
                                FERRY_DETAIL_SOURCE_PARAMETERS),                                   \
                               (out, keys, FERRY_DETAIL_SOURCE_ARGUMENTS)) {                       \
        ferry_detail_scan_call call = {.name = FERRY_DETAIL_SCAN_NAME(suffix),                     \
                                       .form = written,                                            \
                                       .keys = FERRY_DETAIL_ARRAY(keys),                           \
                                       .count = options.count};                                    \
        return FERRY_DETAIL_MY(start)(FERRY_DETAIL_MY(enqueue), queue, call, out, options.initial, \
                                      FERRY_DETAIL_SOURCE_ARGUMENTS);                              \
    }

FERRY_DETAIL_DEFINE_SCAN(_scan_inclusive, ferry_detail_write_inclusive)
FERRY_DETAIL_DEFINE_SCAN(_scan_exclusive, ferry_detail_write_exclusive)

FERRY_DETAIL_SCAN_FUNCTION(_reduce,
                           (FERRY_DETAIL_MY(key) * keys_out, FERRY_DETAIL_VALUE *out, size_t *count,
                            const FERRY_DETAIL_MY(key) * keys, FERRY_DETAIL_SOURCE_PARAMETERS),
                           (keys_out, out, count, keys, FERRY_DETAIL_SOURCE_ARGUMENTS)) {
    ferry_detail_scan_call call = {.name = FERRY_DETAIL_SCAN_NAME(_reduce),
                                   .form = ferry_detail_write_totals,
                                   .keys_out = FERRY_DETAIL_ARRAY(keys_out),
                                   .keys = FERRY_DETAIL_ARRAY(keys),
                                   .runs = FERRY_DETAIL_ARRAY(count),
                                   .count = options.count};
    return FERRY_DETAIL_MY(start)(FERRY_DETAIL_MY(enqueue_runs), queue, call, out, options.initial,
                                  FERRY_DETAIL_SOURCE_ARGUMENTS);
}

#undef FERRY_DETAIL_DEFINE_SCAN
#include <ferry/detail/algo/common/end.h>

#include <ferry/detail/algo/common/as_c_end.h>
