/* ferry_copy(). Each test repeats its copy on the host, and compares whole arrays. */
#include "support/test.h"

#include <omp.h>

enum { BYTES = 4096, MARGIN = 32 };

/* Copies between interior addresses of arrays that belong to any two queues. */
static void expect_copy_works(ferry_queue *queue, ferry_queue *dst_owner, memory_kind dst_kind,
                              ferry_queue *src_owner, memory_kind src_kind, size_t bytes) {
    size_t dst_at = random_bits() % MARGIN;
    size_t src_at = random_bits() % MARGIN;
    test_case("%zu bytes to %s memory of %s + %zu from %s memory of %s + %zu", bytes,
              memory_kind_name(dst_kind), ferry_device_name(ferry_queue_device(dst_owner)), dst_at,
              memory_kind_name(src_kind), ferry_device_name(ferry_queue_device(src_owner)), src_at);
    size_t whole = bytes + MARGIN;
    const char *values = random_bytes(whole);
    char *expected = random_bytes(whole);
    const char *src = place(src_owner, src_kind, values, whole);
    char *dst = place(dst_owner, dst_kind, expected, whole);
    expect_ok(ferry_copy(queue, dst + dst_at, src + src_at, bytes));
    memcpy(expected + dst_at, values + src_at, bytes);
    expect_contents(queue, dst, expected, whole);
    expect_contents(queue, src, values, whole);
}

DEVICE_TEST(copies_go_between_all_kinds_of_memory) {
    static const size_t sizes[] = {1, 15, 4099, (2 << 20) + 3};
    for (memory_kind to = 0; to < MEMORY_KINDS; to++) {
        for (memory_kind from = 0; from < MEMORY_KINDS; from++) {
            for (size_t i = 0; i < COUNT_OF(sizes); i++) {
                expect_copy_works(queue, queue, to, queue, from, sizes[i]);
            }
        }
    }
}

DEVICE_TEST(any_queue_copies_between_any_two_devices) {
    for (size_t i = 0; i < ferry_device_count(); i++) {
        ferry_queue *to = test_queue(ferry_device_get(i), 0);
        for (size_t j = 0; j < ferry_device_count(); j++) {
            ferry_queue *from = test_queue(ferry_device_get(j), 0);
            expect_copy_works(queue, to, MEMORY_DEVICE, from, MEMORY_DEVICE, 100003);
            expect_copy_works(queue, to, MEMORY_DEVICE, from, MEMORY_PINNED, 1003);
            expect_copy_works(queue, to, MEMORY_PINNED, from, MEMORY_DEVICE, 1003);
        }
    }
}

OFFLOAD_TEST(openmp_agrees_about_what_is_on_the_device) {
    int number = ferry_device_omp_number(device);
    int host = omp_get_initial_device();
    void *values = random_bytes(BYTES);
    void *found = host_zeros(BYTES);
    void *memory = upload(queue, values, BYTES);
    assert_int_equal(omp_target_memcpy(found, memory, BYTES, 0, 0, host, number), 0);
    assert_memory_equal(found, values, BYTES);

    values = random_bytes(BYTES);
    assert_int_equal(omp_target_memcpy(memory, values, BYTES, 0, 0, number, host), 0);
    expect_contents(queue, memory, values, BYTES);
}

DEVICE_TEST(host_arrays_are_read_and_written_in_queue_order) {
    for (memory_kind kind = 0; kind < MEMORY_DEVICE; kind++) {
        test_case("%s memory", memory_kind_name(kind));
        const void *zeros = host_zeros(BYTES);
        const void *late = random_bytes(BYTES);
        void *src = place(queue, kind, zeros, BYTES);
        void *dst = place(queue, kind, zeros, BYTES);
        void *middle = upload(queue, random_bytes(BYTES), BYTES);
        gate *held = close_gate(queue);
        expect_ok(ferry_copy(queue, middle, src, BYTES));
        expect_ok(ferry_copy(queue, dst, middle, BYTES));
        let_others_run();
        assert_memory_equal(dst, zeros, BYTES);
        memcpy(src, late, BYTES);
        open_gate(held);
        expect_contents(queue, dst, late, BYTES);
    }
}

DEVICE_TEST(ranges_may_be_equal_or_touch_but_not_overlap) {
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        test_case("%s memory", memory_kind_name(kind));
        char *expected = random_bytes(BYTES);
        char *array = place(queue, kind, expected, BYTES);
        expect_ok(ferry_copy(queue, array, array, BYTES));
        expect_error(ferry_copy(queue, array + 99, array, 100), FERRY_ERR_OVERLAP, "ferry_copy",
                     "dst", "src");
        expect_error(ferry_copy(queue, array, array + 1, 100), FERRY_ERR_OVERLAP, "ferry_copy");
        expect_ok(ferry_copy(queue, array + 100, array, 100));
        memcpy(expected + 100, expected, 100);
        expect_contents(queue, array, expected, BYTES);
    }
}

DEVICE_TEST(a_copy_may_not_leave_its_allocation) {
    const size_t bytes = 1000;
    for (memory_kind kind = MEMORY_PINNED; kind < MEMORY_KINDS; kind++) {
        test_case("%s memory", memory_kind_name(kind));
        const char *values = random_bytes(bytes);
        char *array = place(queue, kind, values, bytes);
        char *host = host_zeros(BYTES);
        expect_error(ferry_copy(queue, array, host, bytes + 1), FERRY_ERR_BOUNDS, "ferry_copy",
                     "dst", "1001");
        expect_error(ferry_copy(queue, host, array + 1, bytes), FERRY_ERR_BOUNDS, "ferry_copy",
                     "src");
        expect_ok(ferry_copy(queue, array + bytes, host, 0));
        expect_contents(queue, array, values, bytes);
        expect_contents(queue, host, host_zeros(BYTES), BYTES);
    }
}

/* The usual slip, `&array[n]`. Taken for host memory, it would be written without a word. */
DEVICE_TEST(a_copy_may_not_start_at_the_end_of_its_allocation) {
    const size_t bytes = 1000;
    for (memory_kind kind = MEMORY_PINNED; kind < MEMORY_KINDS; kind++) {
        test_case("%s memory", memory_kind_name(kind));
        char *array = place(queue, kind, host_zeros(bytes), bytes);
        expect_error(ferry_copy(queue, array + bytes, "", 1), FERRY_ERR_BOUNDS, "ferry_copy",
                     "dst");
    }
}

DEVICE_TEST(copy_refuses_null_and_freed_memory) {
    char *host = host_zeros(BYTES);
    void *freed = expect_made(ferry_alloc(queue, BYTES, 1));
    gate *held = close_gate(queue);
    expect_ok(ferry_free(queue, freed));
    expect_error(ferry_copy(queue, freed, host, 1), FERRY_ERR_ARGUMENT, "ferry_copy", "dst");
    expect_error(ferry_copy(queue, host, freed, 1), FERRY_ERR_ARGUMENT, "ferry_copy", "src");
    expect_error(ferry_copy(NULL, host, host + 1, 1), FERRY_ERR_ARGUMENT, "ferry_copy", "queue");
    expect_error(ferry_copy(queue, NULL, host, 1), FERRY_ERR_ARGUMENT, "ferry_copy", "dst");
    expect_error(ferry_copy(queue, host, NULL, 1), FERRY_ERR_ARGUMENT, "ferry_copy", "src");
    expect_error(ferry_copy(queue, host, host + 1, SIZE_MAX), FERRY_ERR_ARGUMENT, "ferry_copy");
    open_gate(held);
    expect_contents(queue, host, host_zeros(BYTES), BYTES);
}
