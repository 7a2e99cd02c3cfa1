/* Where the inputs and results of a reduction may lie, its options, and its refusals. */
#include "support/test.h"

#include <math.h>

/* The sum of 1 to CELLS. */
enum { CELLS = 20000, BYTES = CELLS * sizeof(uint32_t), SUM = CELLS / 2 * (CELLS + 1) };

#define FROM(value) ((ferry_reduce_options){.initial = FERRY_SCALAR(value)})

static uint32_t *counting(ferry_queue *queue, memory_kind kind) {
    uint32_t *values = host_zeros(BYTES);
    for (uint32_t i = 0; i < CELLS; i++) {
        values[i] = i + 1;
    }
    return place(queue, kind, values, BYTES);
}

DEVICE_TEST(a_result_reaches_any_memory_in_queue_order) {
    const uint64_t guards[] = {9, 9, 9, 9, 9};
    const uint32_t *in = counting(queue, MEMORY_DEVICE);
    ferry_queue *observer = test_queue(device, 0);
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        test_case("to %s memory", memory_kind_name(kind));
        uint64_t *out = place(queue, kind, guards, sizeof guards);
        gate *held = close_gate(queue);
        expect_ok(ferry_reduce(queue, &out[1], in, CELLS, FERRY_SUM));
        expect_ok(ferry_reduce(queue, &out[2], in, 0, FERRY_PRODUCT));
        expect_ok(ferry_argmax(queue, &out[3], NULL, in, CELLS));
        let_others_run();
        if (!ferry_checking_is_on()) { /* which would refuse this race */
            expect_contents(observer, out, guards, sizeof guards);
        }
        open_gate(held);
        expect_elements(queue, out, uint64_t, 9, SUM, 1, CELLS - 1, 9);
    }
}

DEVICE_TEST(an_index_and_its_value_may_go_to_different_memories) {
    const uint32_t *in = counting(queue, MEMORY_PINNED);
    for (unsigned i = 0; i < MEMORY_KINDS * MEMORY_KINDS; i++) {
        size_t *index = place(queue, i / MEMORY_KINDS, host_zeros(sizeof *index), sizeof *index);
        uint32_t *value = place(queue, i % MEMORY_KINDS, host_zeros(sizeof *value), sizeof *value);
        expect_ok(ferry_argmax(queue, index, value, in, CELLS));
        expect_elements(queue, index, size_t, CELLS - 1);
        expect_elements(queue, value, uint32_t, CELLS);
    }
}

DEVICE_TEST(a_result_may_replace_the_first_element) {
    uint32_t *array = counting(queue, MEMORY_DEVICE);
    expect_ok(ferry_reduce(queue, array, array, CELLS, FERRY_SUM));
    expect_elements(queue, array, uint32_t, SUM, 2, 3);
}

DEVICE_TEST(many_reductions_may_be_pending_on_several_queues) {
    enum { PENDING = 150 };
    ferry_queue *queues[] = {queue, test_queue(device, 0), test_queue(device, 0)};
    const uint32_t *in = counting(queue, MEMORY_DEVICE);
    uint32_t *sums = host_zeros(PENDING * sizeof *sums);
    uint32_t *expected = host_zeros(PENDING * sizeof *sums);
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        close_gate(queues[i]);
    }
    for (uint32_t i = 0; i < PENDING; i++) {
        uint32_t n = CELLS - 101 * i;
        expected[i] = n * (n + 1) / 2;
        expect_ok(ferry_reduce(queues[i % COUNT_OF(queues)], &sums[i], in, n, FERRY_SUM));
    }
    open_all_gates();
    expect_ok(ferry_device_wait(device));
    assert_memory_equal(sums, expected, PENDING * sizeof *sums);
}

DEVICE_TEST(a_skipped_reduction_writes_nothing_and_spoils_no_later_one) {
    const uint32_t *in = counting(queue, MEMORY_DEVICE);
    uint32_t *out = host_zeros(2 * sizeof *out);
    enqueue_failure(queue, FERRY_ERR_DEVICE);
    expect_ok(ferry_reduce(queue, &out[0], in, CELLS, FERRY_MAX));
    expect_ok(ferry_reduce(queue, &out[1], in, 0, FERRY_MIN));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_DEVICE, "ferry_queue_wait");
    expect_elements(queue, out, uint32_t, 0, 0);
    expect_ok(ferry_reduce(queue, out, in, CELLS, FERRY_SUM));
    expect_elements(queue, out, uint32_t, SUM);
}

