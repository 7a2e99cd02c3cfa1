/* The built-in histograms for elements of BITS bits. IS_FLOAT is 0 or 1. Signed and unsigned
 * integers share their kernels. */
#include "histogram/host.h"

#include <ferry/detail/algo/histogram/plan.h>

#pragma STDC FP_CONTRACT OFF

#define WITH_BITS(prefix) FERRY_DETAIL_JOIN(prefix, BITS)

#if IS_FLOAT
typedef __typeof__(__builtin_choose_expr(BITS == 32, 0.0f, 0.0)) element;
typedef ferry_float_bins even_bins;

static inline uint32_t even_bin(element x, even_bins rule) {
    double place = ((BITS == 32 ? (double)x : (double)x * rule.unit) - rule.origin) * rule.ratio;
    bool is_inside = (x >= (element)rule.lo) & (x < (element)rule.hi);
#if FERRY_DETAIL_ON_GPU
    uint32_t bin = (uint32_t)(int32_t)(is_inside ? place : 0);
    return is_inside ? ferry_detail_min_u32(bin, rule.last) : UINT32_MAX;
#else
    /* The same bin. SSE2 has a minimum of floats, and none of these integers. */
    place = place < rule.last ? place : rule.last;
    return is_inside ? (uint32_t)(int32_t)place : rule.last + 1;
#endif
}
#define FERRY_DETAIL_BIN_IS_AT_MOST_BINS
#else
typedef FERRY_DETAIL_JOIN(WITH_BITS(uint), _t) element;
typedef ferry_integer_bins even_bins;

static inline uint32_t even_bin(element x, even_bins rule) {
    element from_first = x;
    from_first -= (element)rule.first;
#if BITS == 64
    __extension__ typedef unsigned __int128 product;
    uint64_t from_lo = from_first + rule.offset;
    product carry = (product)from_lo * rule.fraction_low >> 64;
    uint32_t part = (uint32_t)(((product)from_lo * rule.fraction_high + carry) >> 64);
#else
    uint64_t from_lo = (uint32_t)(from_first + (uint32_t)rule.offset);
    uint64_t carry = from_lo * (uint32_t)rule.fraction_high >> 32;
    uint32_t part = (uint32_t)((from_lo * (rule.fraction_high >> 32) + carry) >> 32);
#endif
    return from_first <= (element)rule.span ? (uint32_t)from_lo * rule.whole + part : UINT32_MAX;
}
#endif

#define FERRY_NAME count_even
#define FERRY_TYPE element
#define FERRY_CONTEXT even_bins
#define FERRY_BIN even_bin
#include <ferry/algo/histogram.h>
#undef FERRY_DETAIL_BIN_IS_AT_MOST_BINS

typedef struct given_bins {
    const element *edges;
    uint32_t bins;
    element sign; /* flipping this bit makes signed integers compare as unsigned ones */
} given_bins;

static inline bool reaches(element x, given_bins rule, uint32_t edge) {
    element value = ((const FERRY_DETAIL_GLOBAL element *)(const void *)rule.edges)[edge];
#if IS_FLOAT
    return x >= value;
#else
    return (x ^ rule.sign) >= (value ^ rule.sign);
#endif
}

/* The last edge that x reaches. Every element takes the same steps, so none is mispredicted. */
static inline uint32_t given_bin(element x, given_bins rule) {
    uint32_t bin = 0;
    FERRY_DETAIL_KEEP_ROLLED
    for (uint32_t left = rule.bins; left > 1; left -= left / 2) {
        bin += left / 2 & -(uint32_t)reaches(x, rule, bin + left / 2);
    }
    return reaches(x, rule, 0) && !reaches(x, rule, rule.bins) ? bin : UINT32_MAX;
}

#define FERRY_NAME count_given
#define FERRY_TYPE element
#define FERRY_CONTEXT given_bins
#define FERRY_BIN given_bin
#include <ferry/algo/histogram.h>

typedef struct edge_check {
    given_bins rule;
    ferry_detail_kernel_error kernel_error;
} edge_check;

static inline void check_edges(ferry_item it, edge_check job) {
    uint32_t bin = (uint32_t)ferry_global_id(it, 0);
    if (!reaches(job.rule.edges[bin + 1], job.rule, bin)) {
        ferry_detail_raise(job.kernel_error);
    }
}
FERRY_KERNEL(check_edges, edge_check);

static ferry_status histogram_even(ferry_queue *queue, uint64_t *counts, const element *in,
                                   ferry_detail_type type, size_t n, size_t bins, ferry_scalar lo,
                                   ferry_scalar hi, ferry_histogram_options options) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_histogram", queue);
    ferry_detail_builder_check_bins(&builder, bins);
