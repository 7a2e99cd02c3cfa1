/** @file
 * A template for a stable sort of the keys, or the pairs, that the items of a group hold.
 *
 *     #define FERRY_NAME sort_by_depth
 *     #define FERRY_KEY_TYPE float
 *     #define FERRY_VALUE_TYPE unsigned
 *     #define FERRY_MAX_GROUP_SIZE 256
 *     #define FERRY_KEYS_PER_ITEM 4
 *     #include <ferry/algo/group_sort.h>
 *
 *     float depths[4];
 *     unsigned faces[4];
 *     ...
 *     bool sorted = sort_by_depth(it, depths, faces, 4 * ferry_local_volume(it));
 *
 * Define the parameters, then include this header, which undefines them. A function may be a macro.
 *
 * | Parameter            | Is                                                                     |
 * | -------------------- | ---------------------------------------------------------------------- |
 * | FERRY_NAME           | the name of the static function to define                              |
 * | FERRY_KEY_TYPE       | the type of the keys                                                   |
 * | FERRY_VALUE_TYPE     | optional: the type of the values, which move with their keys           |
 * | FERRY_LESS           | optional: `bool less(KEY_TYPE a, KEY_TYPE b)`, whether a goes before b |
 * | FERRY_MAX_GROUP_SIZE | the most items that hold keys: 1 to 1,024                              |
 * | FERRY_KEYS_PER_ITEM  | optional: the length of each item's arrays, 1 to 32; by default 1      |
 *
 * FERRY_LESS must be a strict weak order. By default keys are numbers and ascend; -0 equals +0, and
 * NaNs come last.
 *
 * The instance is this function, for group kernels, without `values` if they have no type:
 *
 *     bool name(ferry_item it, KEY_TYPE keys[], VALUE_TYPE values[], size_t count);
 *
 * The items' arrays, in the order of ferry_local_rank(), make one sequence. The call sorts its
 * first `count` elements in place, and neither compares nor changes the rest. Every item of the
 * group must call it, with the same count. Calls need no barrier between them.
 *
 * It returns false, and changes nothing, if `count` is more than the group's items hold, or than
 * FERRY_MAX_GROUP_SIZE of them would.
 *
 * For each element that it can hold, it takes a little more shared memory than a key, or with
 * values than the larger of a value and a key with two further bytes.
 */
#define FERRY_DETAIL_NEEDS (FERRY_DETAIL_P_KEY_TYPE | FERRY_DETAIL_P_MAX_GROUP_SIZE)
#define FERRY_DETAIL_OPTIONS                                                                       \
    (FERRY_DETAIL_P_VALUE_TYPE | FERRY_DETAIL_P_LESS | FERRY_DETAIL_P_KEYS_PER_ITEM)
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/group_support.h>

#ifndef FERRY_KEYS_PER_ITEM
#define FERRY_KEYS_PER_ITEM 1
#endif

FERRY_DETAIL_ASSERT((FERRY_MAX_GROUP_SIZE) >= 1 && (FERRY_MAX_GROUP_SIZE) <= 1024,
                    "FERRY_MAX_GROUP_SIZE must be 1 to 1024");
FERRY_DETAIL_ASSERT((FERRY_KEYS_PER_ITEM) >= 1 && (FERRY_KEYS_PER_ITEM) <= 32,
                    "FERRY_KEYS_PER_ITEM must be 1 to 32");

typedef FERRY_KEY_TYPE FERRY_DETAIL_KEY;
#ifdef FERRY_VALUE_TYPE
typedef FERRY_VALUE_TYPE FERRY_DETAIL_VALUE;
#endif

enum {
    FERRY_DETAIL_MY(share) = FERRY_KEYS_PER_ITEM,
    FERRY_DETAIL_MY(capacity) = (FERRY_MAX_GROUP_SIZE) * (FERRY_KEYS_PER_ITEM)
};

FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(less)(FERRY_DETAIL_KEY ferry_a, FERRY_DETAIL_KEY ferry_b) {
#ifdef FERRY_LESS
    return FERRY_LESS(ferry_a, ferry_b);
#else
    return FERRY_DETAIL_DEFAULT_LESS(ferry_a, ferry_b);
#endif
}

#include <ferry/detail/algo/collectives/merge_sort.h>

__attribute__((warn_unused_result)) FERRY_DETAIL_INLINE bool
FERRY_NAME(ferry_item it, FERRY_DETAIL_KEY keys[FERRY_DETAIL_MY(share)],
#ifdef FERRY_VALUE_TYPE
           FERRY_DETAIL_VALUE values[FERRY_DETAIL_MY(share)],
#endif
           size_t count) {
    if (count > FERRY_DETAIL_MY(capacity) ||
        count > (size_t)ferry_local_volume(it) * FERRY_DETAIL_MY(share)) {
        return false;
    }
    uint16_t origins[FERRY_DETAIL_MY(share)];
    it = FERRY_DETAIL_INSIDE(it, );
    FERRY_DETAIL_MY(sort_keys)(it, keys, origins, (uint32_t)count);
#ifdef FERRY_VALUE_TYPE
    FERRY_DETAIL_MY(fetch_values)(it, values, origins, (uint32_t)count);
#endif
    return true;
}

#include <ferry/detail/algo/common/end.h>
