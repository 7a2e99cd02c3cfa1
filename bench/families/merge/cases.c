#include "merge.h"

#include <ferry/merge.h>
#include <ferry/segmented_sort.h>
#include <ferry/sort.h>
#include <string.h>

#define FERRY_NAME sort_keys
#define FERRY_KEY_TYPE uint32_t
#include <ferry/algo/merge_sort.h>

#define FERRY_NAME sort_pairs
#define FERRY_KEY_TYPE uint32_t
#define FERRY_VALUE_TYPE uint32_t
#include <ferry/algo/merge_sort.h>

static void merge_sort_ferry(bench_call *call) {
    const merge_problem *p = call->problem;
    bench_require(p->values_in == NULL ? sort_keys(call->queue, p->keys_out, p->keys_out, p->n)
                                       : sort_pairs(call->queue, p->keys_out, p->values_out,
                                                    p->keys_out, p->values_out, p->n));
}

static void merge_ferry(bench_call *call) {
    const merge_problem *p = call->problem;
    const uint32_t *b = p->keys_in + p->a_count;
    size_t b_count = p->n - p->a_count;
    bench_require(p->values_in == NULL
                      ? ferry_merge(call->queue, p->keys_out, p->keys_in, b, p->a_count, b_count)
                      : ferry_merge_pairs(call->queue, p->keys_out, p->values_out, p->keys_in,
                                          p->values_in, b, p->values_in + p->a_count, p->a_count,
                                          b_count));
}

static void segmented_sort_ferry(bench_call *call) {
    const merge_problem *p = call->problem;
    bench_require(p->values_in == NULL ? ferry_segmented_sort(call->queue, p->keys_out, p->keys_in,
                                                              p->offsets, p->n, p->segments)
                                       : ferry_segmented_sort_pairs(
                                             call->queue, p->keys_out, p->values_out, p->keys_in,
                                             p->values_in, p->offsets, p->n, p->segments));
}

static bool has_pairs(const bench_case *self) {
    return strstr(self->name, "pairs") != NULL;
}

static void compare(bench_session *session, const bench_case *self, bench_comparison comparison,
                    bench_function ferry, bench_function cub, bench_function onedpl) {
    comparison.ferry = ferry;
    comparison.peers[0] = (bench_peer){"CUB", BENCH_CUDA_STREAM, cub, .target = self->target};
    comparison.peers[1] = (bench_peer)BENCH_ONEDPL(onedpl, self->target);
    bench_compare(session, &comparison);
}

static void run_merge(bench_session *session, const bench_case *self) {
    merge_problem problem;
    compare(session, self, set_up_merge(session, &problem, self->size, has_pairs(self)),
            merge_ferry, BENCH_CUDA(merge_cub), BENCH_CPU_PEER(merge_onedpl));
}

static void run_merge_sort(bench_session *session, const bench_case *self) {
    merge_problem problem;
    compare(session, self, set_up_merge_sort(session, &problem, self->size, has_pairs(self)),
            merge_sort_ferry, BENCH_CUDA(merge_sort_cub), BENCH_CPU_PEER(merge_sort_onedpl));
}

#define DEFINE_SEGMENTED(name, ...)                                                                \
    static void name(bench_session *session, const bench_case *self) {                             \
        merge_problem problem;                                                                     \
        compare(session, self,                                                                     \
                set_up_segments(session, &problem, self->size, has_pairs(self),                    \
                                (segment_shape){__VA_ARGS__}),                                     \
                segmented_sort_ferry, BENCH_CUDA(segmented_sort_cub), NULL);                       \
    }
DEFINE_SEGMENTED(run_tiny, 8, 24, false)
DEFINE_SEGMENTED(run_small, 32, 96, false)
DEFINE_SEGMENTED(run_medium, 128, 256, false)
DEFINE_SEGMENTED(run_long, 2000, 6000, false)
DEFINE_SEGMENTED(run_skewed, 0, 3, true)

static void sort_whole(bench_call *call) {
    const merge_problem *p = call->problem;
    bench_require(ferry_sort(call->queue, p->keys_out, p->keys_in, p->n));
}

static bool is_wholly_sorted(const bench_call *call) {
    const merge_problem *p = call->problem;
    uint32_t *in = bench_host_array(call->session, 2 * p->n, sizeof *in), *out = in + p->n;
    bench_copy(call->session, in, p->keys_in, p->n * sizeof *in);
    bench_copy(call->session, out, p->keys_out, p->n * sizeof *out);
    uint64_t balance = 0;
    bool ascends = true;
    for (size_t i = 0; i < p->n; i++) {
        balance += (uint64_t)in[i] * in[i] - (uint64_t)out[i] * out[i];
        ascends &= i == 0 || out[i - 1] <= out[i];
    }
    return ascends && balance == 0;
}

static void compare_huge(bench_session *session, const bench_case *self, segment_shape shape) {
    merge_problem problem;
    bench_comparison comparison = set_up_segments(session, &problem, self->size, false, shape);
    comparison.ferry = segmented_sort_ferry;
    comparison.peers[0] = (bench_peer){"ferry_sort", BENCH_FERRY, sort_whole, self->target,
                                       .is_right = is_wholly_sorted};
    bench_compare(session, &comparison);
}

static void run_one(bench_session *session, const bench_case *self) {
    compare_huge(session, self, (segment_shape){self->size, self->size, false});
}

static void run_huge(bench_session *session, const bench_case *self) {
    compare_huge(session, self, (segment_shape){0, 3, true});
}

#define BESIDE_SORT(exponent) BENCH_U32, BENCH_ON_GPU, BENCH_POW2(exponent), 40009, BENCH_TIME(1.3)
#define ON_GPU(exponent) BENCH_U32, BENCH_ON_GPU, BENCH_POW2(exponent), 20011, BENCH_SPEED(1.0)
#define ON_CPU BENCH_U32, BENCH_ON_CPU, BENCH_POW2(24), 40009, BENCH_SPEED(1.0)

static const bench_case cases[] = {
    {"merge/keys", run_merge, ON_GPU(28)},
    {"merge/pairs", run_merge, ON_GPU(26)},
    {"merge_sort/keys", run_merge_sort, ON_GPU(28)},
    {"merge_sort/pairs", run_merge_sort, ON_GPU(26)},
    {"segmented_sort/8-24/keys", run_tiny, ON_GPU(26)},
    {"segmented_sort/8-24/pairs", run_tiny, ON_GPU(26)},
    {"segmented_sort/32-96/keys", run_small, ON_GPU(26)},
    {"segmented_sort/128-256/keys", run_medium, ON_GPU(26)},
    {"segmented_sort/2000-6000/keys", run_long, ON_GPU(26)},
    /* CUB gives the huge segment to one group, so a larger one would take it seconds. */
    {"segmented_sort/skewed/keys", run_skewed, ON_GPU(24)},
    {"segmented_sort/one/keys", run_one, BESIDE_SORT(26)},
    {"segmented_sort/huge/keys", run_huge, BESIDE_SORT(24)},
    {"segmented_sort/huge/keys", run_huge, BESIDE_SORT(27)},
    {"merge/keys", run_merge, ON_CPU},
    {"merge/pairs", run_merge, ON_CPU},
    {"merge_sort/keys", run_merge_sort, ON_CPU},
    {"merge_sort/pairs", run_merge_sort, ON_CPU},
};
BENCH_FAMILY(cases);
