/* The first k and the nth element, beside ferry_argsort(). */
#include "support/test.h"

#include <math.h>

typedef enum shape { RANDOM, FEW_VALUES, RISING, FALLING, EQUAL, SHAPES } shape;

static uint64_t bits_for(shape shape, size_t i, size_t n) {
    const uint64_t each[] = {random_bits(), random_bits() % 3, i, n - i, 5};
    return each[shape];
}

#define DEFINE_CHECK(name, type)                                                                   \
    static void name(ferry_queue *queue, const void *elements, size_t n, size_t k,                 \
                     bool smallest) {                                                              \
        const __typeof__(type) *in = elements;                                                     \
        size_t *order = device_array(queue, n * sizeof *order);                                    \
        size_t *indices = device_zeros(queue, (k + 1) * sizeof *indices);                          \
        __typeof__(type) *values = device_zeros(queue, (k + 1) * sizeof(type));                    \
        __typeof__(type) *expected = device_zeros(queue, (k + 1) * sizeof(type));                  \
        expect_ok(                                                                                 \
            ferry_argsort_ex(queue, order, in, n, (ferry_sort_options){.descending = !smallest})); \
        expect_ok(ferry_gather(queue, expected, in, order, n, k));                                 \
        expect_ok(                                                                                 \
            ferry_top_k_ex(queue, values, indices, in, n, k, (ferry_top_k_options){smallest}));    \
        const size_t *first = download(queue, order, k * sizeof *order);                           \
        expect_contents(queue, indices, first, k * sizeof *indices);                               \
        expect_elements(queue, indices + k, size_t, 0);                                            \
        expect_contents(queue, values, download(queue, expected, (k + 1) * sizeof(type)),          \
                        (k + 1) * sizeof(type));                                                   \
        if (smallest && k > 0) {                                                                   \
            size_t index = 0;                                                                      \
            type value = 0;                                                                        \
            expect_ok(ferry_nth_element(queue, &value, &index, in, n, k - 1));                     \
            expect_contents(queue, &index, &first[k - 1], sizeof index);                           \
            expect_contents(queue, expected + k - 1, &value, sizeof value);                        \
        }                                                                                          \
    }
DEFINE_CHECK(check_floats, float)
DEFINE_CHECK(check_doubles, double)
DEFINE_CHECK(check_i8, int8_t)
DEFINE_CHECK(check_u16, uint16_t)
DEFINE_CHECK(check_i32, int32_t)
DEFINE_CHECK(check_u64, uint64_t)

static const struct {
    void (*check)(ferry_queue *, const void *, size_t, size_t, bool);
    size_t size;
} types[] = {{check_floats, 4}, {check_doubles, 8}, {check_i8, 1},
             {check_u16, 2},    {check_i32, 4},     {check_u64, 8}};

/* Random bits make NaNs of both signs too. */
static void check(ferry_queue *queue, size_t type, shape shape, size_t n, size_t k, bool smallest) {
    test_case("type %zu, shape %d, n %zu, k %zu, smallest %d", type, shape, n, k, smallest);
    size_t size = types[type].size, shift = (n + k) % 3 * size;
    char *host = host_zeros(shift + n * size + sizeof(uint64_t));
    for (size_t i = 0; i < n; i++) {
        memcpy(host + shift + i * size, &(uint64_t){bits_for(shape, i, n)}, sizeof(uint64_t));
    }
    const char *in = upload(queue, host, shift + n * size + 1);
    types[type].check(queue, in + shift, n, k, smallest);
}

DEVICE_TEST(the_first_k_are_those_of_a_sort_at_every_length) {
    for (size_t i = 0; i + 2 < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        const size_t ks[] = {n < 10 ? n : 10, n / 2, n};
        for (size_t j = 0; j < COUNT_OF(ks); j++) {
            check(queue, (i + j) % COUNT_OF(types), (i + 2 * j) % SHAPES, n, ks[j],
                  (i + j / 2) % 2);
        }
    }
}

