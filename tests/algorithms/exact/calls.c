/* Exact sums with counts on the device, in graphs, on many queues and with bad arguments. */
#include "graphs/recording.h"
#include "reference.h"

#include <math.h>

enum { N = 40009 };

DEVICE_TEST(a_graph_reads_the_count_at_each_replay) {
    static const size_t counts[] = {4097, 0, 1, N, 30000};
    const double *x = random_terms(SPREAD_WIDE, true, false, N);
    const double *in = upload(queue, x, N * sizeof *in);
    size_t *count = device_zeros(queue, sizeof *count);
    double *out = host_zeros(2 * sizeof *out);
    ferry_exact *sum = host_zeros(sizeof *sum);
    ferry_exact_options options = {.count = count};
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_sum_exact_f64_ex(queue, &out[0], in, N, options));
    expect_ok(ferry_dot_exact_f64_ex(queue, &out[1], in, in, N, options));
    expect_ok(ferry_exact_accumulate_ex(queue, sum, in, N, options));
    ferry_graph *graph = end_graph(queue);
    ferry_exact expected = {0};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        size_t n = counts[i];
        test_case("count %zu", counts[i]);
        expect_ok(ferry_fill(queue, count, &counts[i], 1, sizeof *count));
        expect_ok(ferry_graph_replay(queue, graph));
        expect_elements(queue, out, double, reference_sum(x, NULL, n).f64,
                        reference_sum(x, x, n).f64);
        for (size_t j = 0; j < n; j++) {
            expect_ok(ferry_exact_add(&expected, x[j]));
        }
        expect_contents(queue, sum, &expected, sizeof expected);
    }
}

DEVICE_TEST(eight_queues_sum_at_once) {
    enum { QUEUES = 8, ROUNDS = 3 };
    const double *x = random_terms(SPREAD_NARROW, true, false, N);
    const double *in = upload(queue, x, N * sizeof *in);
    double *out = device_zeros(queue, sizeof *out * QUEUES * ROUNDS);
    ferry_queue *queues[QUEUES];
    for (size_t q = 0; q < QUEUES; q++) {
        queues[q] = test_queue(device, 0);
    }
    for (size_t call = 0; call < (size_t)QUEUES * ROUNDS; call++) {
        expect_ok(ferry_sum_exact(queues[call % QUEUES], &out[call], in + call, N - call));
    }
    for (size_t call = 0; call < (size_t)QUEUES * ROUNDS; call++) {
        expect_elements(queues[call % QUEUES], &out[call], double,
                        reference_sum(x + call, NULL, N - call).f64);
    }
}

/* Each of a GPU's threads gets one small float and 15 large ones, which a second tile cancels. */
DEVICE_TEST(floats_are_exact_on_both_sides_of_what_a_double_holds) {
    enum { THREADS = 256, TILE = 16 * THREADS };
    static const int smallest[] = {-127, -126, -125, 0, 99};
    double *x = host_zeros((size_t)2 * TILE * sizeof *x);
    for (size_t i = 0; i < 4 * COUNT_OF(smallest); i++) {
        int exponent = smallest[i / 4], gap = 25 + (int)(i % 4);
        test_case("2^%d and 2^%d", exponent, exponent + gap);
        for (size_t at = 0; at < TILE; at++) {
            double large = at < THREADS ? 0 : ldexp(0x1.FFFFFEp0, exponent + gap);
            x[at] = at < THREADS ? (double)(float)ldexp(0x1.000006p0, exponent) : large;
            x[TILE + at] = -large;
        }
        check_floats(queue, x, x, (size_t)2 * TILE, 0);
    }
}

DEVICE_TEST(a_result_may_replace_the_first_element) {
    float *in = upload(queue, (float[]){0x1p30f, 3, -0x1p30f}, 3 * sizeof *in);
    expect_ok(ferry_sum_exact(queue, in, in, 3));
    expect_elements(queue, in, float, 3, 3, -0x1p30f);
}

DEVICE_TEST(bad_arguments_to_exact_sums_are_refused) {
    double *in = device_zeros(queue, 200 * sizeof *in);
    const double *none = NULL;
    double out = 7;
    float narrow = 7;
    expect_error(ferry_sum_exact(NULL, &out, in, 1), FERRY_ERR_ARGUMENT, "ferry_sum_exact",
                 "queue");
    expect_error(ferry_sum_exact(queue, (double *)NULL, in, 1), FERRY_ERR_ARGUMENT, "out");
    expect_error(ferry_sum_exact(queue, &narrow, in, 1), FERRY_ERR_ARGUMENT, "float", "double");
    expect_error(ferry_sum_exact(queue, &out, in, 201), FERRY_ERR_BOUNDS, "in");
    expect_error(ferry_sum_exact(queue, &out, in, SIZE_MAX), FERRY_ERR_ARGUMENT, "overflows");
    expect_error(ferry_dot_exact(queue, &out, in, none, 1), FERRY_ERR_ARGUMENT, "ferry_dot_exact");
    expect_error(ferry_dot_exact(queue, in + 9, in, in + 8, 4), FERRY_ERR_OVERLAP, "out", "y");
    ferry_exact *inside = (ferry_exact *)(void *)in;
    ferry_exact_options counted = {.count = (const size_t *)(void *)in};
    expect_error(ferry_sum_exact_ex(queue, in, in + 1, 1, counted), FERRY_ERR_OVERLAP, "count");
    expect_error(ferry_exact_accumulate(queue, NULL, in, 0), FERRY_ERR_ARGUMENT, "sum");
    expect_error(ferry_exact_accumulate(queue, inside, in, 1), FERRY_ERR_OVERLAP, "sum");
    expect_error(ferry_exact_accumulate(queue, (ferry_exact *)(void *)(in + 100), in, 1),
                 FERRY_ERR_BOUNDS, "sum");
    expect_elements(queue, &out, double, 7);
}
