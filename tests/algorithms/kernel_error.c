/* What a queue does when a kernel raises its kernel error, on each engine. */
#include "support/test.h"

#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/graph.h>

static inline void raise_if(ferry_item it, ferry_detail_kernel_error kernel_error,
                            const bool *is_bad) {
    (void)it;
    if (*is_bad) {
        ferry_detail_raise(kernel_error);
    }
}
FERRY_KERNEL(raise_if, ferry_detail_kernel_error, const bool *);

static void inspect(ferry_queue *queue, const bool *is_bad, ferry_status status) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "inspect", queue);
    ferry_detail_kernel_error kernel_error =
        ferry_detail_builder_kernel_error(&builder, status, "the input is bad");
    /* A stream is still at work on so many when the next calls are made. */
    size_t items = ferry_queue_engine(queue) == FERRY_ENGINE_STREAM ? 1 << 24 : 1000;
    const ferry_detail_raise_if_args args = {ferry_detail_no_grid(), kernel_error, is_bad};
    ferry_detail_builder_cpu_step(&builder, ferry_detail_raise_if_kernel(), &args, items, false);
    expect_ok(ferry_detail_builder_submit(&builder));
}

static bool *flag(ferry_queue *queue, bool value) {
    return upload(queue, &value, sizeof value);
}

static void check_first_kernel_error(ferry_queue *queue) {
    const bool *good = flag(queue, false), *bad = flag(queue, true);
    inspect(queue, good, FERRY_ERR_LIMIT);
    expect_ok(ferry_queue_wait(queue));
    inspect(queue, bad, FERRY_ERR_BOUNDS);
    inspect(queue, bad, FERRY_ERR_ARGUMENT);
    atomic_int *calls = enqueue_counter(queue);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "inspect: the input is bad");
    assert_int_equal(*calls, 0);
    expect_ok(ferry_queue_wait(queue));
    inspect(queue, bad, FERRY_ERR_ARGUMENT);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT, "inspect");
    expect_ok(ferry_event_wait(test_event(queue)));
}

DEVICE_TEST(a_wait_returns_the_first_kernel_error_once) {
    check_first_kernel_error(queue);
    check_first_kernel_error(test_queue(device, FERRY_QUEUE_TASK_ENGINE));
}

DEVICE_TEST(only_later_events_carry_a_kernel_error) {
    const bool *good = flag(queue, false), *bad = flag(queue, true);
    ferry_queue *source = expect_made(ferry_queue_create(device, 0));
    inspect(source, good, FERRY_ERR_LIMIT);
    ferry_event *before = test_event(source);
    inspect(source, bad, FERRY_ERR_BOUNDS);
    ferry_event *after = test_event(source);
    for (int round = 0; round < 2; round++) {
        expect_error(ferry_event_wait(after), FERRY_ERR_BOUNDS, "ferry_event_wait", "inspect");
        expect_ok(ferry_event_wait(before));
        if (round == 0) {
            expect_error(ferry_queue_destroy(source), FERRY_ERR_BOUNDS, "inspect");
        }
    }
}

DEVICE_TEST(a_kernel_error_passes_through_a_chain_of_events) {
    const bool *bad = flag(queue, true);
    ferry_queue *unharmed = test_queue(device, 0),
                *on_host = test_queue(ferry_device_find("host"), 0);
    ferry_queue *second = test_queue(device, 0), *third = test_queue(device, 0);
    expect_ok(ferry_queue_wait_event(unharmed, test_event(queue)));
    inspect(queue, bad, FERRY_ERR_BOUNDS);
    expect_ok(ferry_queue_wait_event(second, test_event(queue)));
    expect_ok(ferry_queue_wait_event(third, test_event(second)));
    expect_ok(ferry_queue_wait_event(on_host, test_event(third)));
    ferry_queue *const failed[] = {queue, third, on_host, second};
    for (size_t i = 0; i < COUNT_OF(failed); i++) {
        expect_error(ferry_queue_wait(failed[i]), FERRY_ERR_BOUNDS, "inspect");
        expect_ok(ferry_queue_wait(failed[i]));
    }
    expect_ok(ferry_queue_wait(unharmed));
}

DEVICE_TEST(each_replay_of_a_graph_can_raise_its_kernel_error) {
    bool *is_bad = flag(queue, false);
    expect_ok(ferry_graph_begin(queue));
    inspect(queue, is_bad, FERRY_ERR_BOUNDS);
    inspect(queue, is_bad, FERRY_ERR_LIMIT);
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    for (int round = 0; round < 5; round++) {
        expect_ok(ferry_fill(queue, is_bad, &(bool){round % 3 != 0}, 1, sizeof *is_bad));
        ferry_event *before = test_event(queue);
        expect_ok(ferry_queue_wait(queue));
        expect_ok(ferry_graph_replay(queue, graph));
        ferry_status expected = round % 3 != 0 ? FERRY_ERR_BOUNDS : FERRY_OK;
        assert_int_equal(ferry_event_wait(test_event(queue)), expected);
        expect_ok(ferry_event_wait(before));
        assert_int_equal(ferry_queue_wait(queue), expected);
    }
    ferry_graph_destroy(graph);
}

DEVICE_TEST(kernels_after_a_kernel_error_are_skipped) {
    const bool *good = flag(queue, false), *bad = flag(queue, true);
    uint32_t *cells = device_zeros(queue, 100 * sizeof *cells);
    ferry_queue *other = test_queue(device, 0);
    inspect(queue, good, FERRY_ERR_LIMIT);
    expect_ok(enqueue_step(queue, cells, 100, 1));
    inspect(queue, bad, FERRY_ERR_BOUNDS);
    expect_ok(enqueue_step(queue, cells, 100, 2));
    expect_ok(ferry_queue_wait_event(other, test_event(queue)));
    expect_ok(enqueue_step(other, cells, 100, 3));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "inspect");
    expect_error(ferry_queue_wait(other), FERRY_ERR_BOUNDS, "inspect");

    inspect(queue, good, FERRY_ERR_LIMIT);
    expect_ok(enqueue_step(queue, cells, 100, 4));
    expect_cells(queue, cells, 100, 14);
}

DEVICE_TEST(a_replay_after_a_kernel_error_is_skipped) {
    const bool *bad = flag(queue, true);
    uint32_t *cells = device_zeros(queue, 100 * sizeof *cells);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, 100, 1));
    expect_ok(enqueue_step(queue, cells, 100, 2));
    ferry_graph *steps = expect_made(ferry_graph_end(queue));
    expect_ok(ferry_graph_replay(queue, steps));
    inspect(queue, bad, FERRY_ERR_BOUNDS);
    expect_ok(ferry_graph_replay(queue, steps));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "inspect");
    expect_ok(ferry_graph_replay(queue, steps));
    ferry_graph_destroy(steps);
    expect_cells(queue, cells, 100, 1212);
}

DEVICE_TEST(a_kernel_error_in_a_graph_stops_its_rest_and_its_later_replays) {
    const bool *bad = flag(queue, true);
    uint32_t *cells = device_zeros(queue, 100 * sizeof *cells);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, 100, 1));
    inspect(queue, bad, FERRY_ERR_BOUNDS);
    expect_ok(enqueue_step(queue, cells, 100, 2));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    for (int replay = 0; replay < 3; replay++) {
        expect_ok(ferry_graph_replay(queue, graph));
    }
    ferry_graph_destroy(graph);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "inspect");
    expect_cells(queue, cells, 100, 1);
}