DEVICE_TEST(long_inputs_of_every_shape_are_sampled) {
    size_t n = long_length(device) / 2;
    const size_t ks[] = {1, 100, n / 65, n / 3};
    for (shape shape = 0; shape < SHAPES; shape++) {
        for (size_t j = 0; j < COUNT_OF(ks); j++) {
            check(queue, j == 1 ? 0 : (shape + j) % COUNT_OF(types), shape, n, ks[j],
                  (shape + j) % 2);
        }
    }
}

/* The sampled elements alone are the least, or the greatest, so the list is too short or too long.
 */
DEVICE_TEST(a_sample_that_misleads_costs_only_time) {
    for (size_t turn = 0; turn < 4; turn++) {
        /* On a GPU, only the longer input has more than one group after the filter. */
        size_t n = turn < 2 ? long_length(device) / 2 : 2 * long_length(device),
               part = n / 256 / 32;
        int sampled = turn % 2 == 0 ? -1 : 1;
        int32_t *host = host_zeros(n * sizeof *host);
        for (size_t number = 0; number < (size_t)256 * 32; number++) {
            uint64_t mixed = (number + 1) * 0x9E3779B97F4A7C15;
            mixed = (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9;
            host[number * part + ((mixed >> 40) * part >> 24)] = sampled;
        }
        check_i32(queue, upload(queue, host, n * sizeof *host), n, 100, true);
    }
}

DEVICE_TEST(zeros_are_equal_and_nans_come_last) {
    float *in = upload(queue, (float[]){NAN, -0.0f, -INFINITY, 0.0f, 2}, 5 * sizeof *in);
    float *values = device_zeros(queue, 5 * sizeof *values);
    size_t *indices = device_zeros(queue, 5 * sizeof *indices);
    expect_ok(ferry_top_k(queue, values, indices, in, 5, 5));
    expect_elements(queue, indices, size_t, 4, 1, 3, 2, 0);
    expect_elements(queue, values, float, 2, -0.0f, 0.0f, -INFINITY, NAN);
    expect_ok(ferry_nth_element(queue, values, NULL, values, 5, 0));
    expect_elements(queue, values, float, -INFINITY);
    expect_ok(ferry_top_k(queue, in, NULL, in, 5, 2));
    expect_elements(queue, in, float, 2, -0.0f, -INFINITY, 0.0f, 2);
}

DEVICE_TEST(the_first_k_follow_the_data_in_each_replay) {
    enum { N = 20000, K = 5000 };
    int *in = device_array(queue, N * sizeof *in),
        *values = device_array(queue, K * sizeof *values);
    int *few = device_array(queue, 2 * sizeof *few);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_top_k(queue, few, NULL, in, N, 2));
    expect_ok(ferry_top_k(queue, values, NULL, in, N, K));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    for (int step = 1; step >= -1; step -= 2) {
        int greatest = step > 0 ? N - 1 : 0;
        expect_ok(ferry_iota(queue, in, N, 0, step));
        expect_ok(ferry_graph_replay(queue, graph));
        expect_elements(queue, few, int, greatest, greatest - 1);
        expect_elements(queue, values + K - 1, int, greatest - K + 1);
    }
    ferry_graph_destroy(graph);
}

DEVICE_TEST(bad_arguments_to_top_k_are_refused) {
    double *in = device_zeros(queue, 4 * sizeof *in), *out = device_zeros(queue, 2 * sizeof *out);
    expect_error(ferry_top_k(queue, out, NULL, in, 1, 2), FERRY_ERR_BOUNDS, "ferry_top_k",
                 "k is 2");
    expect_error(ferry_top_k(queue, out, NULL, in, 4, 3), FERRY_ERR_BOUNDS, "values");
    expect_error(ferry_top_k(queue, in + 1, NULL, in, 4, 1), FERRY_ERR_OVERLAP, "values");
    expect_error(ferry_top_k(queue, out, (size_t *)in, in, 4, 1), FERRY_ERR_OVERLAP, "indices");
    expect_error(ferry_nth_element(queue, out, NULL, in, 4, 4), FERRY_ERR_BOUNDS,
                 "ferry_nth_element", "position is 4");
    expect_error(ferry_nth_element(queue, (double *)NULL, NULL, in, 4, 0), FERRY_ERR_ARGUMENT,
                 "value");
}
