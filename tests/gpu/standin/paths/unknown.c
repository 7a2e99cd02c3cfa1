/* Kernels that Ferry cannot launch itself go through libomptarget, in order. */
#include "watch.h"

#include <omp.h>

static inline void step(ferry_item it, uint32_t *cells, uint32_t digit) {
    cells[ferry_global_id(it, 0)] = stepped(cells[ferry_global_id(it, 0)], digit);
}
FERRY_KERNEL(step, uint32_t *, uint32_t);

/* Launches a copy of the kernel that Ferry has not seen before, between two that it has. */
static void check_falls_back(ferry_device *device, ferry_detail_kernel kernel, const char *refused,
                             const char *reason) {
    ferry_queue *queue = test_queue(device, FERRY_QUEUE_STREAM_ENGINE);
    uint32_t *cells = warm_cells(queue);
    const ferry_range range = ferry_range_1d(CELLS);
    const ferry_detail_step_args args = {ferry_detail_no_grid(), cells, 2};
    enqueue_delay(queue);
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    gate *held = close_gate(queue);
    watch_driver();
    refuse_calls(refused);
    expect_ok(ferry_detail_launch("unseen_launch", queue, &kernel, &range, &args));
    stop_refusing(NULL);
    expect_ok(enqueue_step(queue, cells, CELLS, 3));
    open_gate(held);
    expect_cells(queue, cells, CELLS, 123);
    expect_fallback(queue, "unseen_launch", reason);
    expect_calls(STANDIN_RUNTIME_LAUNCH, 1);
}

GPU_TEST(a_kernel_that_the_driver_does_not_find) {
    check_falls_back(device, *ferry_detail_step_kernel(), "cuModuleGetFunction", "did not load");
}

enum { WORDS = 32, PLAIN_VALUE = 0x120 };

/* The start of the block that a region passes to libomptarget. */
typedef struct argument_block {
    uint32_t version, count;
    const uint64_t *bases, *values;
    const int64_t *sizes, *types;
} argument_block;

int launch_region(void *location, int64_t device, int32_t teams, int32_t threads,
                  const void *region, argument_block *arguments) __asm__("__tgt_target_kernel");

static uint32_t claimed_version;

/* Ferry looks at a region by running it for the host. */
static void region_of_another_compiler(const ferry_detail_gpu_launch *launch) {
    if (launch->device != omp_get_initial_device()) {
        ferry_detail_step_gpu_region(launch);
        return;
    }
    int64_t types[WORDS];
    for (size_t i = 0; i < WORDS; i++) {
        types[i] = PLAIN_VALUE;
    }
    argument_block block = {claimed_version, WORDS, launch->words, launch->words, NULL, types};
    launch_region(NULL, launch->device, 1, 1, &claimed_version, &block);
}

/* With today's version the same block is understood, and only its image is missed. */
GPU_TEST(an_argument_block_of_an_unknown_version) {
    ferry_detail_kernel kernel = *ferry_detail_step_kernel();
    kernel.gpu_region = region_of_another_compiler;
    claimed_version = 99;
    check_falls_back(device, kernel, NULL, "interface that Ferry does not know");
    claimed_version = __clang_major__ >= 23 ? 5 : 3;
    check_falls_back(device, kernel, NULL, "--wrap");
}
