/* Histograms of built-in types, against references that divide. */
#include "support/test.h"

#include <ferry/histogram.h>
#include <float.h>
#include <math.h>

__extension__ typedef __int128 wide;

/* Counts the listed values, alone and then `COPIES` times over, and expects the listed counts. */
enum { COPIES = 3001 };
#define LIST(...) {__VA_ARGS__}
#define EXPECT_COUNTS(type, values, lo, hi, ...)                                                   \
    do {                                                                                           \
        const type listed[] = LIST values;                                                         \
        const uint64_t counts[] = {__VA_ARGS__};                                                   \
        const type *in = repeated(queue, listed, sizeof listed);                                   \
        uint64_t *out = device_array(queue, 2 * sizeof counts);                                    \
        expect_ok(ferry_histogram(queue, out, in, COUNT_OF(listed), COUNT_OF(counts), lo, hi));    \
        expect_ok(ferry_histogram(queue, out + COUNT_OF(counts), in, COPIES * COUNT_OF(listed),    \
                                  COUNT_OF(counts), lo, hi));                                      \
        test_case("%s in [%s, %s)", #type, #lo, #hi);                                              \
        expect_once_and_repeated(queue, out, counts, COUNT_OF(counts));                            \
    } while (0)

static const void *repeated(ferry_queue *queue, const void *values, size_t bytes) {
    char *all = host_zeros(COPIES * bytes);
    for (size_t i = 0; i < COPIES; i++) {
        memcpy(all + i * bytes, values, bytes);
    }
    return upload(queue, all, COPIES * bytes);
}

static void expect_once_and_repeated(ferry_queue *queue, const uint64_t *out,
                                     const uint64_t *counts, size_t bins) {
    const uint64_t *got = download(queue, out, 2 * bins * sizeof *out);
    for (size_t bin = 0; bin < bins; bin++) {
        assert_int_equal(got[bin], counts[bin]);
        assert_int_equal(got[bins + bin], COPIES * counts[bin]);
    }
}

DEVICE_TEST(integer_bins_have_exact_edges) {
    EXPECT_COUNTS(int, (-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10), 0, 10, 3, 2, 3, 2);
    EXPECT_COUNTS(int16_t, (-32768, 0, 32766, 32767), -32768, 32767, [0] = 1, [50] = 1, [99] = 1);
    EXPECT_COUNTS(uint8_t, (0, 127, 128, 255), 0, 256, 2, 2);
    EXPECT_COUNTS(signed char, (-128, -1, 0, 127), -1000, 1000, 0, 2, 2, 0);
    EXPECT_COUNTS(uint16_t, (0, 1, 2), 0, 2, 1, 0, 1, 0, 0);
    EXPECT_COUNTS(uint8_t, (0, 1, 255), 256, 300, 0, 0);
    EXPECT_COUNTS(uint64_t, (0, 1, UINT64_MAX), -9, 0, 0, 0);
    EXPECT_COUNTS(unsigned long long, (0, INT64_MAX, 1ULL << 63, UINT64_MAX), 0, 0x1p64, 2, 2);
    EXPECT_COUNTS(long long, (INT64_MIN, -1, 0, INT64_MAX), INT64_MIN, INT64_MAX, 2, 1);
}

DEVICE_TEST(float_bins_drop_nan_and_keep_to_their_range) {
    EXPECT_COUNTS(float, (NAN, -NAN, -INFINITY, -0.0f, 0.5f, 0x1.fffffep-1f, 1, INFINITY), 0, 1, 1,
                  2);
    EXPECT_COUNTS(float, (0.1f, 0.7f), 0.1, 0.7, 1, 0);
    EXPECT_COUNTS(float, (-FLT_MAX, -1e30f, 0, FLT_MAX), -FLT_MAX, FLT_MAX, 2, 1);
    EXPECT_COUNTS(float, (0, FLT_TRUE_MIN, 2 * FLT_TRUE_MIN), 0, 2 * FLT_TRUE_MIN, 1, 1);
    EXPECT_COUNTS(double, (48, 49, 0x1.87fffffffffffp6, (double)NAN), 0, 98, 1, 2);
    EXPECT_COUNTS(double, (-DBL_MAX, -1e300, 0, 1e308, DBL_MAX), -DBL_MAX, DBL_MAX, 2, 2);
    EXPECT_COUNTS(double, (0, DBL_TRUE_MIN, 2 * DBL_TRUE_MIN), 0, 2 * DBL_TRUE_MIN, 1, 1);
}

typedef ferry_status even_function(ferry_queue *, uint64_t *, const void *, size_t, size_t,
                                   ferry_scalar, ferry_scalar, ferry_histogram_options);
typedef ferry_status edges_function(ferry_queue *, uint64_t *, const void *, size_t, const void *,
                                    size_t, ferry_histogram_options);

#define INTEGER(suffix, size, least)                                                               \
    {ferry_detail_histogram_##suffix, ferry_detail_histogram_edges_##suffix, size, least}
static const struct integer {
    even_function *even;
    edges_function *by_edges;
    size_t size;
    int64_t least;
} integers[] = {INTEGER(u8, 1, 0),          INTEGER(i8, 1, INT8_MIN),  INTEGER(u16, 2, 0),
                INTEGER(i16, 2, INT16_MIN), INTEGER(u32, 4, 0),        INTEGER(i32, 4, INT32_MIN),
                INTEGER(u64, 8, 0),         INTEGER(i64, 8, INT64_MIN)};

static ferry_scalar scalar_of(wide x) {
    return x < 0 ? FERRY_SCALAR((int64_t)x) : FERRY_SCALAR((uint64_t)x);
}

/* A random range, with values on, just below and between its edges. */
static void check_integers(ferry_queue *queue, struct integer type, size_t bins) {
    enum { N = 5003 };
    uint64_t mask = UINT64_MAX >> (64 - 8 * type.size);
    wide width =
        (random_bits() & mask) >> (random_bits() % 2 * (random_bits() % (8 * type.size))) | 1;
    wide lo = type.least + (wide)random_bits() % (mask - width + 1);
    char *edges = host_zeros((bins + 1) * type.size);
    for (size_t bin = 0; bin <= bins; bin++) {
        wide edge = lo + (width * bin + bins - 1) / bins;
        memcpy(edges + bin * type.size, &edge, type.size);
    }
    char *values = host_zeros((N + 1) * type.size);
    uint64_t *expected = host_zeros(bins * sizeof *expected);
    for (size_t i = 1; i <= N; i++) {
        wide x = lo + (width * (random_bits() % (bins + 1)) + bins - 1) / bins - i % 2;
        x = i % 3 == 0 || x < type.least ? type.least + (wide)(random_bits() & mask) : x;
        memcpy(values + i * type.size, &x, type.size);
        if (x >= lo && x < lo + width) {
            expected[(x - lo) * bins / width]++;
        }
    }
    const char *in = (char *)upload(queue, values, (N + 1) * type.size) + type.size;
    uint64_t *counts = device_array(queue, bins * sizeof *counts);
    const ferry_histogram_options none = {0};
    expect_ok(type.even(queue, counts, in, N, bins, scalar_of(lo), scalar_of(lo + width), none));
    expect_contents(queue, counts, expected, bins * sizeof *counts);
    expect_ok(ferry_fill(queue, counts, "?", bins * sizeof *counts, 1));
    expect_ok(type.by_edges(queue, counts, in, N, upload(queue, edges, (bins + 1) * type.size),
                            bins, none));
    expect_contents(queue, counts, expected, bins * sizeof *counts);
}

DEVICE_TEST(random_ranges_of_every_integer_type_are_exact) {
    static const size_t bin_counts[] = {1, 2, 3, 7, 100, 256, 1025, 12288, 12289};
    for (size_t type = 0; type < COUNT_OF(integers); type++) {
        for (size_t i = 0; i < COUNT_OF(bin_counts); i++) {
            test_case("type %zu, %zu bins", type, bin_counts[i]);
            check_integers(queue, integers[type], bin_counts[i]);
        }
    }
}

DEVICE_TEST(every_length_and_alignment_is_counted_once) {
    enum { BINS = 200 };
    size_t most = long_length(device) + TEST_LENGTHS;
    float *values = host_zeros(most * sizeof *values);
    for (size_t i = 0; i < most; i++) {
        values[i] = (float)(random_bits() % 2048) / 8 - 20;
    }
    const float *in = upload(queue, values, most * sizeof *values);
    uint64_t *counts = device_array(queue, (BINS + 2) * sizeof *counts);
    for (size_t k = 0; k < TEST_LENGTHS; k++) {
        size_t n = test_length(device, k);
        uint64_t expected[BINS + 2] = {[0] = UINT64_MAX, [BINS + 1] = UINT64_MAX};
        for (size_t i = k; i < k + n; i++) {
            if (values[i] >= 0 && values[i] < (float)BINS) {
                expected[1 + (size_t)values[i]]++;
            }
        }
        test_case("n = %zu", n);
        expect_ok(ferry_fill(queue, counts, "\xFF", sizeof expected, 1));
        expect_ok(ferry_histogram(queue, counts + 1, in + k, n, BINS, 0, BINS));
        expect_contents(queue, counts, expected, sizeof expected);
    }
}

DEVICE_TEST(given_edges_may_repeat_and_be_infinite) {
    const double edges[] = {-(double)INFINITY, -1, 0, 0, 2.5, (double)INFINITY};
    const double values[] = {-(double)INFINITY, -2,         -1, -0.0, 0, 1, 2.5,
                             (double)INFINITY,  (double)NAN};
    const double *in = upload(queue, values, sizeof values);
    uint64_t *counts = device_array(queue, 5 * sizeof *counts);
    expect_ok(ferry_histogram_edges(queue, counts, in, COUNT_OF(values),
                                    (double *)upload(queue, edges, sizeof edges), 5));
    expect_elements(queue, counts, uint64_t, 2, 1, 0, 3, 1);

    const float *floats = upload(queue, (const float[]){-1, 0.5f, 2, NAN}, 4 * sizeof(float));
    expect_ok(ferry_histogram_edges_f32(queue, counts, floats, 4, floats, 2));
    expect_elements(queue, counts, uint64_t, 1, 1);
}

DEVICE_TEST(the_most_bins_take_runs_and_scattered_keys) {
    const size_t n = 100003;
    uint32_t *keys = host_zeros(n * sizeof *keys);
    uint64_t *expected = host_zeros(FERRY_MAX_BINS * sizeof *expected);
    for (size_t i = 0; i < n; i++) {
        keys[i] = i < n / 2 ? UINT32_MAX : (uint32_t)random_bits();
        expected[keys[i] >> 8]++;
    }
    uint64_t *counts = device_array(queue, FERRY_MAX_BINS * sizeof *counts);
    const uint32_t *in = upload(queue, keys, n * sizeof *keys);
    expect_ok(ferry_histogram(queue, counts, in, n, FERRY_MAX_BINS, 0, 1ULL << 32));
    expect_contents(queue, counts, expected, FERRY_MAX_BINS * sizeof *counts);
}

DEVICE_TEST(bad_histograms_are_refused) {
    uint64_t *counts = device_zeros(queue, 4 * sizeof *counts);
    const int *in = device_zeros(queue, 8 * sizeof *in);
    const float *floats = device_zeros(queue, 8 * sizeof *floats);
    const ferry_status bad = FERRY_ERR_ARGUMENT;
    expect_error(ferry_histogram(NULL, counts, in, 8, 4, 0, 1), bad, "ferry_histogram", "queue");
    expect_error(ferry_histogram(queue, NULL, in, 8, 4, 0, 1), bad, "counts");
    expect_error(ferry_histogram(queue, counts, in, 8, 0, 0, 1), bad, "bins is 0");
    expect_error(ferry_histogram(queue, counts, in, 8, FERRY_MAX_BINS + 1, 0, 1), FERRY_ERR_LIMIT,
                 "bins");
    expect_error(ferry_histogram(queue, counts, in, 8, 4, 3, 3), bad, "lo is 3");
    expect_error(ferry_histogram(queue, counts, in, 8, 4, 0, 2.5), bad, "hi is 2.5", "whole");
    expect_error(ferry_histogram(queue, counts, in, 8, 4, -1, 1LL << 32), bad, "2^32");
    expect_error(ferry_histogram(queue, counts, floats, 8, 4, NAN, 1), bad, "lo", "finite");
    expect_error(ferry_histogram(queue, counts, floats, 8, 4, 0, 1e300), bad, "hi", "finite");
    expect_error(ferry_histogram_i32(queue, counts, in, 8, 4, (ferry_scalar){0}, FERRY_SCALAR(1)),
                 bad, "FERRY_SCALAR");
    expect_error(ferry_histogram(queue, counts, in, 9, 4, 0, 1), FERRY_ERR_BOUNDS, "in");
    expect_error(ferry_histogram(queue, counts, in, 8, 5, 0, 1), FERRY_ERR_BOUNDS, "counts");
    expect_error(ferry_histogram(queue, counts, counts, 4, 4, 0, 1), FERRY_ERR_OVERLAP, "counts");
    expect_error(ferry_histogram_edges(queue, counts, in, 8, in + 4, 4), FERRY_ERR_BOUNDS, "edges");
    expect_error(ferry_histogram_edges(queue, counts, in, 8, (int *)counts, 4), FERRY_ERR_OVERLAP,
                 "edges");
    expect_ok(ferry_histogram(queue, counts, in, 8, 4, -1, 3));
    expect_elements(queue, counts, uint64_t, 0, 8, 0, 0);
}
