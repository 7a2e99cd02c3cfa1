/* Compactions of the user's types, and the ways to enqueue them. */
#include "support/test.h"

typedef struct pair {
    uint32_t i, not_i;
} pair;

#define FERRY_NAME keep_even
#define FERRY_TYPE pair
#define FERRY_PREDICATE(p) ((p).i % 2 == 0)
#include <ferry/algo/select.h>

static inline bool visit_third(size_t i, uint8_t *visits) {
    visits[i]++;
    return i % 3 == 0;
}

#define FERRY_NAME list_thirds
#define FERRY_TYPE size_t
#define FERRY_CONTEXT uint8_t *
#define FERRY_INDEX_FUNCTION(i, visits) (i)
#define FERRY_INDEX_PREDICATE visit_third
#include <ferry/algo/select.h>

typedef struct colour {
    uint8_t red, green, blue;
} colour;

#define FERRY_NAME dark_first
#define FERRY_TYPE colour
#define FERRY_CONTEXT int
#define FERRY_PREDICATE(c, limit) ((c).red < (limit))
#include <ferry/algo/partition.h>

typedef struct record {
    uint32_t words[64];
} record;

#define FERRY_NAME encode_records
#define FERRY_TYPE record
#define FERRY_CONTEXT uint32_t
#define FERRY_EQUAL(a, b, width) ((a).words[0] / (width) == (b).words[0] / (width))
#include <ferry/algo/run_length_encode.h>

static pair *numbered_pairs(size_t n, uint32_t step) {
    pair *pairs = host_zeros(n * sizeof *pairs);
    for (uint32_t i = 0; i < n; i++) {
        pairs[i] = (pair){i * step, ~(i * step)};
    }
    return pairs;
}

/* The first queue has a million, and the others are its load. */
DEVICE_TEST(eight_queues_select_structs_in_place) {
    enum { QUEUES = 8, N = 1000000 };
    const pair *all = numbered_pairs(N, 1);
    const pair *even = numbered_pairs(N / 2, 2);
    ferry_queue *queues[QUEUES];
    pair *arrays[QUEUES];
    size_t sizes[QUEUES];
    size_t *counts = host_zeros(QUEUES * sizeof *counts);
    for (size_t i = 0; i < QUEUES; i++) {
        sizes[i] = i == 0 ? N : long_length(device) / 8 * 2;
        queues[i] = test_queue(device, 0);
        arrays[i] = upload(queues[i], all, sizes[i] * sizeof *all);
    }
    for (size_t i = 0; i < QUEUES; i++) {
        expect_ok(keep_even(queues[i], arrays[i], &counts[i], arrays[i], sizes[i]));
    }
    for (size_t i = 0; i < QUEUES; i++) {
        expect_contents(queues[i], arrays[i], even, sizes[i] / 2 * sizeof *even);
        assert_int_equal(counts[i], sizes[i] / 2);
    }
}

DEVICE_TEST(a_replayed_selection_hands_its_count_on) {
    enum { N = 50001 };
    uint8_t *visits = device_zeros(queue, N);
    size_t *indices = device_array(queue, N * sizeof *indices);
    size_t *count = device_array(queue, sizeof *count);
    size_t *distinct = host_zeros(sizeof *distinct);
    size_t *thirds = host_zeros(N / 3 * sizeof *thirds);
    for (size_t i = 0; i < N / 3; i++) {
        thirds[i] = 3 * i;
    }
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_fill(queue, indices, "?", N * sizeof *indices, 1));
    expect_ok(list_thirds(queue, indices, count, visits, N));
    expect_ok(ferry_unique_u64_ex(queue, indices, distinct, indices, N,
                                  (ferry_select_options){.count = count}));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    for (int replays = 1; replays <= 2; replays++) {
        *distinct = 0;
        expect_ok(ferry_graph_replay(queue, graph));
        expect_elements(queue, distinct, size_t, N / 3);
        expect_contents(queue, indices, thirds, N / 3 * sizeof *thirds);
        expect_contents(queue, visits, memset(host_zeros(N), replays, N), N);
    }
    ferry_graph_destroy(graph);
}

DEVICE_TEST(elements_of_three_bytes_are_partitioned_in_order) {
    enum { N = 40001, LIMIT = 100 };
    const colour *colours = random_bytes((N + 1) * sizeof *colours);
    colour *expected = host_zeros(N * sizeof *expected);
    size_t placed = 0;
    size_t dark = 0;
    for (int pass = 0; pass < 2; pass++) {
        dark = placed;
        for (size_t i = 1; i <= N; i++) {
            if ((colours[i].red >= LIMIT) == pass) {
                expected[placed++] = colours[i];
            }
        }
    }
    colour *array = (colour *)upload(queue, colours, (N + 1) * sizeof *colours) + 1;
    size_t *count = host_zeros(sizeof *count);
    expect_ok(dark_first(queue, array, count, array, LIMIT, N));
    expect_contents(queue, array, expected, N * sizeof *array);
    assert_int_equal(*count, dark);
}

DEVICE_TEST(the_largest_elements_keep_the_first_of_each_run) {
    enum { WIDTH = 7, RUNS = 900, N = WIDTH * RUNS - 2 };
    record *records = random_bytes(N * sizeof *records);
    for (uint32_t i = 0; i < N; i++) {
        records[i].words[0] = i;
    }
    record *array = upload(queue, records, N * sizeof *records);
    size_t *lengths = device_array(queue, N * sizeof *lengths);
    size_t *count = host_zeros(sizeof *count);
    expect_ok(encode_records(queue, array, lengths, count, array, WIDTH, N));
    const record *firsts = download(queue, array, RUNS * sizeof *array);
    lengths = download(queue, lengths, RUNS * sizeof *lengths);
    assert_int_equal(*count, RUNS);
    for (size_t run = 0; run < RUNS; run++) {
        assert_memory_equal(&firsts[run], &records[run * WIDTH], sizeof *firsts);
        assert_int_equal(lengths[run], run + 1 < RUNS ? WIDTH : WIDTH - 2);
    }
}
