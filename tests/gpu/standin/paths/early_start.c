/* Which kernels may start before the one before them has ended. */
#include "watch.h"

#include <cuda.h>
#include <ferry/ferry.h>

static inline void read_cached(ferry_item it, uint32_t *to, const uint32_t *from) {
    to[ferry_global_id(it, 0)] = ferry_load_cached(from);
}
FERRY_KERNEL(read_cached, uint32_t *, const uint32_t *);

/* The stand-in has the newest architecture of the build. */
static size_t if_able(size_t count) {
    const int architectures[] = {TEST_ARCHITECTURES};
    return architectures[COUNT_OF(architectures) - 1] >= 90 ? count : 0;
}

STREAM_TEST(a_kernel_starts_early_unless_it_has_read_only_loads) {
    uint32_t *cells = warm_cells(queue);
    watch_driver();
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_calls(STANDIN_EARLY_START, if_able(2));
    expect_cells(queue, cells, CELLS, 12);

    watch_driver();
    expect_ok(read_cached_launch(queue, ferry_range_1d(1), cells, cells + 1));
    expect_ok(ferry_queue_wait(queue));
    expect_calls("cuLaunchKernel", 1);
    expect_calls(STANDIN_EARLY_START, 0);
}

static inline void clear_first(ferry_item it, uint32_t *cells) {
    if (ferry_global_id(it, 0) == 0) {
        cells[0] = 0;
    }
}
FERRY_KERNEL(clear_first, uint32_t *);

/* Such a kernel does not wait. */
STREAM_TEST(a_launch_of_many_groups_does_not_start_early) {
    uint32_t *cells = warm_cells(queue);
    expect_ok(clear_first_launch(queue, ferry_range_1d(1), cells));
    expect_ok(ferry_queue_wait(queue));
    watch_driver();
    expect_ok(clear_first_launch(queue, ferry_range_1d((size_t)1 << 20), cells));
    expect_ok(clear_first_launch(queue, ferry_range_1d((size_t)1 << 27), cells));
    expect_ok(ferry_queue_wait(queue));
    expect_calls("cuLaunchKernel", 2);
    expect_calls(STANDIN_EARLY_START, if_able(1));
}

STREAM_TEST(in_a_graph_a_kernel_starts_early_only_after_another_kernel) {
    uint32_t *cells = warm_cells(queue);
    uint32_t *pinned = pinned_zeros(queue, BYTES);
    watch_driver();
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_ok(ferry_copy(queue, pinned, cells, BYTES));
    expect_ok(enqueue_step(queue, cells, CELLS, 3));
    expect_ok(enqueue_step(queue, cells, CELLS, 4));
    expect_ok(ferry_graph_replay(queue, end_graph(queue)));
    expect_ok(ferry_queue_wait(queue));
    expect_calls("cuGraphLaunch", 1);
    expect_calls(STANDIN_EARLY_START, if_able(CUDA_VERSION >= 12030 ? 2 : 0));
    expect_cells(queue, cells, CELLS, 1234);
    assert_int_equal(pinned[0], 12);
}
