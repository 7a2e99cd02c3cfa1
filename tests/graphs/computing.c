/* Recorded kernels, fills and algorithms: values are taken once, and arrays at each replay. */
#include "recording.h"

enum { GROUP = 64, CELLS = 4 * GROUP, BYTES = CELLS * sizeof(uint32_t) };

typedef struct addends {
    uint32_t *cells;
    uint32_t values[GROUP];
} addends;

static inline void mirror_and_add(ferry_item it, addends given) {
    uint32_t *tile = ferry_dynamic_shared(it);
    size_t rank = ferry_local_id(it, 0);
    tile[rank] = given.cells[ferry_global_id(it, 0)];
    ferry_barrier(it);
    given.cells[ferry_global_id(it, 0)] = tile[GROUP - 1 - rank] + given.values[rank];
}
FERRY_GROUP_KERNEL(mirror_and_add, addends);

DEVICE_TEST(a_group_kernel_keeps_the_range_and_arguments_that_it_was_given) {
    const uint32_t *start = random_bytes(BYTES);
    const uint32_t *values = random_bytes(GROUP * sizeof *values);
    uint32_t *cells = upload(queue, start, BYTES);
    addends given = {.cells = cells};
    memcpy(given.values, values, sizeof given.values);
    ferry_range range = ferry_range_groups(ferry_range_1d(CELLS / GROUP), ferry_range_1d(GROUP));
    range.shared_bytes = GROUP * sizeof *cells;
    expect_ok(ferry_graph_begin(queue));
    expect_ok(mirror_and_add_launch(queue, range, given));
    expect_ok(mirror_and_add_launch(queue, range, given));
    explicit_bzero(&given, sizeof given);
    explicit_bzero(&range, sizeof range);
    ferry_graph *graph = end_graph(queue);

    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_graph_replay(queue, graph));
    uint32_t expected[CELLS];
    for (size_t i = 0; i < CELLS; i++) {
        expected[i] = start[i] + 2 * (values[i % GROUP] + values[GROUP - 1 - i % GROUP]);
    }
    expect_contents(queue, cells, expected, BYTES);
}

static void check_fill(ferry_queue *queue, memory_kind kind, size_t elem_size) {
    size_t bytes = CELLS * elem_size;
    const char *zeros = host_zeros(bytes);
    char *array = place(queue, kind, zeros, bytes);
    char *value = random_bytes(elem_size);
    char *expected = host_zeros(bytes);
    for (size_t at = 0; at < bytes; at++) {
        expected[at] = value[at % elem_size];
    }
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_fill(queue, array, value, 1, elem_size));
    expect_ok(ferry_fill(queue, array + elem_size, value, CELLS - 1, elem_size));
    memset(value, 0, elem_size);
    ferry_graph *graph = end_graph(queue);
    for (int replay = 0; replay < 2; replay++) {
        expect_ok(ferry_copy(queue, array, zeros, bytes));
        expect_ok(ferry_graph_replay(queue, graph));
        expect_contents(queue, array, expected, bytes);
    }
}

DEVICE_TEST(a_fill_keeps_the_value_that_it_was_given) {
    const size_t sizes[] = {1, 4, 12, 16, 100};
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            test_case("%s memory, elements of %zu bytes", memory_kind_name(kind), sizes[i]);
            check_fill(queue, kind, sizes[i]);
        }
    }
}

#define FERRY_NAME add_to_each
#define FERRY_TYPE uint32_t
#define FERRY_CONTEXT uint32_t
#define FERRY_MAP(x, addend) ((x) + (addend))
#include <ferry/algo/transform.h>

typedef struct results {
    uint64_t sum, sum_of_none;
    size_t position;
    uint64_t greatest;
} results;

/* Element i starts at i mod 1000, so the first 999 is the greatest. */
static void check_algorithms(ferry_queue *queue, size_t n, memory_kind kind) {
    uint32_t *start = host_zeros(n * sizeof *start);
    uint64_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        start[i] = (uint32_t)(i % 1000);
        sum += start[i];
    }
    uint32_t *in = upload(queue, start, n * sizeof *in);
    results *out = place(queue, kind, random_bytes(sizeof *out), sizeof *out);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(add_to_each(queue, in, in, 3, n));
    expect_ok(ferry_reduce_ex(queue, &out->sum, in, n, FERRY_SUM,
                              (ferry_reduce_options){.initial = FERRY_SCALAR(10)}));
    expect_ok(ferry_reduce(queue, &out->greatest, in, n, FERRY_MAX));
    expect_ok(ferry_argmax(queue, &out->position, NULL, in, n));
    expect_ok(ferry_reduce(queue, &out->sum_of_none, in, 0, FERRY_SUM));
    ferry_graph *graph = end_graph(queue);

    for (uint64_t added = 6; added <= 18; added += 6) {
        expect_ok(ferry_graph_replay(queue, graph));
        expect_ok(ferry_graph_replay(queue, graph));
        expect_elements(queue, out, results, {10 + sum + added * n, 0, 999, 999 + added});
    }
}

DEVICE_TEST(algorithms_bring_their_scratch_and_write_to_any_memory) {
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        test_case("results in %s memory", memory_kind_name(kind));
        check_algorithms(queue, long_length(device), kind);
    }
    assert_null(ferry_queue_fallback_reason(queue));
}
