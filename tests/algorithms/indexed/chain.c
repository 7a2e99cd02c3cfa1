/* The calls one after another: with counts on the device, in a graph and on many queues. */
#include "graphs/recording.h"

#include <ferry/adjacent.h>
#include <ferry/gather.h>
#include <ferry/iota.h>
#include <ferry/search.h>

enum { N = 20011, BYTES = N * sizeof(size_t), UNTOUCHED = 7 };

typedef struct chain {
    size_t *count, *evens, *backwards, *halves, *gathered, *scattered;
} chain;

static chain make_chain(ferry_queue *queue) {
    return (chain){device_zeros(queue, sizeof(size_t)), device_array(queue, BYTES),
                   device_array(queue, BYTES),          device_array(queue, BYTES),
                   device_array(queue, BYTES),          device_array(queue, BYTES)};
}

static void enqueue_chain(ferry_queue *queue, chain c) {
    expect_ok(ferry_iota(queue, c.evens, N, 0, 2));
    expect_ok(ferry_iota(queue, c.backwards, N, N - 1, -1));
    expect_ok(ferry_iota(queue, c.halves, N, UNTOUCHED, 0));
    expect_ok(ferry_iota(queue, c.gathered, N, UNTOUCHED, 0));
    expect_ok(ferry_iota(queue, c.scattered, N, UNTOUCHED, 0));
    ferry_gather_options counted = {c.count};
    expect_ok(ferry_lower_bound_ex(queue, c.halves, c.evens, c.backwards, N, N,
                                   (ferry_search_options){c.count, c.count}));
    expect_ok(ferry_gather_ex(queue, c.gathered, c.evens, c.backwards, N, N, counted));
    expect_ok(ferry_scatter_ex(queue, c.scattered, c.evens, c.backwards, N, N, counted));
    expect_ok(ferry_adjacent_difference_ex(queue, c.evens, c.evens, N,
                                           (ferry_adjacent_options){c.count}));
}

static void expect_chain(ferry_queue *queue, chain c, size_t count) {
    test_case("count %zu", count);
    const size_t *halves = download(queue, c.halves, BYTES);
    const size_t *gathered = download(queue, c.gathered, BYTES);
    const size_t *scattered = download(queue, c.scattered, BYTES);
    const size_t *steps = download(queue, c.evens, BYTES);
    for (size_t i = 0; i < N; i++) {
        size_t mirror = N - 1 - i;
        assert_int_equal(halves[i],
                         i < count ? ferry_detail_min_size((mirror + 1) / 2, count) : UNTOUCHED);
        assert_int_equal(gathered[i], i < count ? 2 * mirror : UNTOUCHED);
        assert_int_equal(scattered[mirror], i < count ? 2 * i : UNTOUCHED);
        assert_int_equal(steps[i], i > 0 && i < count ? 2 : 2 * i);
    }
}

static const size_t counts[] = {8193, 0, 1, N - 1, 1024, 255, 16384, N};

DEVICE_TEST(a_graph_of_indexed_calls_reads_its_count_at_each_replay) {
    chain c = make_chain(queue);
    expect_ok(ferry_graph_begin(queue));
    enqueue_chain(queue, c);
    ferry_graph *graph = end_graph(queue);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        expect_ok(ferry_fill(queue, c.count, &counts[i], 1, sizeof *c.count));
        expect_ok(ferry_graph_replay(queue, graph));
        expect_chain(queue, c, counts[i]);
    }
}

DEVICE_TEST(eight_queues_run_indexed_calls_at_once) {
    ferry_queue *queues[COUNT_OF(counts)];
    chain chains[COUNT_OF(counts)];
    for (size_t q = 0; q < COUNT_OF(counts); q++) {
        queues[q] = test_queue(device, 0);
        chains[q] = make_chain(queues[q]);
    }
    for (size_t q = 0; q < COUNT_OF(counts); q++) {
        expect_ok(ferry_fill(queues[q], chains[q].count, &counts[q], 1, sizeof *counts));
        enqueue_chain(queues[q], chains[q]);
    }
    for (size_t q = 0; q < COUNT_OF(counts); q++) {
        expect_chain(queues[q], chains[q], counts[q]);
    }
}
