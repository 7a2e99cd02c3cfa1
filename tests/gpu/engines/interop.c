/* Ferry beside a program's own calls of the driver. */
#include "gpu/support/gpu.h"

#include <cuda.h>

enum { PAGE = 4096, MIB = 1 << 20 };

static void enter_context(ferry_device *device) {
    CUcontext context = NULL;
    assert_int_equal(DRIVER(cuDevicePrimaryCtxRetain)(&context, ferry_device_omp_number(device)),
                     0);
    assert_int_equal(DRIVER(cuCtxSetCurrent)(context), 0);
}

ENGINE_TEST(copies_and_fills_take_the_drivers_memory) {
    enter_context(device);
    CUdeviceptr address = 0;
    uint32_t *pinned = NULL;
    assert_int_equal(DRIVER(cuMemAlloc)(&address, MIB), 0);
    assert_int_equal(DRIVER(cuMemHostAlloc)((void **)&pinned, MIB, CU_MEMHOSTALLOC_PORTABLE), 0);
    uint32_t *cells = (uint32_t *)address;
    const size_t count = MIB / sizeof *cells;
    expect_ok(ferry_fill(queue, cells, &(uint32_t){1}, count, sizeof *cells));
    expect_ok(enqueue_step(queue, cells, count, 2));
    expect_ok(ferry_copy(queue, pinned, cells, MIB));
    expect_cells(queue, cells, count, 12);
    assert_int_equal(pinned[count - 1], 12);

    ferry_pointer_properties properties;
    expect_ok(ferry_pointer_get_properties(pinned, &properties));
    assert_int_equal(properties.kind, FERRY_MEMORY_PINNED);
    expect_error(ferry_copy(queue, pinned, cells + 1, MIB), FERRY_ERR_BOUNDS, "src");
    expect_error(enqueue_step(test_queue(ferry_device_find("host"), 0), cells, 1, 1),
                 FERRY_ERR_ARGUMENT, "gpu:0");
    assert_int_equal(DRIVER(cuMemFree)(address), 0);
    assert_int_equal(DRIVER(cuMemFreeHost)(pinned), 0);
}

GPU_TEST(an_array_that_is_pinned_only_at_its_ends_is_refused) {
    const unsigned flags = CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP;
    enter_context(device);
    char *array = expect_made(aligned_alloc(PAGE, MIB));
    after_test(free, array);
    assert_int_equal(DRIVER(cuMemHostRegister)(array, PAGE, flags), 0);
    assert_int_equal(DRIVER(cuMemHostRegister)(array + MIB - PAGE, PAGE, flags), 0);
    expect_error(ferry_pin(array, MIB, 1), FERRY_ERR_ARGUMENT, "no part is pinned");
    assert_int_equal(DRIVER(cuMemHostUnregister)(array), 0);
    assert_int_equal(DRIVER(cuMemHostUnregister)(array + MIB - PAGE), 0);

    assert_int_equal(DRIVER(cuMemHostRegister)(array, MIB, flags), 0);
    expect_ok(ferry_pin(array + 8, MIB - 8, 1));
    expect_ok(ferry_unpin(queue, array + 8));
    assert_int_equal(DRIVER(cuMemHostUnregister)(array), 0);
}

static atomic_bool stop;

/* Returns how many of its waits have failed. */
static void *wait_for_the_context(void *context) {
    uintptr_t failures = DRIVER(cuCtxSetCurrent)(context) != 0;
    __typeof__(cuCtxSynchronize) *wait = DRIVER(cuCtxSynchronize);
    while (!stop) {
        failures += wait() != 0;
    }
    return (void *)failures;
}

STREAM_TEST(a_graph_can_be_made_while_another_thread_waits_for_the_context) {
    CUcontext context = NULL;
    enter_context(device);
    assert_int_equal(DRIVER(cuCtxGetCurrent)(&context), 0);
    uint32_t *cells = device_zeros(queue, BYTES);
    stop = false;
    pthread_t thread = start_thread(wait_for_the_context, context);
    bool works = true;
    for (int round = 0; round < 20; round++) {
        works &= ferry_graph_begin(queue) == FERRY_OK;
        for (uint32_t value = 0; value < 100; value++) {
            works &= ferry_fill(queue, cells, &value, CELLS, sizeof value) == FERRY_OK;
        }
        ferry_graph *graph = ferry_graph_end(queue);
        works &= ferry_graph_replay(queue, graph) == FERRY_OK;
        ferry_graph_destroy(graph);
    }
    stop = true;
    assert_null(join_thread(thread));
    assert_true(works);
    expect_cells(queue, cells, CELLS, 99);
    expect_no_fallback(queue);
}
