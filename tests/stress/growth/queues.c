/* What many queues cost once they have been used. */
#include "support/test.h"

enum { CELLS = 64 };

static atomic_size_t looks;

bool counted_look(ferry_queue *queue, uint64_t position) __asm__("__wrap_ferry_queue_has_passed");
bool has_passed(ferry_queue *queue, uint64_t position) __asm__("__real_ferry_queue_has_passed");

bool counted_look(ferry_queue *queue, uint64_t position) {
    looks++;
    return has_passed(queue, position);
}

static size_t held_bytes(ferry_device *device) {
    const ferry_pool *pools[] = {ferry_device_pool(device), ferry_pinned_pool()};
    size_t bytes = 0;
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        ferry_pool_statistics figures;
        expect_ok(ferry_pool_get_statistics(pools[i], &figures));
        bytes += figures.live_bytes + figures.cached_bytes;
    }
    return bytes;
}

static size_t live_bytes(ferry_device *device) {
    expect_ok(ferry_pool_trim(ferry_device_pool(device), 0));
    expect_ok(ferry_pool_trim(ferry_pinned_pool(), 0));
    return held_bytes(device);
}

/* With `after`, all are parked until it is done. */
static ferry_queue **make_queues(ferry_device *device, size_t count, ferry_event *after) {
    ferry_queue **queues = (ferry_queue **)host_zeros(count * sizeof *queues);
    for (size_t i = 0; i < count; i++) {
        queues[i] = test_queue(device, 0);
        if (after != NULL) {
            expect_ok(ferry_queue_wait_event(queues[i], after));
        }
    }
    return queues;
}

static uint32_t *ones(ferry_queue *queue) {
    uint32_t *cells = device_array(queue, CELLS * sizeof *cells);
    expect_ok(ferry_fill(queue, cells, &(uint32_t){1}, CELLS, sizeof *cells));
    expect_ok(ferry_queue_wait(queue));
    return cells;
}

enum { MOST_HELD = 4 << 20 };

TEST_ON(ON_GPU | ON_HOST, idle_queues_hold_next_to_nothing) {
    const uint32_t *cells = ones(queue);
    uint32_t *sums = host_zeros(2000 * sizeof *sums);
    size_t before = live_bytes(device);
    for (size_t count = 200; count <= 2000; count *= 10) {
        ferry_queue **queues = make_queues(device, count, NULL);
        for (size_t i = 0; i < count; i++) {
            expect_ok(ferry_reduce(queues[i], &sums[i], cells, CELLS, FERRY_SUM));
            expect_ok(ferry_queue_wait(queues[i]));
        }
        expect_cells(queue, sums, count, CELLS);
        assert_in_range(held_bytes(device), 0, before + MOST_HELD);
    }
}

TEST_ON(ON_GPU | ON_HOST, queues_that_were_all_busy_give_memory_back_without_a_wait) {
    enum { QUEUES = 100 };
    const uint32_t *cells = ones(queue);
    uint32_t *sums = host_zeros(QUEUES * sizeof *sums);
    size_t limit = live_bytes(device) + MOST_HELD;
    gate *held = close_gate(queue);
    ferry_queue **queues = make_queues(device, QUEUES, test_event(queue));
    for (size_t i = 0; i < QUEUES; i++) {
        expect_ok(ferry_reduce(queues[i], &sums[i], cells, CELLS, FERRY_SUM));
    }
    open_gate(held);
    for (int look = 0; look < 3000 && held_bytes(device) > limit; look++) {
        sleep_milliseconds(10);
    }
    assert_in_range(held_bytes(device), 0, limit);
    expect_ok(ferry_device_wait(device));
    expect_cells(queue, sums, QUEUES, CELLS);
}

/* Each graph has the address of a workspace in it, which no other queue may be given. */
DEVICE_TEST(graphs_and_calls_on_many_queues_keep_their_results_apart) {
    enum { QUEUES = 24 };
    const uint32_t *cells = ones(queue);
    uint32_t *sums = host_zeros(QUEUES * sizeof *sums);
    ferry_queue **queues = make_queues(device, QUEUES, NULL);
    ferry_graph *graphs[QUEUES] = {0};
    for (size_t i = 0; i < QUEUES; i += 2) {
        expect_ok(ferry_graph_begin(queues[i]));
        expect_ok(ferry_reduce(queues[i], &sums[i], cells, i + 1, FERRY_SUM));
        graphs[i] = expect_made(ferry_graph_end(queues[i]));
    }
    for (int round = 0; round < 50; round++) {
        for (size_t i = 0; i < QUEUES; i++) {
            sums[i] = 0;
            expect_ok(graphs[i] != NULL
                          ? ferry_graph_replay(queues[i], graphs[i])
                          : ferry_reduce(queues[i], &sums[i], cells, i + 1, FERRY_SUM));
        }
        expect_ok(ferry_device_wait(device));
        for (size_t i = 0; i < QUEUES; i++) {
            assert_int_equal(sums[i], i + 1);
        }
    }
    for (size_t i = 0; i < QUEUES; i++) {
        ferry_graph_destroy(graphs[i]);
    }
}

TEST_ON(ON_HOST, a_new_block_costs_a_look_at_few_queues) {
    gate *held = close_gate(queue);
    for (size_t count = 500; count <= 5000; count *= 10) {
        ferry_queue **queues = make_queues(device, count, test_event(queue));
        for (size_t i = 0; i < count; i++) {
            expect_ok(ferry_free(queues[i], expect_made(ferry_alloc(queues[i], 256, 1))));
        }
        expect_ok(ferry_pool_trim(ferry_device_pool(device), 0));
        looks = 0;
        device_array(queue, 3000);
        assert_in_range(looks, 1, 32);
    }
    open_gate(held);
}
