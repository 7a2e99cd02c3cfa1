/* ferry_fill(). Random guard bytes surround each fill. */
#include "support/test.h"

enum { GUARD = 48, BYTES = 1000 };

typedef enum pattern { DISTINCT_BYTES, EQUAL_BYTES, ALL_BUT_LAST_EQUAL } pattern;

static void expect_fill_works(ferry_queue *queue, ferry_queue *owner, memory_kind kind,
                              size_t offset, size_t count, size_t elem_size, pattern shape) {
    test_case("%zu elements of %zu bytes, pattern %d, at offset %zu of %s memory", count, elem_size,
              shape, offset, memory_kind_name(kind));
    char *value = random_bytes(elem_size);
    if (shape != DISTINCT_BYTES) {
        memset(value, value[0], shape == EQUAL_BYTES ? elem_size : elem_size - 1);
    }
    size_t whole = offset + count * elem_size + GUARD;
    char *expected = random_bytes(whole);
    char *array = place(owner, kind, expected, whole);
    expect_ok(ferry_fill(queue, array + offset, value, count, elem_size));
    for (size_t i = 0; i < count; i++) {
        memcpy(expected + offset + i * elem_size, value, elem_size);
    }
    expect_contents(queue, array, expected, whole);
}

DEVICE_TEST(small_elements_fill_at_any_alignment) {
    static const size_t offsets[] = {16, 1, 4, 8, 15};
    static const size_t counts[] = {1, 3, 1031};
    for (size_t elem_size = 1; elem_size <= 24; elem_size++) {
        for (size_t i = 0; i < COUNT_OF(offsets); i++) {
            for (size_t j = 0; j < COUNT_OF(counts); j++) {
                expect_fill_works(queue, queue, MEMORY_DEVICE, offsets[i], counts[j], elem_size,
                                  DISTINCT_BYTES);
            }
        }
    }
}

DEVICE_TEST(elements_of_any_size_fill_any_memory) {
    static const size_t sizes[] = {1, 2, 3, 8, 16, 24, 32, 100, 256, 1000, 1024, 1025, 70001};
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            expect_fill_works(queue, queue, kind, 7, 1, sizes[i], DISTINCT_BYTES);
            expect_fill_works(queue, queue, kind, 16, 21, sizes[i], ALL_BUT_LAST_EQUAL);
            expect_fill_works(queue, queue, kind, 3, 21, sizes[i], EQUAL_BYTES);
        }
    }
}

DEVICE_TEST(long_fills_reach_their_end) {
    static const size_t sizes[] = {1, 4, 7, 12, 4099};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t count = ((size_t)3 << 20) / sizes[i] + 1;
        expect_fill_works(queue, queue, MEMORY_DEVICE, 5, count, sizes[i], DISTINCT_BYTES);
    }
}

DEVICE_TEST(a_fill_works_under_a_low_group_limit) {
    lower_group_limit(device, 2);
    expect_fill_works(queue, queue, MEMORY_DEVICE, 3, 50001, 6, DISTINCT_BYTES);
}

DEVICE_TEST(a_queue_fills_the_memory_of_any_device) {
    for (size_t i = 0; i < ferry_device_count(); i++) {
        ferry_queue *owner = test_queue(ferry_device_get(i), 0);
        expect_fill_works(queue, owner, MEMORY_DEVICE, 2, 999, 6, DISTINCT_BYTES);
    }
}

DEVICE_TEST(the_value_is_read_during_the_call) {
    static const size_t sizes[] = {4, 5000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t elem_size = sizes[i];
        char *value = random_bytes(elem_size);
        const char *original = download(queue, value, elem_size);
        char *array = device_zeros(queue, 2 * elem_size);
        gate *held = close_gate(queue);
        expect_ok(ferry_fill(queue, array, value, 2, elem_size));
        memset(value, 0, elem_size);
        open_gate(held);
        expect_contents(queue, array, original, elem_size);
        expect_contents(queue, array + elem_size, original, elem_size);
    }
}

DEVICE_TEST(fill_refuses_bad_arguments) {
    const char *values = random_bytes(BYTES);
    char *array = upload(queue, values, BYTES);
    const int value = 1;
    expect_error(ferry_fill(NULL, array, &value, 1, 4), FERRY_ERR_ARGUMENT, "ferry_fill", "queue");
    expect_error(ferry_fill(queue, NULL, &value, 1, 4), FERRY_ERR_ARGUMENT, "ferry_fill", "dst");
    expect_error(ferry_fill(queue, array, NULL, 1, 4), FERRY_ERR_ARGUMENT, "ferry_fill", "value");
    expect_error(ferry_fill(queue, array, &value, SIZE_MAX / 4 + 2, 4), FERRY_ERR_ARGUMENT,
                 "ferry_fill", "count");
    expect_error(ferry_fill(queue, array + 1, &value, BYTES / 4, 4), FERRY_ERR_BOUNDS, "ferry_fill",
                 "dst");
    expect_contents(queue, array, values, BYTES);
}

OFFLOAD_TEST(a_value_in_device_memory_is_refused) {
    char *array = device_zeros(queue, BYTES);
    expect_error(ferry_fill(queue, array, device_zeros(queue, 4), 1, 4), FERRY_ERR_ARGUMENT,
                 "ferry_fill", "value");
}
