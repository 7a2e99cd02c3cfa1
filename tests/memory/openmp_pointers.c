/* Device pointers that come from OpenMP, and that nobody has registered. */
#include "support/test.h"

#include <omp.h>

#if TEST_HAVE_OFFLOAD
enum { CELLS = 1 << 18, BYTES = CELLS * sizeof(uint32_t) };

static void check_every_call_takes(ferry_device *device, ferry_queue *queue, uint32_t *cells) {
    ferry_pointer_properties properties;
    expect_ok(ferry_pointer_get_properties(cells + 5, &properties));
    assert_true(properties.kind == FERRY_MEMORY_DEVICE && properties.device == device);

    uint32_t sum = 0;
    expect_ok(ferry_copy(queue, cells, host_zeros(BYTES), BYTES));
    expect_ok(ferry_fill(queue, cells + 1, &(uint32_t){1}, CELLS - 1, sizeof *cells));
    expect_ok(ferry_copy_matrix(queue, cells, 2, cells + CELLS / 2, 2, 1, 100, sizeof *cells, 0));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_ok(ferry_reduce(queue, &sum, cells, CELLS, FERRY_SUM));
    expect_cells(queue, cells, CELLS, 12);
    assert_int_equal(sum, 12 * CELLS);
    expect_error(ferry_fill(queue, cells, &sum, (size_t)16 * CELLS, sizeof *cells),
                 FERRY_ERR_BOUNDS, "dst");
}

OFFLOAD_TEST(every_call_takes_memory_from_omp_target_alloc) {
    int number = ferry_device_omp_number(device);
    uint32_t *cells = expect_made(omp_target_alloc(BYTES, number));
    check_every_call_takes(device, queue, cells);
    omp_target_free(cells, number);
}

OFFLOAD_TEST(every_call_takes_the_twin_of_a_mapped_array) {
    int number = ferry_device_omp_number(device);
    uint32_t *host = host_zeros(BYTES);
    map_array(device, host, BYTES);
#pragma omp target data use_device_ptr(host) device(number)
    check_every_call_takes(device, queue, host);
    unmap_array(device, host, BYTES);
    assert_int_equal(host[CELLS - 1], 12);

    uint32_t *other = host_zeros(BYTES);
    map_array(device, other, BYTES);
    check_every_call_takes(device, queue, (uint32_t *)omp_get_mapped_ptr(other + 9, number) - 9);
    unmap_array(device, other, BYTES);
}
#else
TEST(there_is_no_openmp_device) {
    skip();
}
#endif