OFFLOAD_TEST(a_mapped_array_is_summed_where_it_is) {
    uint32_t *host = counting(queue, MEMORY_PAGEABLE);
    uint32_t *sum = host_zeros(sizeof *sum);
    map_array(device, host, BYTES);
    memset(host, 0, BYTES);
    expect_error(ferry_reduce(queue, sum, host, CELLS, FERRY_SUM), FERRY_ERR_ARGUMENT,
                 "ferry_reduce", "in", "ferry_mapped");
    const uint32_t *twin = expect_made(ferry_mapped(queue, host, CELLS, sizeof *host));
    expect_ok(ferry_reduce(queue, sum, twin, CELLS, FERRY_SUM));
    expect_elements(queue, sum, uint32_t, SUM);
    expect_cells(queue, host, CELLS, 0);
    unmap_array(device, host, BYTES);
}

DEVICE_TEST(an_initial_value_counts_once) {
    const uint32_t *in = counting(queue, MEMORY_DEVICE);
    uint32_t *out = device_zeros(queue, 8 * sizeof *out);
    expect_ok(ferry_reduce_ex(queue, &out[0], in, CELLS, FERRY_SUM, FROM(10)));
    expect_ok(ferry_reduce_ex(queue, &out[1], in, 4, FERRY_PRODUCT, FROM(2.0)));
    expect_ok(ferry_reduce_ex(queue, &out[2], in, CELLS, FERRY_MIN, FROM(0)));
    expect_ok(ferry_reduce_ex(queue, &out[3], in, CELLS, FERRY_MIN, FROM(5)));
    expect_ok(ferry_reduce_ex(queue, &out[4], in, CELLS, FERRY_MAX, FROM(UINT32_MAX)));
    expect_ok(ferry_reduce_ex(queue, &out[5], in, 0, FERRY_MIN, FROM(7)));
    expect_ok(ferry_reduce_u32_ex(queue, &out[6], in, 3, FERRY_SUM, FROM(100)));
    expect_ok(ferry_reduce_u32_ex(queue, &out[7], in, 3, FERRY_PRODUCT, (ferry_reduce_options){0}));
    expect_elements(queue, out, uint32_t, SUM + 10, 48, 0, 1, UINT32_MAX, 7, 106, 6);
}

DEVICE_TEST(an_initial_value_has_the_accumulators_type) {
    const int8_t *bytes = upload(queue, (int8_t[]){-100, -100}, 2);
    int64_t *wide = host_zeros(3 * sizeof *wide);
    expect_ok(ferry_reduce_ex(queue, &wide[0], bytes, 2, FERRY_SUM, FROM(INT64_MAX)));
    expect_ok(ferry_reduce_ex(queue, &wide[1], bytes, 2, FERRY_MIN, FROM(INT64_MIN)));
    expect_ok(ferry_reduce_ex(queue, &wide[2], bytes, 2, FERRY_MAX, FROM(1000)));
    expect_elements(queue, wide, int64_t, INT64_MAX - 200, INT64_MIN, 1000);

    const float *reals = upload(queue, (float[]){1.5f, 2}, 2 * sizeof *reals);
    double *out = host_zeros(3 * sizeof *out);
    expect_ok(ferry_reduce_ex(queue, &out[0], reals, 2, FERRY_SUM, FROM(-3)));
    expect_ok(ferry_reduce_ex(queue, &out[1], reals, 2, FERRY_MIN, FROM(0.1)));
    expect_ok(ferry_reduce_ex(queue, &out[2], reals, 2, FERRY_MAX, FROM(NAN)));
    expect_elements(queue, out, double, 0.5, 0.1);
    assert_true(isnan(out[2]));
}

DEVICE_TEST(an_initial_value_that_does_not_fit_is_refused) {
    const ferry_reduce_options options[] = {FROM(256), FROM(-1), FROM(2.5), FROM(NAN), FROM(1e30)};
    void *array = device_zeros(queue, 16);
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        test_case("value %zu", i);
        expect_error(ferry_reduce_u8_ex(queue, array, array, 1, FERRY_SUM, options[i]),
                     FERRY_ERR_ARGUMENT, "ferry_reduce", "initial");
    }
    expect_error(ferry_reduce_i64_ex(queue, array, array, 1, FERRY_SUM, FROM(UINT64_MAX)),
                 FERRY_ERR_ARGUMENT, "initial");
    expect_error(ferry_reduce_i64_ex(queue, array, array, 1, FERRY_SUM, FROM(0x1p63)),
                 FERRY_ERR_ARGUMENT, "initial");
    expect_error(ferry_reduce_u64_ex(queue, array, array, 1, FERRY_SUM, FROM(-1)),
                 FERRY_ERR_ARGUMENT, "initial");
    expect_elements(queue, array, uint64_t, 0, 0);
}

DEVICE_TEST(bools_are_counted_into_an_integer) {
    const bool *in = upload(queue, (bool[]){true, false, true, true}, 4);
    int *count = host_zeros(sizeof *count);
    expect_ok(ferry_reduce(queue, count, in, 4, FERRY_SUM));
    expect_elements(queue, count, int, 3);
}

#define expect_types_refused(out_type, in_type, op)                                                \
    expect_error(ferry_reduce(queue, (out_type *)out, (const in_type *)in, 2, op),                 \
                 FERRY_ERR_ARGUMENT, "ferry_reduce", "out")

