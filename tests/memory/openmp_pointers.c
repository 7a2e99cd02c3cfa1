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

/* NVIDIA's driver leaves no gap between blocks of this size. */
TEST_ON(ON_GPU, such_memory_may_begin_where_an_allocation_of_ferrys_ends) {
    enum { LONG_BYTES = 64 << 20 };
    int number = ferry_device_omp_number(device);
    uint32_t *earlier = expect_made(omp_target_alloc(LONG_BYTES, number));
    void *between = expect_made(ferry_alloc(queue, LONG_BYTES, 1));
    uint32_t *later = expect_made(omp_target_alloc(LONG_BYTES, number));
    for (uint32_t value = 1; value < 3; value++) {
        expect_ok(ferry_fill(queue, earlier, &value, CELLS, sizeof value));
        expect_ok(ferry_copy(queue, later, earlier, BYTES));
        expect_cells(queue, later, CELLS, value);
        expect_ok(ferry_free(queue, value == 1 ? between : NULL));
    }
    omp_target_free(earlier, number);
    omp_target_free(later, number);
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
