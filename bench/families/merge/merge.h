/* Merges, merge sorts and segmented sorts of u32 keys, with u32 values or none. */
#ifndef BENCH_MERGE_H
#define BENCH_MERGE_H

#include "bench.h"

/* A merge's `a` is the first `a_count` elements of the input. A merge sort works in place on the
 * output, which is restored from the input before each run. */
typedef struct merge_problem {
    uint32_t *keys_out, *values_out; /* the values are NULL for keys alone */
    const uint32_t *keys_in, *values_in;
    const size_t *offsets;
    size_t n, a_count, segments;
} merge_problem;

/* Each fills in a problem, and returns a comparison that has its outputs but no contenders. */
BENCH_API bench_comparison set_up_merge(bench_session *session, merge_problem *problem, size_t n,
                                        bool pairs);
BENCH_API bench_comparison set_up_merge_sort(bench_session *session, merge_problem *problem,
                                             size_t n, bool pairs);
/* Segments have random lengths from `shortest` to `longest`. If `skewed`, they are a sixteenth as
 * many as the elements, and one in the middle takes all that the others leave. */
typedef struct segment_shape {
    size_t shortest, longest;
    bool skewed;
} segment_shape;
BENCH_API bench_comparison set_up_segments(bench_session *session, merge_problem *problem, size_t n,
                                           bool pairs, segment_shape shape);

BENCH_API void merge_cub(bench_call *call);
BENCH_API void merge_sort_cub(bench_call *call);
BENCH_API void segmented_sort_cub(bench_call *call);
BENCH_API void merge_onedpl(bench_call *call);
BENCH_API void merge_sort_onedpl(bench_call *call);

#endif