DEVICE_TEST(an_output_that_cannot_hold_the_input_is_refused) {
    const void *in = counting(queue, MEMORY_DEVICE);
    void *out = device_zeros(queue, sizeof(uint64_t));
    expect_types_refused(int16_t, int32_t, FERRY_SUM);
    expect_types_refused(float, double, FERRY_SUM);
    expect_types_refused(int64_t, float, FERRY_SUM);
    expect_types_refused(double, int32_t, FERRY_SUM);
    expect_types_refused(uint64_t, int32_t, FERRY_SUM);
    expect_types_refused(int32_t, uint32_t, FERRY_SUM);
    expect_types_refused(int64_t, uint32_t, FERRY_MIN);
    expect_types_refused(bool, bool, FERRY_SUM);
    expect_elements(queue, out, uint64_t, 0);
}

DEVICE_TEST(reduce_refuses_bad_arguments) {
    const char *call = "ferry_reduce";
    const ferry_op sum = FERRY_SUM;
    uint32_t *in = counting(queue, MEMORY_DEVICE);
    uint32_t *out = device_zeros(queue, 2 * sizeof *out);
    void *odd = (char *)out + 1;
    expect_error(ferry_reduce_u32(NULL, out, in, 1, sum), FERRY_ERR_ARGUMENT, call, "queue");
    expect_error(ferry_reduce_u32(queue, NULL, in, 1, sum), FERRY_ERR_ARGUMENT, call, "out");
    expect_error(ferry_reduce_u32(queue, out, NULL, 1, sum), FERRY_ERR_ARGUMENT, call, "in");
    expect_error(ferry_reduce_u32(queue, odd, in, 1, sum), FERRY_ERR_ARGUMENT, call, "out");
    expect_error(ferry_reduce_u32(queue, in, odd, 1, sum), FERRY_ERR_ARGUMENT, call, "in");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    const ferry_op unknown = (ferry_op)42;
    expect_error(ferry_reduce(queue, out, in, 1, unknown), FERRY_ERR_ARGUMENT, call, "op", "42");
    expect_error(ferry_reduce(queue, out, in, SIZE_MAX / 4 + 2, sum), FERRY_ERR_ARGUMENT, call);
    expect_error(ferry_reduce(queue, out, in + 1, CELLS, sum), FERRY_ERR_BOUNDS, call, "in");
    expect_error(ferry_reduce(queue, in + 9, in, 10, sum), FERRY_ERR_OVERLAP, call, "out", "in");
    expect_elements(queue, out, uint32_t, 0, 0);
    expect_ok(ferry_reduce(queue, out, in, CELLS, sum));
    expect_elements(queue, out, uint32_t, SUM, 0);
}

DEVICE_TEST(a_result_may_not_lie_at_the_end_of_its_allocation) {
    const uint32_t *in = counting(queue, MEMORY_DEVICE);
    uint32_t *out = device_zeros(queue, 2 * sizeof *out);
    expect_error(ferry_reduce(queue, out + 2, in, 1, FERRY_SUM), FERRY_ERR_BOUNDS, "ferry_reduce",
                 "out");
}

DEVICE_TEST(argmin_and_argmax_refuse_bad_arguments) {
    uint32_t *in = counting(queue, MEMORY_DEVICE);
    size_t *index = device_zeros(queue, sizeof *index);
    expect_error(ferry_argmin(queue, NULL, NULL, in, 1), FERRY_ERR_ARGUMENT, "ferry_argmin",
                 "index");
    expect_error(ferry_argmax(queue, index, NULL, in, CELLS + 1), FERRY_ERR_BOUNDS, "ferry_argmax",
                 "in");
    expect_error(ferry_argmax(queue, index, in + 1, in, CELLS), FERRY_ERR_OVERLAP, "ferry_argmax",
                 "value");
    expect_error(ferry_argmax_u32(queue, index, (void *)index, in, CELLS), FERRY_ERR_OVERLAP,
                 "ferry_argmax", "index", "value");
    expect_elements(queue, index, size_t, 0);
}

TEST_ON(ON_GPU, reduce_refuses_an_input_that_the_gpu_cannot_reach) {
    ferry_queue *cpu = test_queue(expect_made(ferry_device_find(TEST_OTHER_DEVICE)), 0);
    uint32_t *out = host_zeros(sizeof *out);
    expect_error(ferry_reduce_u32(queue, out, counting(queue, MEMORY_PAGEABLE), CELLS, FERRY_SUM),
                 FERRY_ERR_ARGUMENT, "ferry_reduce", "in");
    expect_error(ferry_reduce_u32(queue, out, counting(cpu, MEMORY_DEVICE), CELLS, FERRY_SUM),
                 FERRY_ERR_ARGUMENT, "ferry_reduce", "in");
    expect_elements(queue, out, uint32_t, 0);
}
