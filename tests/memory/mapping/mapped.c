/* Arrays that the program's own OpenMP code has mapped. */
#include "support/test.h"

#include <omp.h>

enum { CELLS = 1000, BYTES = CELLS * sizeof(uint32_t) };

DEVICE_TEST(ferry_and_the_programs_regions_share_a_mapping) {
    bool twin_is_apart = properties_of(device).kind != FERRY_DEVICE_HOST;
    uint32_t *host = host_zeros(BYTES);
    map_array(device, host, BYTES);
    uint32_t *twin = expect_made(ferry_mapped(queue, host, CELLS, sizeof *host));
    assert_int_equal(twin != host, twin_is_apart);
    assert_ptr_equal(ferry_mapped(queue, host + 10, CELLS - 10, sizeof *host), twin + 10);

    expect_ok(ferry_fill(queue, twin, &(uint32_t){1}, CELLS, sizeof *twin));
    expect_ok(enqueue_step(queue, twin, CELLS, 2));
    expect_ok(ferry_queue_wait(queue));
#pragma omp target teams distribute parallel for device(ferry_device_omp_number(device))           \
    map(tofrom : host[0 : CELLS])
    for (size_t i = 0; i < CELLS; i++) {
        host[i] = stepped(host[i], 3);
    }
    expect_cells(queue, twin, CELLS, 123);
    expect_cells(queue, host, CELLS, twin_is_apart ? 0 : 123);
    unmap_array(device, host, BYTES);
    expect_cells(queue, host, CELLS, 123);
}

OFFLOAD_TEST(a_kernel_refuses_the_host_address_of_a_mapped_array) {
    uint32_t *host = host_zeros(BYTES);
    map_array(device, host, BYTES);
    expect_error(enqueue_step(queue, host, CELLS, 1), FERRY_ERR_ARGUMENT, "step", "ferry_mapped");
    expect_error(enqueue_step(queue, host + 9, 1, 1), FERRY_ERR_ARGUMENT, "step", "ferry_mapped");
    expect_ok(ferry_queue_wait(queue));
    expect_cells(queue, host, CELLS, 0);
    unmap_array(device, host, BYTES);

    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, NULL, CELLS, sizeof *host));
    expect_error(enqueue_step(queue, ferry_buffer_host(buffer), CELLS, 1), FERRY_ERR_ARGUMENT,
                 "step", "mapped");
    expect_ok(ferry_buffer_destroy(queue, buffer));
}

OFFLOAD_TEST(mapped_needs_the_whole_array_mapped_on_this_device) {
    uint32_t *host = host_zeros(BYTES);
    expect_null(ferry_mapped(queue, host, CELLS, 4), FERRY_ERR_ARGUMENT, "ferry_mapped", "host");
    map_array(device, host, BYTES / 2);
    expect_null(ferry_mapped(queue, host, CELLS / 2 + 1, 4), FERRY_ERR_BOUNDS, "ferry_mapped");
    if (TEST_HAVE_CPU_DEVICES) {
        expect_null(
            ferry_mapped(test_queue(expect_made(ferry_device_find("cpu:1")), 0), host, 1, 4),
            FERRY_ERR_ARGUMENT, "ferry_mapped", "cpu:1");
    }
    expect_made(ferry_mapped(queue, host, CELLS / 2, 4));
    unmap_array(device, host, BYTES / 2);
    expect_null(ferry_mapped(queue, host, 1, 4), FERRY_ERR_ARGUMENT, "ferry_mapped", "host");
}

OFFLOAD_TEST(two_mappings_side_by_side_are_not_one) {
    uint32_t *host = host_zeros(BYTES);
    map_array(device, host, BYTES / 2);
    map_array(device, host + CELLS / 2, BYTES / 2);
    expect_null(ferry_mapped(queue, host, CELLS, 4), FERRY_ERR_BOUNDS, "ferry_mapped");
    expect_null(ferry_buffer_create(queue, host, CELLS, 4), FERRY_ERR_OVERLAP,
                "ferry_buffer_create");
    unmap_array(device, host, BYTES / 2);
    unmap_array(device, host + CELLS / 2, BYTES / 2);
}

