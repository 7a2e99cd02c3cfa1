/** @file
 * A template that scans or reduces segments, which are given by their offsets.
 *
 *     typedef struct { const double *values, *x; const int *columns; } csr;
 *     static inline double term(size_t k, csr a) { return a.values[k] * a.x[a.columns[k]]; }
 *
 *     #define FERRY_NAME rows
 *     #define FERRY_TYPE double
 *     #define FERRY_OPERATOR FERRY_SUM
 *     #define FERRY_CONTEXT csr
 *     #define FERRY_INDEX_FUNCTION term
 *     #include <ferry/algo/segments.h>
 *
 *     rows_reduce(queue, y, (csr){values, x, columns}, row_starts, nonzeros, row_count);
 *
 * Its parameters are those of ferry/algo/scan.h. The instance is these, without `in` for a
 * function, and without `context` if there is none:
 *
 *     ferry_status name_reduce(ferry_queue *, TYPE *out, const INPUT_TYPE *in, CONTEXT context,
 *                              const size_t *offsets, size_t n, size_t segments);
 *     ferry_status name_scan_inclusive(...the same...);
 *     ferry_status name_scan_exclusive(...the same...);
 *
 * Their `_ex` forms take a further `name_options`. Its `const TYPE *initial`, if not NULL, points
 * to a host value that is read during the call, and precedes each segment. Its `const size_t
 * *count` and `size_t length` are as in ferry_segments_options. Its `const int32_t *offsets_32`
 * takes the place of `offsets`, which is then NULL.
 *
 * Elements below `n` that lie outside all segments are read and combined too, though no output
 * depends on them. The calls do not block, and behave and fail like those of ferry/segments.h.
 */
#define FERRY_DETAIL_NEEDS (FERRY_DETAIL_P_TYPE | FERRY_DETAIL_P_OPERATOR)
#define FERRY_DETAIL_OPTIONS FERRY_DETAIL_P_FOLD
#include <ferry/detail/algo/common/begin.h>

#include <ferry/detail/algo/common/as_c_begin.h>

#include <ferry/detail/algo/scan/plan.h>

#define FERRY_DETAIL_SCAN_BY_SEGMENT
#include <ferry/detail/algo/scan/instance.h>

typedef struct {
    const FERRY_DETAIL_VALUE *initial;
    const size_t *count;
    size_t length;
    const int32_t *offsets_32;
} FERRY_DETAIL_NAMED(_options);

#if FERRY_DETAIL_FROM_ARRAY
#define FERRY_DETAIL_IN_PARAMETER const FERRY_DETAIL_INPUT *in,
#define FERRY_DETAIL_IN_ARGUMENT in,
#else
#define FERRY_DETAIL_IN_PARAMETER
#define FERRY_DETAIL_IN_ARGUMENT
#endif

#define FERRY_DETAIL_DEFINE_SCAN(suffix, written)                                                  \
    FERRY_DETAIL_SCAN_FUNCTION(                                                                    \
        suffix,                                                                                    \
        (FERRY_DETAIL_VALUE * out,                                                                 \
         FERRY_DETAIL_IN_PARAMETER FERRY_DETAIL_CONTEXT_PARAMETER const size_t *offsets, size_t n, \
         size_t segments),                                                                         \
        (out, FERRY_DETAIL_IN_ARGUMENT FERRY_DETAIL_CONTEXT_ARGUMENT offsets, n, segments)) {      \
        ferry_detail_scan_call call = {                                                            \
            .name = FERRY_DETAIL_SCAN_NAME(suffix),                                                \
            .form = written,                                                                       \
            .has_segments = true,                                                                  \
            .offsets = ferry_detail_choose_offsets(offsets, options.offsets_32, options.length),   \
            .segments = segments,                                                                  \
            .count = options.count};                                                               \
        return FERRY_DETAIL_MY(start)(FERRY_DETAIL_MY(enqueue), queue, call, out, options.initial, \
                                      FERRY_DETAIL_SOURCE_ARGUMENTS);                              \
    }

FERRY_DETAIL_DEFINE_SCAN(_reduce, ferry_detail_write_totals)
FERRY_DETAIL_DEFINE_SCAN(_scan_inclusive, ferry_detail_write_inclusive)
FERRY_DETAIL_DEFINE_SCAN(_scan_exclusive, ferry_detail_write_exclusive)

#undef FERRY_DETAIL_DEFINE_SCAN
#undef FERRY_DETAIL_IN_PARAMETER
#undef FERRY_DETAIL_IN_ARGUMENT
#include <ferry/detail/algo/common/end.h>

#include <ferry/detail/algo/common/as_c_end.h>
