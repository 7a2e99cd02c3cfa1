/* Tile shapes for ferry/detail/arch/tuning/merge.h. A merge is one pass of a merge sort. */
#include "../families/merge/merge.h"

#include <ferry/detail/arch/tuning/merge.h>

#undef FERRY_DETAIL_MERGE_THREADS
#undef FERRY_DETAIL_MERGE_SHARE
#define FERRY_DETAIL_MERGE_THREADS(key_size, is_large) THREADS
#define FERRY_DETAIL_MERGE_SHARE(size, has_values, is_large) SHARE
#define SHAPED(name)                                                                               \
    FERRY_DETAIL_JOIN(FERRY_DETAIL_JOIN(name##_, THREADS), FERRY_DETAIL_JOIN(x, SHARE))

#define THREADS 256
#define SHARE 17
#include "merge_shape.h"

#define THREADS 256
#define SHARE 19
#include "merge_shape.h"

#define THREADS 256
#define SHARE 23
#include "merge_shape.h"

#define THREADS 512
#define SHARE 17
#include "merge_shape.h"

#define THREADS 128
#define SHARE 23
#include "merge_shape.h"

static const bench_function shapes[] = {sort_256x17, sort_256x19, sort_256x23, sort_512x17,
                                        sort_128x23};

static void sort_in_shape(bench_call *call) {
    shapes[call->variant](call);
}

static void sweep(bench_session *session, bench_comparison comparison) {
    comparison.ferry = shapes[0];
    comparison.peers[0] =
        (bench_peer){"shapes", BENCH_FERRY, sort_in_shape, .variants = BENCH_COUNT(shapes)};
    bench_compare(session, &comparison);
}

static void run_keys(bench_session *session, const bench_case *self) {
    merge_problem problem;
    sweep(session, set_up_merge_sort(session, &problem, self->size, false));
}

static void run_pairs(bench_session *session, const bench_case *self) {
    merge_problem problem;
    sweep(session, set_up_merge_sort(session, &problem, self->size, true));
}

static void run_segments(bench_session *session, const bench_case *self) {
    merge_problem problem;
    sweep(session,
          set_up_segments(session, &problem, self->size, false, (segment_shape){8, 24, false}));
}

#define ON_GPU BENCH_U32, BENCH_ON_GPU, BENCH_POW2(26), 20011, BENCH_UNJUDGED

static const bench_case cases[] = {
    {"shapes/merge_sort/keys", run_keys, ON_GPU},
    {"shapes/merge_sort/pairs", run_pairs, ON_GPU},
    {"shapes/segmented_sort/keys", run_segments, ON_GPU},
};
BENCH_FAMILY(cases);
