/* Device memory that came from elsewhere. */
#include "support/test.h"

#include <omp.h>

enum { CELLS = 1000, BYTES = CELLS * sizeof(uint32_t) };

typedef struct foreign_memory {
    uint32_t *cells;
    int omp_device;
} foreign_memory;

#if TEST_HAVE_OFFLOAD
static void free_foreign(void *argument) {
    const foreign_memory *memory = argument;
    omp_target_free(memory->cells, memory->omp_device);
}
#endif

static uint32_t *foreign_cells(const ferry_device *device) {
    foreign_memory *memory = host_zeros(sizeof *memory);
    memory->omp_device = ferry_device_omp_number(device);
#if TEST_HAVE_OFFLOAD
    memory->cells = expect_made(omp_target_alloc(BYTES, memory->omp_device));
    after_test(free_foreign, memory);
#else
    memory->cells = host_zeros(BYTES);
#endif
    return memory->cells;
}

DEVICE_TEST(registered_memory_works_as_device_memory) {
    uint32_t *cells = foreign_cells(device);
    expect_ok(ferry_register(device, cells, CELLS, sizeof *cells));
    expect_ok(ferry_copy(queue, cells, host_zeros(BYTES), BYTES));
    expect_ok(ferry_fill(queue, cells + 10, &(uint32_t){1}, CELLS - 10, sizeof *cells));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_cells(queue, cells, 10, 2);
    expect_cells(queue, cells + 10, CELLS - 10, 12);
    expect_ok(ferry_unregister(cells));
}

DEVICE_TEST(registered_memory_has_bounds_and_stays_the_callers) {
    uint32_t *cells = foreign_cells(device);
    expect_ok(ferry_register(device, cells, CELLS / 2, sizeof *cells));
    expect_error(ferry_copy(queue, cells + 1, host_zeros(BYTES), BYTES / 2), FERRY_ERR_BOUNDS,
                 "ferry_copy", "dst");
    expect_error(ferry_free(queue, cells), FERRY_ERR_ARGUMENT, "ferry_free", "pointer");
    expect_ok(ferry_unregister(cells));
}

DEVICE_TEST(unregistering_does_not_affect_enqueued_work) {
    uint32_t *cells = foreign_cells(device);
    uint32_t *host = host_zeros(BYTES);
    expect_ok(ferry_register(device, cells, CELLS, sizeof *cells));
    gate *held = close_gate(queue);
    expect_ok(ferry_fill(queue, cells, &(uint32_t){9}, CELLS, sizeof *cells));
    expect_ok(ferry_copy(queue, host, cells, BYTES));
    expect_ok(ferry_unregister(cells));
    open_gate(held);
    expect_cells(queue, host, CELLS, 9);
}

DEVICE_TEST(registrations_may_touch_but_not_overlap) {
    uint32_t *cells = foreign_cells(device);
    const size_t size = sizeof *cells;
    expect_ok(ferry_register(device, cells + 100, 100, size));
    static const size_t overlapping[][2] = {{100, 100}, {0, 101}, {199, 5}, {150, 1}, {0, CELLS}};
    for (size_t i = 0; i < COUNT_OF(overlapping); i++) {
        test_case("%zu cells from cell %zu", overlapping[i][1], overlapping[i][0]);
        expect_error(ferry_register(device, cells + overlapping[i][0], overlapping[i][1], size),
                     FERRY_ERR_OVERLAP, "ferry_register", "pointer");
    }
    expect_error(ferry_register(device, device_array(queue, BYTES), 1, size), FERRY_ERR_OVERLAP,
                 "ferry_register", "pointer");
    expect_ok(ferry_register(device, cells, 100, size));
    expect_ok(ferry_register(device, cells + 200, 100, size));
    for (size_t first = 0; first < 300; first += 100) {
        expect_ok(ferry_unregister(cells + first));
    }
    expect_ok(ferry_register(device, cells, CELLS, size));
    expect_ok(ferry_unregister(cells));
}

DEVICE_TEST(registration_refuses_bad_arguments) {
    uint32_t *cells = foreign_cells(device);
    expect_error(ferry_register(NULL, cells, 1, 4), FERRY_ERR_ARGUMENT, "ferry_register", "device");
    expect_error(ferry_register(device, NULL, 1, 4), FERRY_ERR_ARGUMENT, "ferry_register",
                 "pointer");
    expect_error(ferry_register(device, cells, SIZE_MAX, 4), FERRY_ERR_ARGUMENT, "ferry_register",
                 "count");
    expect_error(ferry_unregister(cells), FERRY_ERR_ARGUMENT, "ferry_unregister", "pointer");
    expect_error(ferry_unregister(device_array(queue, BYTES)), FERRY_ERR_ARGUMENT,
                 "ferry_unregister", "pointer");
    expect_ok(ferry_register(device, cells, CELLS, 4));
    expect_error(ferry_unregister(cells + 1), FERRY_ERR_ARGUMENT, "ferry_unregister", "pointer");
    expect_ok(ferry_unregister(cells));
    expect_error(ferry_unregister(cells), FERRY_ERR_ARGUMENT, "ferry_unregister", "pointer");
}
