/** @file
 * A template that puts the elements which pass a test before the others, both in their order.
 *
 * Its parameters and its instance are those of ferry/algo/select.h, and it behaves and fails like
 * ferry_partition(). It counts before it moves, so a function may be called twice for an element,
 * and must give the same result both times. It must not read the output, unless that is the input
 * array.
 */
#define FERRY_DETAIL_NEEDS FERRY_DETAIL_P_TYPE
#define FERRY_DETAIL_OPTIONS                                                                       \
    (FERRY_DETAIL_P_PREDICATE | FERRY_DETAIL_P_INDEX_PREDICATE | FERRY_DETAIL_P_INDEX_FUNCTION |   \
     FERRY_DETAIL_P_CONTEXT)
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/as_c_begin.h>

#define FERRY_DETAIL_BY_RUNS 0
#define FERRY_DETAIL_KEEPS_REST 1
#define FERRY_DETAIL_HAS_LENGTHS 0
#include <ferry/detail/algo/select/instance.h>

#include <ferry/detail/algo/common/as_c_end.h>
