/** @file
 * A template that gives the first element and the length of each run of equal elements.
 *
 * Its parameters are those of ferry/algo/unique.h, and it behaves and fails like
 * ferry_run_length_encode(). The instance has `in` only for an array, and `context` only with
 * FERRY_CONTEXT:
 *
 *     ferry_status name(ferry_queue *, TYPE *values, size_t *lengths, size_t *count,
 *                       const TYPE *in, CONTEXT context, size_t n);
 */
#define FERRY_DETAIL_NEEDS FERRY_DETAIL_P_TYPE
#define FERRY_DETAIL_OPTIONS                                                                       \
    (FERRY_DETAIL_P_EQUAL | FERRY_DETAIL_P_INDEX_FUNCTION | FERRY_DETAIL_P_CONTEXT)
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/as_c_begin.h>

#define FERRY_DETAIL_BY_RUNS 1
#define FERRY_DETAIL_KEEPS_REST 0
#define FERRY_DETAIL_HAS_LENGTHS 1
#include <ferry/detail/algo/select/instance.h>

#include <ferry/detail/algo/common/as_c_end.h>