#if IS_FLOAT
    even_bins rule = ferry_plan_float_bins(&builder, type, bins, lo, hi);
#else
    even_bins rule = ferry_plan_integer_bins(&builder, type, bins, lo, hi);
#endif
    FERRY_DETAIL_OF(count_even, add)(&builder, counts, in, rule, n, bins, options);
    return ferry_detail_builder_submit(&builder);
}

static ferry_status histogram_given(ferry_queue *queue, uint64_t *counts, const element *in,
                                    element sign, size_t n, const element *edges, size_t bins,
                                    ferry_histogram_options options) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_histogram_edges", queue);
    ferry_detail_builder_check_bins(&builder, bins);
    const ferry_detail_array out = FERRY_DETAIL_ARRAY(counts);
    const ferry_detail_array given = FERRY_DETAIL_ARRAY(edges);
    ferry_detail_builder_check(&builder, given, bins + 1);
    ferry_detail_builder_check_apart(&builder, out, bins, given, bins + 1,
                                     ferry_detail_share_nothing);
    given_bins rule = {edges, (uint32_t)bins, sign};
    edge_check check = {rule, ferry_detail_builder_kernel_error(
                                  &builder, FERRY_ERR_ARGUMENT,
                                  "edges decrease or hold a NaN; give bins + 1 numbers in order")};
    FERRY_DETAIL_ADD_CPU_STEP(&builder, check_edges, check, bins,
                              bins < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS);
    FERRY_DETAIL_OF(count_given, add)(&builder, counts, in, rule, n, bins, options);
    return ferry_detail_builder_submit(&builder);
}

#define DEFINE_FUNCTIONS_(suffix, type, sign)                                                      \
    ferry_status ferry_detail_histogram_##suffix(                                                  \
        ferry_queue *queue, uint64_t *counts, const void *in, size_t n, size_t bins,               \
        ferry_scalar lo, ferry_scalar hi, ferry_histogram_options options) {                       \
        return histogram_even(queue, counts, in, ferry_detail_type_##suffix, n, bins, lo, hi,      \
                              options);                                                            \
    }                                                                                              \
    ferry_status ferry_histogram_##suffix##_ex(                                                    \
        ferry_queue *queue, uint64_t *counts, const type *in, size_t n, size_t bins,               \
        ferry_scalar lo, ferry_scalar hi, ferry_histogram_options options) {                       \
        return ferry_detail_histogram_##suffix(queue, counts, in, n, bins, lo, hi, options);       \
    }                                                                                              \
    ferry_status ferry_histogram_##suffix(ferry_queue *queue, uint64_t *counts, const type *in,    \
                                          size_t n, size_t bins, ferry_scalar lo,                  \
                                          ferry_scalar hi) {                                       \
        return ferry_detail_histogram_##suffix(queue, counts, in, n, bins, lo, hi,                 \
                                               ferry_detail_histogram_defaults());                 \
    }                                                                                              \
    ferry_status ferry_detail_histogram_edges_##suffix(                                            \
        ferry_queue *queue, uint64_t *counts, const void *in, size_t n, const void *edges,         \
        size_t bins, ferry_histogram_options options) {                                            \
        return histogram_given(queue, counts, in, sign, n, edges, bins, options);                  \
    }                                                                                              \
    ferry_status ferry_histogram_edges_##suffix##_ex(                                              \
        ferry_queue *queue, uint64_t *counts, const type *in, size_t n, const type *edges,         \
        size_t bins, ferry_histogram_options options) {                                            \
        return ferry_histogram_edges_ex(queue, counts, in, n, edges, bins, options);               \
    }                                                                                              \
    ferry_status ferry_histogram_edges_##suffix(ferry_queue *queue, uint64_t *counts,              \
                                                const type *in, size_t n, const type *edges,       \
                                                size_t bins) {                                     \
        return ferry_histogram_edges(queue, counts, in, n, edges, bins);                           \
    }
#define DEFINE_FUNCTIONS(suffix, type, sign) DEFINE_FUNCTIONS_(suffix, type, sign)

#if IS_FLOAT
DEFINE_FUNCTIONS(WITH_BITS(f), element, 0)
#else
DEFINE_FUNCTIONS(WITH_BITS(u), element, 0)
DEFINE_FUNCTIONS(WITH_BITS(i), FERRY_DETAIL_JOIN(WITH_BITS(int), _t), (element)(1ULL << (BITS - 1)))
#endif
