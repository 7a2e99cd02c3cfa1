/* Kernels whose group size is a constant. */
#include "support/test.h"

enum { GROUPS = 7, OFFSET = 5, FACTS = 7, ROUNDS = 3 };

/* The loop reuses the reduction's shared memory at once, between scans. */
static inline void describe(ferry_item it, const float *in, float *sums, size_t *facts) {
    size_t i = ferry_global_id(it, 0) - OFFSET;
    float value = in[i];
    size_t wrong = 0;
    for (int round = 0; round < ROUNDS; round++) {
        value += ferry_group_reduce(it, value, FERRY_SUM);
        float total = ferry_group_reduce(it, value, FERRY_SUM);
        float first = ferry_group_reduce_to_first(it, value, FERRY_SUM);
        wrong += first != (ferry_local_rank(it) == 0 ? total : value);
        value -= ferry_group_reduce(it, value, FERRY_MAX);
        value += ferry_group_scan_inclusive(it, in[i], FERRY_SUM);
    }
    sums[i] = value;
    size_t *own = facts + FACTS * i;
    own[6] = wrong;
    own[0] = ferry_local_id(it, 0);
    own[1] = ferry_group_id(it, 0);
    own[2] = ferry_global_size(it, 0);
    own[3] = ferry_local_size(it, 0);
    own[4] = ferry_group_count(it, 0);
    own[5] = ferry_global_id(it, 1) + ferry_local_size(it, 2);
}
FERRY_GROUP_KERNEL_BOUNDED(512, 1, describe, const float *, float *, size_t *);

#define SIZED(size)                                                                                \
    static inline void describe_##size(ferry_item it, const float *in, float *sums,                \
                                       size_t *facts) {                                            \
        describe(it, in, sums, facts);                                                             \
    }                                                                                              \
    FERRY_GROUP_KERNEL_SIZED(size, describe_##size, const float *, float *, size_t *)
SIZED(64);
SIZED(70);
SIZED(256);
SIZED(320);

typedef ferry_status launch(ferry_queue *, ferry_range, const float *, float *, size_t *);

static void compare(ferry_queue *queue, launch *sized, size_t size) {
    size_t n = GROUPS * size;
    float *values = host_zeros(n * sizeof *values);
    size_t *expected = host_zeros(n * FACTS * sizeof *expected);
    for (size_t i = 0; i < n; i++) {
        values[i] = (float)(random_bits() % 100000) / 77777;
        const size_t own[FACTS] = {i % size, i / size, n, size, GROUPS, 1, 0};
        memcpy(expected + FACTS * i, own, sizeof own);
    }
    const float *in = upload(queue, values, n * sizeof *values);
    float *general = device_zeros(queue, n * sizeof *general);
    float *sums = device_zeros(queue, n * sizeof *sums);
    size_t *facts = device_zeros(queue, n * FACTS * sizeof *facts);
    size_t *unused = device_zeros(queue, n * FACTS * sizeof *unused);
    ferry_range range = {.dims = 1, .global = {n}, .offset = {OFFSET}};
    expect_ok(sized(queue, range, in, sums, facts));
    range.local[0] = size;
    expect_ok(describe_launch(queue, range, in, general, unused));
    expect_contents(queue, facts, expected, n * FACTS * sizeof *facts);
    expect_contents(queue, sums, download(queue, general, n * sizeof *general), n * sizeof *sums);
}

DEVICE_TEST(a_sized_kernel_has_the_ids_and_the_bits_of_a_general_one) {
    lower_group_limit(device, 3);
    compare(queue, describe_64_launch, 64);
    compare(queue, describe_70_launch, 70);
    compare(queue, describe_256_launch, 256);
    compare(queue, describe_320_launch, 320);
}

DEVICE_TEST(a_sized_kernel_refuses_any_other_range) {
    const ferry_range ranges[] = {
        ferry_range_1d(257), ferry_range_2d(256, 2), {.dims = 1, .global = {256}, .local = {128}}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        expect_error(describe_256_launch(queue, ranges[i], NULL, NULL, NULL), FERRY_ERR_ARGUMENT,
                     "describe_256", "whole groups of 256");
    }
}