/* OpenMP hands out the same device address again, for arrays of other sizes. */
OFFLOAD_TEST(a_new_mapping_does_not_inherit_the_bounds_of_an_old_one) {
    static const size_t counts[] = {600, 1000, 520, 900};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        size_t bytes = counts[i] * sizeof(uint32_t);
        uint32_t *host = host_zeros(bytes);
        map_array(device, host, bytes);
        uint32_t *twin = expect_made(ferry_mapped(queue, host, counts[i], sizeof *host));
        expect_ok(ferry_fill(queue, twin, &(uint32_t){5}, counts[i], sizeof *twin));
        expect_error(ferry_fill(queue, twin, &(uint32_t){6}, counts[i] + 1, sizeof *twin),
                     FERRY_ERR_BOUNDS, "ferry_fill", "dst");
        expect_ok(ferry_queue_wait(queue));
        unmap_array(device, host, bytes);
        expect_cells(queue, host, counts[i], 5);
    }
}

/* A CPU device takes its memory from malloc(), so host arrays get such addresses too. */
OFFLOAD_TEST(the_address_of_an_ended_mapping_may_serve_other_memory) {
    for (size_t bytes = 20000; bytes < 100000; bytes += 20000) {
        test_case("%zu bytes", bytes);
        void *host = host_zeros(bytes);
        map_array(device, host, bytes);
        expect_made(ferry_mapped(queue, host, bytes, 1));
        unmap_array(device, host, bytes);
        const void *values = random_bytes(2 * bytes);
        expect_contents(queue, upload(queue, values, 2 * bytes), values, 2 * bytes);
    }
}

DEVICE_TEST(mapped_refuses_bad_arguments) {
    const void *host = host_zeros(BYTES);
    expect_null(ferry_mapped(NULL, host, 1, 4), FERRY_ERR_ARGUMENT, "ferry_mapped", "queue");
    expect_null(ferry_mapped(queue, NULL, 1, 4), FERRY_ERR_ARGUMENT, "ferry_mapped", "host");
    expect_null(ferry_mapped(queue, host, SIZE_MAX, 4), FERRY_ERR_ARGUMENT, "ferry_mapped",
                "count");
}

OFFLOAD_TEST(an_adopted_array_stays_mapped_until_the_program_unmaps_it) {
    int number = ferry_device_omp_number(device);
    uint32_t *host = host_zeros(BYTES);
    map_array(device, host, BYTES);
    uint32_t *twin = omp_get_mapped_ptr(host, number);
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, host + 100, 200, sizeof *host));
    assert_ptr_equal(ferry_buffer_device(buffer), twin + 100);
    expect_ok(enqueue_step(queue, ferry_mapped(queue, host, CELLS, sizeof *host), CELLS, 6));
    expect_ok(ferry_buffer_to_host(queue, buffer));
    expect_ok(ferry_buffer_destroy(queue, buffer));
    expect_cells(queue, host, 100, 0);
    expect_cells(queue, host + 100, 200, 6);
    expect_cells(queue, host + 300, CELLS - 300, 0);

    assert_true(omp_target_is_present(host, number));
    unmap_array(device, host, BYTES);
    assert_false(omp_target_is_present(host, number));
    expect_cells(queue, host, CELLS, 6);
}

OFFLOAD_TEST(a_buffer_notices_that_its_adopted_mapping_has_ended) {
    uint32_t *host = host_zeros(BYTES);
    map_array(device, host, BYTES);
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, host, CELLS, sizeof *host));
    unmap_array(device, host, BYTES);
    expect_error(ferry_buffer_to_device(queue, buffer), FERRY_ERR_ARGUMENT,
                 "ferry_buffer_to_device");
    expect_error(ferry_buffer_to_host(queue, buffer), FERRY_ERR_ARGUMENT, "ferry_buffer_to_host");
    expect_ok(ferry_buffer_destroy(queue, buffer));
}

OFFLOAD_TEST(a_buffer_may_not_overlap_the_programs_mapping_in_part) {
    static const size_t overlapping[][2] = {{0, 301}, {309, 100}, {0, CELLS}};
    uint32_t *host = host_zeros(BYTES);
    map_array(device, host + 300, 10 * sizeof *host);
    for (size_t i = 0; i < COUNT_OF(overlapping); i++) {
        test_case("%zu cells from cell %zu", overlapping[i][1], overlapping[i][0]);
        expect_null(ferry_buffer_create(queue, host + overlapping[i][0], overlapping[i][1], 4),
                    FERRY_ERR_OVERLAP, "ferry_buffer_create", "host");
    }
    assert_false(omp_target_is_present(host, ferry_device_omp_number(device)));
    unmap_array(device, host + 300, 10 * sizeof *host);
}
