/* The steps of a graph run in order, and so share their scratch. */
#include "recording.h"

enum { KEYS = 20000, BYTES = KEYS * sizeof(uint32_t) };

static size_t live_bytes(ferry_device *device) {
    ferry_pool_statistics figures;
    expect_ok(ferry_pool_get_statistics(ferry_device_pool(device), &figures));
    return figures.live_bytes;
}

/* Of a graph whose sorts go from `first` keys to `last`. */
static size_t scratch_of(ferry_queue *queue, uint32_t *keys, size_t sorts, double first,
                         double last) {
    size_t before = live_bytes(ferry_queue_device(queue));
    expect_ok(ferry_graph_begin(queue));
    for (size_t i = 1; i <= sorts; i++) {
        size_t n = (size_t)(first + (last - first) * (double)i / (double)sorts);
        expect_ok(ferry_sort(queue, keys, keys, n));
    }
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    size_t held = live_bytes(ferry_queue_device(queue)) - before;
    ferry_graph_destroy(graph);
    return held;
}

DEVICE_TEST(scratch_follows_the_largest_step_and_not_the_number_of_steps) {
    enum { MANY = 1 << 18 };
    uint32_t *keys = device_array(queue, MANY * sizeof *keys);
    scratch_of(queue, keys, 1, MANY, MANY);
    size_t before = live_bytes(device);
    size_t one = scratch_of(queue, keys, 1, MANY, MANY);
    assert_true(one >= MANY * sizeof *keys);
    for (size_t sorts = 20; sorts <= 200; sorts *= 10) {
        test_case("%zu sorts", sorts);
        assert_int_equal(scratch_of(queue, keys, sorts, MANY, MANY), one);
        assert_in_range(scratch_of(queue, keys, sorts, MANY, 0), 1, 2 * one);
        assert_in_range(scratch_of(queue, keys, sorts, 0, MANY), 1, 4 * one);
    }
    assert_int_equal(live_bytes(device), before);
}

static int compare_keys(const void *left, const void *right) {
    const uint32_t *a = left;
    const uint32_t *b = right;
    return (*a > *b) - (*a < *b);
}

DEVICE_TEST(scratch_outlasts_the_first_graph_that_shares_it) {
    enum { ARRAYS = 4 };
    uint32_t *sorted = random_bytes((size_t)ARRAYS * BYTES);
    uint32_t *keys = upload(queue, sorted, (size_t)ARRAYS * BYTES);
    ferry_graph *graphs[2];
    for (size_t g = 0; g < COUNT_OF(graphs); g++) {
        expect_ok(ferry_graph_begin(queue));
        for (size_t i = 0; i < ARRAYS; i++) {
            expect_ok(ferry_sort(queue, keys + i * KEYS, keys + i * KEYS, KEYS - i));
            qsort(sorted + i * KEYS, KEYS - i, sizeof *sorted, compare_keys);
        }
        graphs[g] = expect_made(ferry_graph_end(queue));
    }
    ferry_graph_destroy(graphs[0]);
    uint32_t *bystander = device_zeros(queue, BYTES);
    expect_ok(ferry_graph_replay(queue, graphs[1]));
    ferry_graph_destroy(graphs[1]);
    expect_contents(queue, keys, sorted, (size_t)ARRAYS * BYTES);
    expect_cells(queue, bystander, KEYS, 0);
}
