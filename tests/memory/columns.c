/* Structures of arrays. */
#include "support/test.h"

typedef struct triple {
    uint8_t bytes[3];
} triple;

FERRY_SOA(bodies, (uint8_t, kind), (double, x), (triple, colour), (float[2], v));
FERRY_SOA(points, (float, x), (int32_t, id));

enum { COUNT = 1001 };

/* Unlike expect_made(), it shows the analyser that the test ends there. */
#define require_made(memory) ((memory) != NULL ? (void)0 : fail_at(TEST_SITE(#memory), "is NULL"))

static inline void move_body(ferry_item it, bodies all) {
    size_t i = ferry_global_id(it, 0);
    all.x[i] += all.kind[i] * (double)all.v[i][1];
    all.colour[i].bytes[2] = all.kind[i];
}
FERRY_KERNEL(move_body, bodies);

static inline void reverse_points(ferry_item it, points to, points_const from) {
    size_t i = ferry_global_id(it, 0);
    points_set(to, to.count - 1 - i, points_get(from, i));
}
FERRY_KERNEL(reverse_points, points, points_const);

DEVICE_TEST(columns_go_to_a_kernel_and_back_in_one_copy_each_way) {
    bodies here = bodies_alloc_pinned(queue, COUNT);
    bodies there = bodies_alloc(queue, COUNT);
    require_made(here.memory);
    for (size_t i = 0; i < COUNT; i++) {
        bodies_set(here, i, (bodies_row){(uint8_t)i, 0.5, {{1, 2, 3}}, {-1, (float)i}});
    }
    expect_ok(bodies_copy(queue, there, here));
    expect_ok(move_body_launch(queue, ferry_range_1d(there.count), there));
    bodies back = bodies_at(host_zeros(bodies_bytes(COUNT)), COUNT);
    require_made(back.memory);
    expect_ok(bodies_copy(queue, back, there));
    expect_ok(bodies_free(queue, here));
    expect_ok(bodies_free(queue, there));
    expect_ok(ferry_queue_wait(queue));
    for (size_t i = 0; i < COUNT; i++) {
        bodies_row row = bodies_get(bodies_as_const(back), i);
        assert_true(row.x == 0.5 + (double)(i % 256 * i) && row.v[0] == -1);
        assert_memory_equal(row.colour.bytes, ((uint8_t[]){1, 2, (uint8_t)i}), 3);
    }
}

DEVICE_TEST(kernels_move_whole_rows_and_algorithms_take_a_column) {
    points from = points_alloc_pinned(queue, COUNT);
    points to = points_alloc(queue, COUNT);
    require_made(from.memory);
    for (int32_t i = 0; i < COUNT; i++) {
        points_set(from, (size_t)i, (points_row){(float)i, -i});
    }
    expect_ok(reverse_points_launch(queue, ferry_range_1d(COUNT), to, points_as_const(from)));
    int32_t sum = 0;
    expect_ok(ferry_reduce(queue, &sum, to.id, 3, FERRY_SUM));
    expect_elements(queue, to.x, float, 1000, 999);
    assert_int_equal(sum, -2997);
    expect_ok(points_free(queue, from));
    expect_ok(points_free(queue, to));
}

DEVICE_TEST(columns_are_aligned_and_apart_in_one_allocation) {
    bodies all = bodies_alloc(queue, COUNT);
    const char *start = all.memory;
    assert_int_equal((uintptr_t)start % 256, 0);
    assert_ptr_equal(all.kind, start);
    assert_ptr_equal(all.x, start + 1024);
    assert_ptr_equal(all.colour, start + 1024 + 8192);
    assert_ptr_equal(all.v, start + 1024 + 8192 + 3072);
    assert_int_equal(bodies_bytes(COUNT), 1024 + 8192 + 3072 + 8192);
    expect_ok(ferry_free(queue, all.memory));
}

DEVICE_TEST(columns_refuse_bad_sizes_and_altered_views) {
    points none = points_alloc(queue, 0);
    expect_made(none.memory);
    expect_ok(points_copy(queue, none, points_at(NULL, 0)));
    for (size_t count = SIZE_MAX; count > SIZE_MAX / 16; count /= 2) {
        points huge = points_alloc(queue, count);
        expect_null(huge.memory, FERRY_ERR_ARGUMENT, "points_alloc", "count");
        assert_true(huge.x == NULL && huge.id == NULL && huge.count == 0);
    }
    expect_null(points_alloc(NULL, 1).memory, FERRY_ERR_ARGUMENT, "points_alloc", "queue");

    points a = points_alloc(queue, COUNT);
    points b = points_alloc(queue, COUNT);
    expect_error(points_copy(queue, a, none), FERRY_ERR_ARGUMENT, "points_copy", "count");
    a.count = b.count = 10;
    expect_error(points_copy(queue, a, b), FERRY_ERR_ARGUMENT, "points_copy", "changed");
    expect_ok(points_free(queue, a));
    expect_error(points_free(queue, a), FERRY_ERR_ARGUMENT, "points_free", "freed");
    expect_ok(points_free(queue, b));
    expect_ok(points_free(queue, none));
}
