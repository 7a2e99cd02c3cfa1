/* Which parts of a graph become the driver's graphs. */
#include "watch.h"

STREAM_TEST(a_replay_is_one_launch_of_a_graph) {
    uint32_t *pinned = pinned_zeros(queue, BYTES);
    uint32_t *cells = warm_cells(queue);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    expect_ok(ferry_copy(queue, pinned, cells, BYTES));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    watch_driver();
    for (int replay = 0; replay < 3; replay++) {
        expect_ok(ferry_graph_replay(queue, graph));
    }
    expect_own_calls("cuGraphLaunch", 3);
    expect_calls("cu", 3);
    ferry_graph_destroy(graph);
    expect_calls("cuGraphExecDestroy", 1);
    expect_cells(queue, pinned, CELLS, 121212);
}

STREAM_TEST(a_host_function_cuts_a_graph_in_two) {
    uint32_t *cells = warm_cells(queue);
    expect_ok(ferry_graph_begin(queue));
    for (uint32_t digit = 1; digit < 5; digit += 2) {
        expect_ok(enqueue_step(queue, cells, CELLS, digit));
        expect_ok(enqueue_step(queue, cells, CELLS, digit + 1));
        enqueue_counter(queue);
    }
    ferry_graph *graph = end_graph(queue);
    watch_driver();
    expect_ok(ferry_graph_replay(queue, graph));
    expect_cells(queue, cells, CELLS, 1234);
    expect_calls("cuGraphLaunch", 2);
    expect_calls("cuLaunchKernel", 0);
}

GPU_TEST(a_refused_capture_leaves_a_graph_that_replays_command_by_command) {
    const char *const stages[] = {"cuGraphCreate", "cuGraphAddKernelNode", "cuGraphInstantiate"};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        test_case("%s", stages[i]);
        ferry_queue *fresh = test_queue(device, FERRY_QUEUE_STREAM_ENGINE);
        uint32_t *cells = warm_cells(fresh);
        refuse_calls(stages[i]);
        ferry_graph *graph = record_steps(fresh, cells, CELLS);
        stop_refusing(NULL);
        expect_fallback(fresh, "did not accept");
        watch_driver();
        expect_ok(ferry_graph_replay(fresh, graph));
        expect_own_calls("cuLaunchKernel", 2);
        expect_calls("cuGraphLaunch", 0);
        expect_cells(fresh, cells, CELLS, 12);
    }
}

STREAM_TEST(a_refused_launch_of_a_graph_fails_the_queue) {
    uint32_t *cells = warm_cells(queue);
    ferry_graph *graph = record_steps(queue, cells, CELLS);
    refuse_calls("cuGraphLaunch");
    expect_ok(ferry_graph_replay(queue, graph));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_DEVICE, "ferry_graph_replay", "refused");
    expect_cells(queue, cells, CELLS, 0);
}
