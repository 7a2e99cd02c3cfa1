/* Adding by an array of indices. */
#include "support/test.h"

#define DEFINE_CHECK(name, type, index_type)                                                       \
    static void name(ferry_queue *queue, size_t out_count, size_t n) {                             \
        __typeof__(type) *in = host_zeros((n + 1) * sizeof(type));                                 \
        __typeof__(type) *out = host_zeros((out_count + 1) * sizeof(type));                        \
        __typeof__(index_type) *indices = host_zeros((n + 1) * sizeof(index_type));                \
        out[0] = out[out_count] = 100;                                                             \
        __typeof__(type) *on_device = upload(queue, out, (out_count + 1) * sizeof(type));          \
        for (size_t i = 0; i < n; i++) {                                                           \
            in[i] = (type)((int)(random_bits() % 5) - 2);                                          \
            indices[i] = (index_type)(i % 11 == 3 ? SIZE_MAX : random_bits() % out_count);         \
            out[i % 11 == 3 ? 0 : indices[i]] += i % 11 == 3 ? 0 : in[i];                          \
        }                                                                                          \
        in = upload(queue, in, (n + 1) * sizeof(type));                                            \
        indices = upload(queue, indices, (n + 1) * sizeof(index_type));                            \
        expect_ok(ferry_scatter_add(queue, on_device, in, indices, out_count, n));                 \
        expect_contents(queue, on_device, out, (out_count + 1) * sizeof(type));                    \
    }
DEFINE_CHECK(check_floats, float, int32_t)
DEFINE_CHECK(check_doubles, double, size_t)
DEFINE_CHECK(check_ints, int, int64_t)
DEFINE_CHECK(check_longs, int64_t, uint32_t)

DEVICE_TEST(repeated_indices_add_up) {
    static const size_t out_counts[] = {1, 2, 256, 70001};
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i), out_count = out_counts[i % COUNT_OF(out_counts)];
        test_case("n %zu to %zu", n, out_count);
        (i % 3 == 0 ? check_doubles : check_floats)(queue, out_count, n);
        (i % 2 == 0 ? check_ints : check_longs)(queue, out_count, n);
    }
}

DEVICE_TEST(sums_of_floats_repeat_their_bits_in_each_replay) {
    enum { N = 20000, OUT = 7 };
    float *in = device_array(queue, N * sizeof *in), *out = device_zeros(queue, OUT * sizeof *out);
    int *indices = host_zeros(N * sizeof *indices);
    for (size_t i = 0; i < N; i++) {
        indices[i] = i < N - 1 ? (int)(random_bits() % OUT) : OUT;
    }
    indices = upload(queue, indices, N * sizeof *indices);
    const ferry_scatter_options but_last = {upload(queue, &(size_t){N - 1}, sizeof(size_t))};
    expect_ok(ferry_random_normal(queue, in, N, 1, 0));
    expect_ok(ferry_scatter_add(queue, out, in, indices, OUT, N - 1));
    const float *first = download(queue, out, OUT * sizeof *out);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_fill_n(queue, out, 0, OUT));
    expect_ok(ferry_scatter_add_ex(queue, out, in, indices, OUT, N, but_last));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    for (int replay = 0; replay < 3; replay++) {
        expect_ok(ferry_graph_replay(queue, graph));
        expect_contents(queue, out, first, OUT * sizeof *out);
    }
    ferry_graph_destroy(graph);
    expect_bad_input(ferry_scatter_add(queue, out, in, indices, OUT, N), FERRY_ERR_BOUNDS,
                     "ferry_scatter_add", "indices");
    expect_bad_input(ferry_scatter_add(queue, (int *)out, indices, indices, OUT, N),
                     FERRY_ERR_BOUNDS, "ferry_scatter_add", "indices");
    expect_error(ferry_scatter_add(queue, in, in, indices, OUT, N), FERRY_ERR_OVERLAP, "out");
}
