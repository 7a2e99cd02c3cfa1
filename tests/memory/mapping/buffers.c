/* Buffers that Ferry maps. */
#include "support/test.h"

#include <omp.h>

enum { CELLS = 1000, BYTES = CELLS * sizeof(uint32_t) };

typedef struct point {
    int x, y, z;
} point;

/* Sends host-made contents to every device at once, then reads each twin and each buffer back. */
static void expect_contents_reach_every_device(const void *contents, size_t count,
                                               size_t elem_size) {
    size_t devices = ferry_device_count();
    size_t bytes = count * elem_size;
    ferry_buffer **buffers = (ferry_buffer **)host_zeros(devices * sizeof *buffers);
    for (size_t i = 0; i < devices; i++) {
        ferry_queue *queue = ferry_device_queue(ferry_device_get(i));
        buffers[i] = expect_made(ferry_buffer_create(queue, NULL, count, elem_size));
        gate *held = close_gate(queue);
        expect_ok(ferry_buffer_to_device(queue, buffers[i]));
        memcpy(ferry_buffer_host(buffers[i]), contents, bytes);
        open_gate(held);
    }
    for (size_t i = 0; i < devices; i++) {
        ferry_queue *queue = ferry_device_queue(ferry_device_get(i));
        assert_int_equal(ferry_buffer_count(buffers[i]), count);
        expect_contents(queue, ferry_buffer_device(buffers[i]), contents, bytes);
        expect_ok(ferry_buffer_destroy(queue, buffers[i]));
    }
}

TEST(a_struct_an_array_and_a_run_time_length_reach_every_device) {
    const point one = {3, 14, 159};
    expect_contents_reach_every_device(&one, 1, sizeof one);
    const int fixed[10] = {0, 1, 4, 9, 16, 25, 36, 49, 64, 81};
    expect_contents_reach_every_device(fixed, COUNT_OF(fixed), sizeof fixed[0]);
    size_t length = 1000 + random_bits() % 1000;
    expect_contents_reach_every_device(random_bytes(length * sizeof(int)), length, sizeof(int));
}

/* The program's own loop, written as if Ferry were not there. */
static ferry_status step_mapped_array(void *argument) {
    uint32_t *cells = argument;
#pragma omp target teams distribute parallel for map(tofrom : cells[0 : CELLS])
    for (size_t i = 0; i < CELLS; i++) {
        cells[i] = stepped(cells[i], 3);
    }
    return FERRY_OK;
}

DEVICE_TEST(the_programs_own_region_uses_the_twin_and_copies_nothing) {
    bool twin_is_apart = properties_of(device).kind != FERRY_DEVICE_HOST;
    uint32_t *arrays[] = {NULL, host_zeros(BYTES),
                          place(queue, MEMORY_PINNED, host_zeros(BYTES), BYTES)};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        test_case("array %zu", i);
        ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, arrays[i], CELLS, 4));
        uint32_t *host = ferry_buffer_host(buffer);
        uint32_t *twin = ferry_buffer_device(buffer);
        assert_true(!arrays[i] || host == arrays[i]);
        assert_int_equal(twin != host, twin_is_apart);
        assert_ptr_equal(ferry_mapped(queue, host + 5, CELLS - 5, sizeof *host), twin + 5);

        expect_ok(ferry_fill(queue, host, &(uint32_t){1}, CELLS, sizeof *host));
        expect_ok(ferry_buffer_to_device(queue, buffer));
        expect_ok(enqueue_step(queue, twin, CELLS, 2));
        expect_ok(ferry_enqueue(queue, step_mapped_array, host, 0));
        expect_ok(enqueue_step(queue, twin, CELLS, 4));
        expect_cells(queue, host, CELLS, twin_is_apart ? 1 : 1234);
        expect_ok(ferry_buffer_to_host(queue, buffer));
        expect_cells(queue, host, CELLS, 1234);
        expect_ok(ferry_buffer_destroy(queue, buffer));
        expect_ok(ferry_queue_wait(queue));
    }
}

OFFLOAD_TEST(target_update_moves_a_buffers_data) {
    uint32_t *host = host_zeros(BYTES);
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, host, CELLS, sizeof *host));
#pragma omp target update device(ferry_device_omp_number(device)) to(host[0 : CELLS])
    expect_ok(enqueue_step(queue, ferry_buffer_device(buffer), CELLS, 8));
    expect_cells(queue, host, CELLS, 0);
#pragma omp target update device(ferry_device_omp_number(device)) from(host[0 : CELLS])
    expect_cells(queue, host, CELLS, 8);
    expect_ok(ferry_buffer_destroy(queue, buffer));
}

OFFLOAD_TEST(earlier_work_outlasts_a_buffers_mapping_and_nothing_is_copied) {
    int number = ferry_device_omp_number(device);
    uint32_t *host = host_zeros(BYTES);
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, host, CELLS, sizeof *host));
    uint32_t *twin = ferry_buffer_device(buffer);
    gate *held = close_gate(queue);
    expect_ok(ferry_fill(queue, twin, &(uint32_t){2}, CELLS, sizeof *twin));
    expect_ok(ferry_enqueue(queue, step_mapped_array, host, 0));
    expect_ok(ferry_buffer_to_host(queue, buffer));
    expect_ok(enqueue_step(queue, twin, CELLS, 4));
    expect_ok(ferry_buffer_destroy(queue, buffer));
    assert_false(omp_target_is_present(host, number));
    open_gate(held);
    expect_cells(queue, host, CELLS, 23);
    assert_false(omp_target_is_present(host, number));
}

