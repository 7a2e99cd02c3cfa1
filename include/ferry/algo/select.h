/** @file
 * A template that keeps the elements which pass a test, in their order.
 *
 *     static inline bool is_fast(particle p, float limit) { return p.speed > limit; }
 *
 *     #define FERRY_NAME keep_fast
 *     #define FERRY_TYPE particle
 *     #define FERRY_CONTEXT float
 *     #define FERRY_PREDICATE is_fast
 *     #include <ferry/algo/select.h>
 *
 *     keep_fast(queue, fast, &count, particles, 0.5f, n);
 *
 * Define the parameters, then include this header, which undefines them. A function may be a macro.
 *
 * | Parameter             | Is                                                                   |
 * | --------------------- | -------------------------------------------------------------------- |
 * | FERRY_NAME            | the name of the static function to define                            |
 * | FERRY_TYPE            | the type of an element: at most 256 bytes, aligned to at most 16     |
 * | FERRY_PREDICATE       | optional: `bool keep(TYPE x)`                                        |
 * | FERRY_INDEX_PREDICATE | optional, in place of that: `bool keep(size_t index)`                |
 * | FERRY_INDEX_FUNCTION  | optional, in place of an array: `TYPE function(size_t index)`        |
 * | FERRY_CONTEXT         | optional: the type of a further, last argument of those three        |
 *
 * The instance has `in` only for an array, `flags` only without a predicate, and `context` only
 * with FERRY_CONTEXT:
 *
 *     ferry_status name(ferry_queue *, TYPE *out, size_t *count, const TYPE *in,
 *                       const uint8_t *flags, CONTEXT context, size_t n);
 *
 * `name_ex` takes a further ferry_select_options. Each function is called exactly once for each
 * element, in any order. In place, a function of an index may read the array only at that index.
 * The call does not block, and otherwise behaves and fails like ferry_select().
 */
#define FERRY_DETAIL_NEEDS FERRY_DETAIL_P_TYPE
#define FERRY_DETAIL_OPTIONS                                                                       \
    (FERRY_DETAIL_P_PREDICATE | FERRY_DETAIL_P_INDEX_PREDICATE | FERRY_DETAIL_P_INDEX_FUNCTION |   \
     FERRY_DETAIL_P_CONTEXT)
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/as_c_begin.h>

#define FERRY_DETAIL_BY_RUNS 0
#define FERRY_DETAIL_KEEPS_REST 0
#define FERRY_DETAIL_HAS_LENGTHS 0
#include <ferry/detail/algo/select/instance.h>

#include <ferry/detail/algo/common/as_c_end.h>
