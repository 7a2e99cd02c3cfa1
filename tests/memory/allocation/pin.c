/* Pinning the program's own arrays, and asking what a pointer is. */
#include "support/test.h"

enum { CELLS = 3001, BYTES = CELLS * sizeof(uint32_t) };

static ferry_pointer_properties query(const void *pointer) {
    ferry_pointer_properties properties;
    expect_ok(ferry_pointer_get_properties(pointer, &properties));
    return properties;
}

DEVICE_TEST(kernels_reach_pinned_arrays_that_share_a_page) {
    require_pinning();
    uint32_t *both = host_zeros((2 * CELLS + 1) * sizeof *both);
    uint32_t *halves[] = {both + 1, both + 1 + CELLS};
    for (uint32_t i = 0; i < 2; i++) {
        expect_ok(ferry_pin(halves[i], CELLS, sizeof *both));
        expect_ok(enqueue_step(queue, halves[i], CELLS, i + 1));
    }
    expect_ok(ferry_unpin(queue, halves[0]));
    assert_int_equal(halves[0][CELLS - 1], 1);
    expect_ok(enqueue_step(queue, halves[1], CELLS, 3));
    expect_cells(queue, halves[1], CELLS, 23);
    expect_cells(queue, upload(queue, halves[0], BYTES), CELLS, 1);
    expect_ok(ferry_unpin(queue, halves[1]));
    assert_int_equal(both[0], 0);
    assert_int_equal(query(halves[1]).kind, FERRY_MEMORY_PAGEABLE);
}

TEST(pinning_works_or_names_the_remedy) {
    static uint32_t own[4];
    if (can_pin()) {
        expect_ok(ferry_pin(own, COUNT_OF(own), sizeof *own));
        expect_ok(ferry_unpin(ferry_device_queue(ferry_device_find("host")), own));
    } else {
        expect_error(ferry_pin(own, COUNT_OF(own), sizeof *own), FERRY_ERR_LIMIT,
                     "ferry_alloc_pinned");
    }
}

DEVICE_TEST(pinning_refuses_bad_arguments) {
    require_pinning();
    char *array = host_zeros(BYTES);
    expect_error(ferry_pin(NULL, 1, 1), FERRY_ERR_ARGUMENT, "ferry_pin", "host");
    expect_error(ferry_pin(array, SIZE_MAX, 2), FERRY_ERR_ARGUMENT, "ferry_pin", "count");
    expect_error(ferry_pin(device_array(queue, 8), 8, 1), FERRY_ERR_OVERLAP, "device");
    expect_error(ferry_unpin(queue, array), FERRY_ERR_ARGUMENT, "ferry_unpin", "not pinned");
    expect_ok(ferry_pin(array + 8, 100, 1));
    expect_error(ferry_pin(array, 9, 1), FERRY_ERR_OVERLAP, "pinned");
    expect_error(ferry_copy(queue, array + 8, array + 200, 101), FERRY_ERR_BOUNDS, "dst");
    expect_error(ferry_free(queue, array + 8), FERRY_ERR_ARGUMENT, "ferry_free");
    expect_error(ferry_unregister(array + 8), FERRY_ERR_ARGUMENT, "ferry_unregister");
    expect_error(ferry_unpin(NULL, array + 8), FERRY_ERR_ARGUMENT, "queue");
    expect_error(ferry_unpin(queue, array + 9), FERRY_ERR_ARGUMENT, "not pinned");
    enqueue_failure(queue, FERRY_ERR_LIMIT);
    expect_error(ferry_unpin(queue, array + 8), FERRY_ERR_LIMIT, "ferry_unpin");
    expect_ok(ferry_pin(array + 8, 0, 1));
    expect_ok(ferry_unpin(queue, array + 8));
}

static void expect_properties(const char *base, ferry_memory_kind kind, const ferry_device *device,
                              bool is_allocation) {
    for (size_t offset = 0; offset < BYTES; offset += BYTES - 1) {
        ferry_pointer_properties found = query(base + offset);
        assert_int_equal(found.kind, kind);
        assert_ptr_equal(found.device, device);
        assert_ptr_equal(found.base, kind == FERRY_MEMORY_PAGEABLE ? NULL : base);
        assert_int_equal(found.bytes, kind == FERRY_MEMORY_PAGEABLE ? 0 : BYTES);
        assert_int_equal(found.is_allocation, is_allocation);
    }
}

DEVICE_TEST(a_query_says_what_a_pointer_is) {
    require_pinning();
    ferry_device *host = ferry_device_find("host");
    char *own = host_zeros(BYTES);
    expect_properties(own, FERRY_MEMORY_PAGEABLE, host, false);
    expect_ok(ferry_pin(own, BYTES, 1));
    expect_properties(own, FERRY_MEMORY_PINNED, host, false);
    expect_ok(ferry_unpin(queue, own));
    expect_ok(ferry_register(device, own, BYTES, 1));
    expect_properties(own, FERRY_MEMORY_DEVICE, device, false);
    expect_ok(ferry_unregister(own));
    expect_properties(place(queue, MEMORY_PINNED, own, BYTES), FERRY_MEMORY_PINNED, host, true);

    char *memory = expect_made(ferry_alloc(queue, BYTES, 1));
    expect_properties(memory, FERRY_MEMORY_DEVICE, device, true);
    expect_ok(ferry_free(queue, memory));
    expect_ok(ferry_queue_wait(queue));
    expect_properties(memory, FERRY_MEMORY_FREED, device, false);

    ferry_pointer_properties unused;
    expect_error(ferry_pointer_get_properties(NULL, &unused), FERRY_ERR_ARGUMENT, "pointer");
    expect_error(ferry_pointer_get_properties(own, NULL), FERRY_ERR_ARGUMENT, "properties");
}

DEVICE_TEST(the_slack_of_a_block_is_not_taken_for_host_memory) {
    char *memory = device_array(queue, 1000);
    expect_error(ferry_copy(queue, memory + 1010, "x", 1), FERRY_ERR_BOUNDS, "dst");
}