OFFLOAD_TEST(a_failed_queue_still_ends_a_buffer) {
    uint32_t *host = host_zeros(BYTES);
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, host, CELLS, sizeof *host));
    enqueue_failure(queue, FERRY_ERR_DEVICE);
    expect_ok(ferry_buffer_destroy(queue, buffer));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_DEVICE, "ferry_queue_wait");
    assert_false(omp_target_is_present(host, ferry_device_omp_number(device)));
}

DEVICE_TEST(a_new_buffer_survives_the_pending_end_of_an_old_one) {
    uint32_t *host = host_zeros(BYTES);
    ferry_buffer *old = expect_made(ferry_buffer_create(queue, host, CELLS, sizeof *host));
    gate *held = close_gate(queue);
    expect_ok(ferry_buffer_destroy(queue, old));
    ferry_buffer *fresh = expect_made(ferry_buffer_create(queue, host, CELLS, sizeof *host));
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));

    expect_ok(ferry_buffer_to_device(queue, fresh));
    expect_ok(enqueue_step(queue, ferry_buffer_device(fresh), CELLS, 2));
    expect_ok(ferry_enqueue(queue, step_mapped_array, host, 0));
    expect_ok(ferry_buffer_to_host(queue, fresh));
    expect_ok(ferry_buffer_destroy(queue, fresh));
    expect_cells(queue, host, CELLS, 23);
}

OFFLOAD_TEST(buffers_may_touch_but_not_overlap_in_part) {
    uint32_t *host = host_zeros(BYTES);
    ferry_buffer *middle = expect_made(ferry_buffer_create(queue, host + 100, 100, 4));
    expect_null(ferry_buffer_create(queue, host, 101, 4), FERRY_ERR_OVERLAP, "ferry_buffer_create",
                "host");
    expect_null(ferry_buffer_create(queue, host + 199, 2, 4), FERRY_ERR_OVERLAP, "host");
    expect_null(ferry_buffer_create(queue, host, CELLS, 4), FERRY_ERR_OVERLAP, "host");
    expect_ok(ferry_buffer_destroy(queue, expect_made(ferry_buffer_create(queue, host, 100, 4))));
    expect_ok(
        ferry_buffer_destroy(queue, expect_made(ferry_buffer_create(queue, host + 200, 9, 4))));
    expect_ok(ferry_buffer_destroy(queue, middle));
}

DEVICE_TEST(an_empty_buffer_works) {
    void *arrays[] = {NULL, host_zeros(1)};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, arrays[i], 0, 8));
        assert_int_equal(ferry_buffer_count(buffer), 0);
        expect_ok(ferry_buffer_to_device(queue, buffer));
        expect_ok(ferry_buffer_to_host(queue, buffer));
        expect_ok(ferry_buffer_destroy(queue, buffer));
    }
}

OFFLOAD_TEST(device_memory_cannot_be_a_host_array) {
    expect_null(ferry_buffer_create(queue, device_array(queue, BYTES), CELLS, 4),
                FERRY_ERR_ARGUMENT, "ferry_buffer_create", "host");
}

DEVICE_TEST(buffer_calls_refuse_bad_arguments) {
    const char *create = "ferry_buffer_create";
    expect_null(ferry_buffer_create(NULL, NULL, 1, 1), FERRY_ERR_ARGUMENT, create, "queue");
    expect_null(ferry_buffer_create(queue, NULL, SIZE_MAX, 2), FERRY_ERR_ARGUMENT, create, "count");
    expect_null(ferry_buffer_create(queue, NULL, (size_t)1 << 50, 1), FERRY_ERR_NO_MEMORY, create);
    assert_null(ferry_buffer_host(NULL));
    assert_null(ferry_buffer_device(NULL));
    assert_int_equal(ferry_buffer_count(NULL), 0);

    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, NULL, CELLS, 4));
    expect_error(ferry_buffer_to_device(queue, NULL), FERRY_ERR_ARGUMENT, "ferry_buffer_to_device",
                 "NULL");
    expect_error(ferry_buffer_to_host(NULL, buffer), FERRY_ERR_ARGUMENT, "ferry_buffer_to_host",
                 "queue");
    expect_error(ferry_buffer_destroy(NULL, buffer), FERRY_ERR_ARGUMENT, "ferry_buffer_destroy",
                 "queue");
    expect_error(ferry_free(queue, ferry_buffer_device(buffer)), FERRY_ERR_ARGUMENT, "ferry_free");
    expect_error(ferry_copy(queue, ferry_buffer_device(buffer), host_zeros(BYTES + 1), BYTES + 1),
                 FERRY_ERR_BOUNDS, "ferry_copy", "dst");
    expect_ok(ferry_buffer_destroy(queue, NULL));
    expect_ok(ferry_buffer_destroy(queue, buffer));
}
