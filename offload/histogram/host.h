/* Turns the bounds of a histogram into constants, with which a kernel finds a bin without
 * dividing. */
#ifndef FERRY_OFFLOAD_HISTOGRAM_HOST_H
#define FERRY_OFFLOAD_HISTOGRAM_HOST_H

#include <ferry/detail/algo/common/builder.h>
#include <ferry/scalar.h>

/* An element counts if `x - first`, wrapped to its own width, is at most `span`. Adding `offset`
 * to that gives x - lo, and the bin is that times the ratio, rounded down. */
typedef struct ferry_integer_bins {
    uint64_t first, span, offset;
    /* The ratio bins / (hi - lo), rounded up. Its fraction has twice as many bits as hi - lo may,
     * so the error cannot carry an element over an edge. */
    uint64_t fraction_high, fraction_low;
    uint32_t whole;
} ferry_integer_bins;

/* The bin is (x * unit - origin) * ratio, rounded down, and at most `last`. */
typedef struct ferry_float_bins {
    double lo, hi;
    double unit; /* a power of two that keeps the width and the ratio finite */
    double origin, ratio;
    uint32_t last;
} ferry_float_bins;

/* These fail the call for bad bounds. `bins` must have been checked. */
ferry_integer_bins ferry_plan_integer_bins(ferry_detail_builder *builder, ferry_detail_type type,
                                           size_t bins, ferry_scalar lo, ferry_scalar hi);
ferry_float_bins ferry_plan_float_bins(ferry_detail_builder *builder, ferry_detail_type type,
                                       size_t bins, ferry_scalar lo, ferry_scalar hi);

#endif
