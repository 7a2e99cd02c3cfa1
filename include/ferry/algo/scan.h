/** @file
 * A template that gives the running totals of an array, or of the values of a function.
 *
 *     typedef struct { double scale, shift; } affine;
 *     static inline affine then(affine f, affine g) {
 *         return (affine){f.scale * g.scale, f.shift * g.scale + g.shift};
 *     }
 *
 *     #define FERRY_NAME compose
 *     #define FERRY_TYPE affine
 *     #define FERRY_OPERATOR then
 *     #define FERRY_IDENTITY {1, 0}
 *     #include <ferry/algo/scan.h>
 *
 *     compose_inclusive(queue, out, in, n);
 *
 * Define the parameters, then include this header, which undefines them. They are those of
 * ferry/algo/reduce.h, but for FERRY_ITEM_FUNCTION. FERRY_TYPE may have up to 512 bytes, aligned to
 * at most 16. FERRY_IDENTITY is the first output of an exclusive scan, and is never combined.
 *
 * The instance is these, without `in` for a function, and without `context` if there is none:
 *
 *     ferry_status name_inclusive(ferry_queue *, TYPE *out, const INPUT_TYPE *in, CONTEXT context,
 *                                 size_t n);
 *     ferry_status name_exclusive(...the same...);
 *
 * Their `_ex` forms take a further `name_options`, whose members may be NULL. `const TYPE *initial`
 * points to a host value that is read during the call, and precedes the first element. `const
 * size_t *count` is as in ferry_scan_options.
 *
 * The map or the function is called exactly once for each index, before that index of `out` is
 * written. It must read no other part of `out`. The context and one FERRY_TYPE may take up 1 KiB
 * together. The calls do not block, and in all else they behave and fail like those of
 * ferry/scan.h.
 */
#define FERRY_DETAIL_NEEDS (FERRY_DETAIL_P_TYPE | FERRY_DETAIL_P_OPERATOR)
#define FERRY_DETAIL_OPTIONS FERRY_DETAIL_P_FOLD
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/as_c_begin.h>

#include <ferry/detail/algo/scan/plan.h>

#include <ferry/detail/algo/scan/instance.h>

typedef struct {
    const FERRY_DETAIL_VALUE *initial;
    const size_t *count;
} FERRY_DETAIL_NAMED(_options);

#define FERRY_DETAIL_DEFINE_SCAN(suffix, written)                                                  \
    FERRY_DETAIL_SCAN_FUNCTION(suffix, (FERRY_DETAIL_VALUE * out, FERRY_DETAIL_SOURCE_PARAMETERS), \
                               (out, FERRY_DETAIL_SOURCE_ARGUMENTS)) {                             \
        ferry_detail_scan_call call = {                                                            \
            .name = FERRY_DETAIL_SCAN_NAME(suffix), .form = written, .count = options.count};      \
        return FERRY_DETAIL_MY(start)(FERRY_DETAIL_MY(enqueue), queue, call, out, options.initial, \
                                      FERRY_DETAIL_SOURCE_ARGUMENTS);                              \
    }

FERRY_DETAIL_DEFINE_SCAN(_inclusive, ferry_detail_write_inclusive)
FERRY_DETAIL_DEFINE_SCAN(_exclusive, ferry_detail_write_exclusive)

#undef FERRY_DETAIL_DEFINE_SCAN
#include <ferry/detail/algo/common/end.h>

#include <ferry/detail/algo/common/as_c_end.h>
