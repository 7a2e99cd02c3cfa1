/* Histograms with the user's functions, their options, and the ways to enqueue them. */
#include "support/test.h"

typedef struct point {
    int16_t x, y, z;
} point;

static inline size_t cell_of(point p, int side) {
    return p.z < 0 ? SIZE_MAX : (size_t)((p.y % side) * side + p.x % side);
}

#define FERRY_NAME count_cells
#define FERRY_TYPE point
#define FERRY_CONTEXT int
#define FERRY_BIN cell_of
#include <ferry/algo/histogram.h>

static inline uint32_t visit(size_t i, uint8_t *visits) {
    visits[i]++;
    return (uint32_t)(i % 3);
}

#define FERRY_NAME count_residues
#define FERRY_TYPE uint32_t
#define FERRY_CONTEXT uint8_t *
#define FERRY_INDEX_FUNCTION visit
#include <ferry/algo/histogram.h>

enum { N = 70001 };

static void expect_residues(ferry_queue *queue, const uint64_t *counts, size_t n, size_t times) {
    expect_elements(queue, counts, uint64_t, times *((n + 2) / 3), times *((n + 1) / 3));
}

DEVICE_TEST(structs_go_to_the_bins_that_a_function_gives) {
    point *points = host_zeros(N * sizeof *points);
    for (size_t i = 0; i < N; i++) {
        points[i] = (point){(int16_t)(random_bits() % 999), (int16_t)(random_bits() % 999),
                            (int16_t)random_bits()};
    }
    const point *in = upload(queue, points, N * sizeof *points);
    lower_group_limit(device, 1);
    for (int side = 5; side <= 125; side *= 5) {
        size_t bins = (size_t)side * (size_t)side;
        uint64_t *expected = host_zeros(bins * sizeof *expected);
        for (size_t i = 1; i < N; i++) {
            if (points[i].z >= 0) {
                expected[cell_of(points[i], side)]++;
            }
        }
        uint64_t *counts = place(queue, MEMORY_PINNED, random_bytes(bins * 8), bins * 8);
        expect_ok(count_cells(queue, counts, in + 1, side, N - 1, bins));
        expect_contents(queue, counts, expected, bins * sizeof *counts);
    }
}

DEVICE_TEST(a_replayed_histogram_reads_its_count_and_may_accumulate) {
    uint8_t *visits = device_zeros(queue, N);
    uint8_t *expected = host_zeros(N);
    uint64_t *counts = device_zeros(queue, 2 * sizeof *counts);
    size_t *count = device_zeros(queue, sizeof *count);
    expect_ok(ferry_graph_begin(queue));
    for (int pass = 0; pass < 2; pass++) {
        ferry_histogram_options options = {.count = count, .accumulate = pass > 0};
        expect_ok(count_residues_ex(queue, counts, visits, N, 2, options));
    }
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    static const size_t limits[] = {4097, 0, N, 1};
    for (size_t k = 0; k < COUNT_OF(limits); k++) {
        size_t n = limits[k];
        expect_ok(ferry_fill(queue, count, &limits[k], 1, sizeof *count));
        expect_ok(ferry_graph_replay(queue, graph));
        expect_residues(queue, counts, n, 2);
        for (size_t i = 0; i < n; i++) {
            expected[i] += 2;
        }
    }
    ferry_graph_destroy(graph);
    expect_contents(queue, visits, expected, N);
}

DEVICE_TEST(eight_queues_count_at_once) {
    enum { QUEUES = 8 };
    ferry_queue *queues[QUEUES];
    uint8_t *visits = device_zeros(queue, (size_t)QUEUES * N);
    uint64_t *counts = device_zeros(queue, sizeof *counts * 2 * QUEUES);
    expect_ok(ferry_pointer_allow_sharing(visits));
    for (size_t i = 0; i < QUEUES; i++) {
        queues[i] = test_queue(device, 0);
    }
    for (size_t turn = 0; turn < (size_t)3 * QUEUES; turn++) {
        size_t i = turn % QUEUES;
        expect_ok(count_residues(queues[i], counts + 2 * i, visits + i * N, N - i, 2));
    }
    for (size_t i = 0; i < QUEUES; i++) {
        expect_residues(queues[i], counts + 2 * i, N - i, 1);
    }
}
