/** @file
 * A template that keeps the first of each run of equal elements.
 *
 *     #define FERRY_NAME first_in_each_cell
 *     #define FERRY_TYPE particle
 *     #define FERRY_EQUAL(a, b) ((a).cell == (b).cell)
 *     #include <ferry/algo/unique.h>
 *
 *     first_in_each_cell(queue, firsts, &count, particles, n);
 *
 * Define the parameters, then include this header, which undefines them. A function may be a macro.
 *
 * | Parameter            | Is                                                                    |
 * | -------------------- | --------------------------------------------------------------------- |
 * | FERRY_NAME           | the name of the static function to define                             |
 * | FERRY_TYPE           | the type of an element: at most 256 bytes, aligned to at most 16      |
 * | FERRY_EQUAL          | `bool equal(TYPE earlier, TYPE later)` of neighbours; by default `==` |
 * | FERRY_INDEX_FUNCTION | optional, in place of an array: `TYPE function(size_t index)`         |
 * | FERRY_CONTEXT        | optional: the type of a further, last argument of those two           |
 *
 * The instance has `in` only for an array, and `context` only with FERRY_CONTEXT:
 *
 *     ferry_status name(ferry_queue *, TYPE *out, size_t *count, const TYPE *in, CONTEXT context,
 *                       size_t n);
 *
 * `name_ex` takes a further ferry_select_options. The index function may be called twice for an
 * index. The call does not block, and otherwise behaves and fails like ferry_unique().
 */
#define FERRY_DETAIL_NEEDS FERRY_DETAIL_P_TYPE
#define FERRY_DETAIL_OPTIONS                                                                       \
    (FERRY_DETAIL_P_EQUAL | FERRY_DETAIL_P_INDEX_FUNCTION | FERRY_DETAIL_P_CONTEXT)
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/as_c_begin.h>

#define FERRY_DETAIL_BY_RUNS 1
#define FERRY_DETAIL_KEEPS_REST 0
#define FERRY_DETAIL_HAS_LENGTHS 0
#include <ferry/detail/algo/select/instance.h>

#include <ferry/detail/algo/common/as_c_end.h>
