/** @file
 * A template for reductions and scans across a warp or a group, with any type and operator.
 *
 *     typedef struct { float scale, shift; } line;
 *     static inline line then(line f, line g) {
 *         return (line){f.scale * g.scale, f.shift * g.scale + g.shift};
 *     }
 *
 *     #define FERRY_NAME compose
 *     #define FERRY_TYPE line
 *     #define FERRY_OPERATOR then
 *     #include <ferry/algo/collectives.h>
 *
 *     line so_far = compose_group_scan_inclusive(it, mine);
 *
 * Define the parameters, then include this header, which undefines them. A function may be a macro.
 *
 * | Parameter         | Is                                                                     |
 * | ----------------- | ---------------------------------------------------------------------- |
 * | FERRY_NAME        | the prefix of the static functions to define                           |
 * | FERRY_TYPE        | the type of the values                                                 |
 * | FERRY_OPERATOR    | `TYPE operator(TYPE earlier, TYPE later)`, which must be associative   |
 * | FERRY_COMMUTATIVE | optional: 1 if swapping the operands changes no bit, which is faster   |
 *
 * For numbers, FERRY_OPERATOR may be a ferry_op.
 *
 * The instance has these functions, for group kernels, and the same three with `group` for `warp`:
 *
 *     TYPE name_warp_reduce(ferry_item it, TYPE value);
 *     TYPE name_warp_scan_inclusive(ferry_item it, TYPE value);
 *     TYPE name_warp_scan_exclusive(ferry_item it, TYPE value, TYPE initial);
 *
 * It also has `name_group_reduce_to_first(it, value)`.
 * They behave like those of ferry/collectives.h. An exclusive scan gives each item its `initial`,
 * combined with the values before its own. The operator sees only items' values and what it has
 * made of them, never padding. A group's values are bracketed in the same way on every device.
 *
 * A kernel that calls the group's functions takes shared memory for 64 values, once; a sized one
 * may take 264 more.
 */
#define FERRY_DETAIL_NEEDS (FERRY_DETAIL_P_TYPE | FERRY_DETAIL_P_OPERATOR)
#define FERRY_DETAIL_OPTIONS FERRY_DETAIL_P_COMMUTATIVE
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/group_support.h>

typedef FERRY_TYPE FERRY_DETAIL_VALUE;

#include <ferry/detail/algo/common/operator.h>

#include <ferry/detail/algo/collectives/reduce_scan.h>

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_NAMED(_warp_reduce)(ferry_item it,
                                                                        FERRY_DETAIL_VALUE value) {
    return FERRY_DETAIL_MY(collect)(FERRY_DETAIL_INSIDE(it, _warp_reduce), ferry_detail_form_reduce,
                                    false, value, value);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE
FERRY_DETAIL_NAMED(_warp_scan_inclusive)(ferry_item it, FERRY_DETAIL_VALUE value) {
    return FERRY_DETAIL_MY(collect)(FERRY_DETAIL_INSIDE(it, _warp_scan_inclusive),
                                    ferry_detail_form_scan_inclusive, false, value, value);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_NAMED(_warp_scan_exclusive)(
    ferry_item it, FERRY_DETAIL_VALUE value, FERRY_DETAIL_VALUE initial) {
    return FERRY_DETAIL_MY(collect)(FERRY_DETAIL_INSIDE(it, _warp_scan_exclusive),
                                    ferry_detail_form_scan_exclusive, false, value, initial);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_NAMED(_group_reduce)(ferry_item it,
                                                                         FERRY_DETAIL_VALUE value) {
    return FERRY_DETAIL_MY(collect)(FERRY_DETAIL_INSIDE(it, _group_reduce),
                                    ferry_detail_form_reduce, true, value, value);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE
FERRY_DETAIL_NAMED(_group_reduce_to_first)(ferry_item it, FERRY_DETAIL_VALUE value) {
    return FERRY_DETAIL_MY(collect)(FERRY_DETAIL_INSIDE(it, _group_reduce_to_first),
                                    ferry_detail_form_reduce_to_first, true, value, value);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE
FERRY_DETAIL_NAMED(_group_scan_inclusive)(ferry_item it, FERRY_DETAIL_VALUE value) {
    return FERRY_DETAIL_MY(collect)(FERRY_DETAIL_INSIDE(it, _group_scan_inclusive),
                                    ferry_detail_form_scan_inclusive, true, value, value);
}

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_NAMED(_group_scan_exclusive)(
    ferry_item it, FERRY_DETAIL_VALUE value, FERRY_DETAIL_VALUE initial) {
    return FERRY_DETAIL_MY(collect)(FERRY_DETAIL_INSIDE(it, _group_scan_exclusive),
                                    ferry_detail_form_scan_exclusive, true, value, initial);
}

#include <ferry/detail/algo/common/end.h>
