#include "histogram/host.h"

#include "base/float_mode.h"
#include "common/scalar.h"

#include <math.h>
#include <string.h>

#pragma STDC FENV_ACCESS ON

__extension__ typedef __int128 wide;
__extension__ typedef unsigned __int128 unsigned_wide;

/* Exact, whatever the scalar's type. */
static long double read_bound(ferry_detail_builder *builder, const char *name, ferry_scalar bound) {
    double real = 0;
    switch (bound.detail.type) {
    case ferry_detail_type_i64:
        return (long double)(int64_t)bound.detail.bits;
    case ferry_detail_type_u64:
        return (long double)bound.detail.bits;
    case ferry_detail_type_f64:
        memcpy(&real, &bound.detail.bits, sizeof real);
        return real;
    default:
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "%s holds no number; make it with FERRY_SCALAR()", name);
        return 0;
    }
}

static wide read_whole_bound(ferry_detail_builder *builder, const char *name, ferry_scalar bound) {
    long double value = read_bound(builder, name, bound);
    if (fabsl(value) <= 0x1p64L && value == truncl(value)) {
        return (wide)value;
    }
    ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                              "%s is %.20Lg; for integers, use a whole number from -2^64 to 2^64",
                              name, value);
    return 0;
}

static double read_real_bound(ferry_detail_builder *builder, const char *name, ferry_scalar bound,
                              ferry_detail_type type) {
    long double value = read_bound(builder, name, bound);
    double rounded = type == ferry_detail_type_f32 ? (double)(float)value : (double)value;
    if (!isfinite(rounded)) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "%s is %Lg; use a value that is finite in the elements' type",
                                  name, value);
    }
    return rounded;
}

static void check_order(ferry_detail_builder *builder, long double lo, long double hi) {
    if (lo >= hi) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "lo is %.20Lg and hi is %.20Lg; use a hi above lo", lo, hi);
    }
}

/* Long division, a word at a time. The width is at most 2^64, so no fraction rounds up to 1. */
static void set_ratio(ferry_integer_bins *rule, size_t bins, unsigned_wide width,
                      bool has_low_word) {
    unsigned_wide rest = bins % width << 64;
    unsigned_wide fraction = rest / width;
    if (has_low_word) {
        rest = rest % width << 64;
        fraction = fraction << 64 | rest / width;
    }
    fraction += rest % width != 0;
    rule->whole = (uint32_t)(bins / width);
    rule->fraction_high = (uint64_t)(has_low_word ? fraction >> 64 : fraction);
    rule->fraction_low = has_low_word ? (uint64_t)fraction : 0;
}

ferry_integer_bins ferry_plan_integer_bins(ferry_detail_builder *builder, ferry_detail_type type,
                                           size_t bins, ferry_scalar lo, ferry_scalar hi) {
    ferry_integer_bins rule = {0};
    wide begin = read_whole_bound(builder, "lo", lo);
    wide end = read_whole_bound(builder, "hi", hi);
    int width_bits = ferry_type_size(type) == sizeof(uint64_t) ? 64 : 32;
    check_order(builder, (long double)begin, (long double)end);
    if (end - begin > (wide)1 << width_bits) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "hi - lo is %.20Lg; use at most 2^%d for elements of this type",
                                  (long double)(end - begin), width_bits);
    }
    if (builder->status != FERRY_OK) {
        return rule;
    }
    wide least = (int64_t)ferry_identity_bits(FERRY_MAX, type);
    wide greatest = ferry_identity_bits(FERRY_MIN, type);
    wide first = begin > least ? begin : least;
    wide last = end - 1 < greatest ? end - 1 : greatest;
    if (first > last) {
        /* The range holds no value of the type. The one that passes the test gets no bin. */
        return (ferry_integer_bins){.offset = 1, .whole = UINT32_MAX};
    }
    rule.first = (uint64_t)first;
    rule.span = (uint64_t)(last - first);
    rule.offset = (uint64_t)(first - begin);
    set_ratio(&rule, bins, (unsigned_wide)(end - begin), width_bits == 64);
    return rule;
}

static ferry_float_bins plan_float_bins(ferry_detail_builder *builder, ferry_detail_type type,
                                        size_t bins, ferry_scalar lo, ferry_scalar hi) {
    ferry_float_bins rule = {.unit = 1, .last = (uint32_t)bins - 1};
    rule.lo = read_real_bound(builder, "lo", lo, type);
    rule.hi = read_real_bound(builder, "hi", hi, type);
    check_order(builder, rule.lo, rule.hi);
    if (builder->status != FERRY_OK) {
        return rule;
    }
    if (rule.hi - rule.lo > 0x1p900) {
        rule.unit = 0x1p-200;
    } else if (rule.hi - rule.lo < 0x1p-900) {
        rule.unit = 0x1p200;
    }
    rule.origin = rule.lo * rule.unit;
    double width = rule.hi * rule.unit - rule.origin;
    /* Rounded up, so that an element on an edge goes to the bin that starts there. */
    rule.ratio = (double)bins / width;
    if (fma(rule.ratio, width, -(double)bins) < 0) {
        rule.ratio = nextafter(rule.ratio, INFINITY);
    }
    return rule;
}

ferry_float_bins ferry_plan_float_bins(ferry_detail_builder *builder, ferry_detail_type type,
                                       size_t bins, ferry_scalar lo, ferry_scalar hi) {
    femode_t mode = ferry_use_default_float_mode();
    ferry_float_bins rule = plan_float_bins(builder, type, bins, lo, hi);
    ferry_restore_float_mode(mode);
    return rule;
}
