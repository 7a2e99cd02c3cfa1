/* A kernel may start before the one before it has ended, and no result may show that. */
#include "gpu/support/gpu.h"
#include "graphs/recording.h"

#include <ferry/ferry.h>

enum { ROUNDS = 300 };

/* Each reads what the far end of the last kernel wrote, and overwrites what that kernel read. */
static inline void mirror(ferry_item it, uint32_t *to, const uint32_t *from, size_t n) {
    size_t i = ferry_global_id(it, 0);
    to[i] = from[n - 1 - i] + 1;
}
FERRY_KERNEL(mirror, uint32_t *, const uint32_t *, size_t);

static inline void mirror_cached(ferry_item it, uint32_t *to, const uint32_t *from, size_t n) {
    size_t i = ferry_global_id(it, 0);
    to[i] = ferry_load_cached(&from[n - 1 - i]) + 1;
}
FERRY_KERNEL(mirror_cached, uint32_t *, const uint32_t *, size_t);

static inline void clear_if(ferry_item it, uint32_t *cells, bool clears) {
    if (clears) {
        cells[ferry_global_id(it, 0)] = 0;
    }
}
FERRY_KERNEL(clear_if, uint32_t *, bool);

static void mirror_in_a_loop(ferry_queue *queue, uint32_t *restrict to,
                             const uint32_t *restrict from, size_t n) {
    char *order = expect_made(ferry_queue_token(queue));             // NOLINT(*.DeadStores)
    int number = ferry_device_omp_number(ferry_queue_device(queue)); // NOLINT(*.DeadStores)
#pragma omp target teams distribute parallel for nowait depend(inout : *order) device(number)      \
    is_device_ptr(to, from)
    for (size_t i = 0; i < n; i++) {
        to[i] = from[n - 1 - i] + 1;
    }
}

/* Adds 4 to each cell in each round. */
static void enqueue_rounds(ferry_queue *queue, uint32_t *cells, uint32_t *other, size_t n) {
    for (int round = 0; round < ROUNDS; round++) {
        expect_ok(mirror_launch(queue, ferry_range_1d(n), other, cells, n));
        expect_ok(clear_if_launch(queue, ferry_range_1d(1), other, false));
        expect_ok(mirror_launch(queue, ferry_range_1d(n), cells, other, n));
        mirror_in_a_loop(queue, other, cells, n);
        expect_ok(mirror_cached_launch(queue, ferry_range_1d(n), cells, other, n));
    }
}

STREAM_TEST(each_kernel_sees_all_of_the_one_before) {
    const size_t lengths[] = {33, 65536, 3000001};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        size_t n = lengths[i];
        test_case("%zu cells", n);
        uint32_t *cells = device_zeros(queue, n * sizeof *cells);
        uint32_t *other = device_zeros(queue, n * sizeof *other);
        enqueue_rounds(queue, cells, other, n);
        expect_cells(queue, cells, n, 4 * ROUNDS);

        expect_ok(ferry_graph_begin(queue));
        enqueue_rounds(queue, cells, other, n);
        ferry_graph *graph = end_graph(queue);
        expect_ok(ferry_graph_replay(queue, graph));
        expect_ok(ferry_graph_replay(queue, graph));
        expect_cells(queue, cells, n, 3 * 4 * ROUNDS);
        expect_no_fallback(queue);
    }
}

/* The first of each pair has too many groups to start early, or to wait. */
STREAM_TEST(a_large_launch_keeps_its_place_between_small_ones) {
    const size_t small = 65536, large = (size_t)1 << 26;
    uint32_t *cells = device_zeros(queue, large * sizeof *cells);
    uint32_t *other = device_zeros(queue, large * sizeof *other);
    for (int recorded = 0; recorded < 2; recorded++) {
        expect_ok(recorded ? ferry_graph_begin(queue) : FERRY_OK);
        for (int round = 0; round < ROUNDS; round++) {
            expect_ok(mirror_launch(queue, ferry_range_1d(large), other, cells, large));
            expect_ok(
                mirror_launch(queue, ferry_range_1d(small), cells + (large - small), other, small));
        }
        expect_ok(recorded ? ferry_graph_replay(queue, end_graph(queue)) : FERRY_OK);
    }
    expect_cells(queue, cells + (large - small), small, 2 * 2 * ROUNDS);
}

static inline void add_arrays(ferry_item it, uint32_t *sums, const uint32_t *a, const uint8_t *b) {
    size_t i = ferry_global_id(it, 0);
    sums[i] = a[i] + b[i] + 1;
}
FERRY_KERNEL(add_arrays, uint32_t *, const uint32_t *, const uint8_t *);

ENGINE_TEST(a_kernel_that_is_long_enough_to_prefetch_gives_the_same_result) {
    const size_t n = 9000001;
    uint32_t *cells = device_zeros(queue, n * sizeof *cells);
    uint8_t *bytes = place(queue, MEMORY_PINNED, memset(host_zeros(n), 2, n), n);
    for (int round = 0; round < 2; round++) {
        expect_ok(add_arrays_launch(queue, ferry_range_1d(n), cells, cells, bytes));
    }
    expect_cells(queue, cells, n, 6);
}
