/* Loops with a token, as the nodes of a driver's graph. */
#include "gpu/streamed/counting.h"

GPU_TEST(a_graph_of_new_loops_is_one_launch_from_its_second_replay) {
    uint32_t *cells = device_zeros(queue, BYTES);
    char *order = ferry_queue_token(queue);
    expect_ok(ferry_device_make_default(device));
    expect_ok(ferry_graph_begin(queue));
    for (uint32_t digit = 1; digit <= 2; digit++) {
#pragma omp target teams distribute parallel for is_device_ptr(cells) nowait depend(inout : *order)
        for (int i = 0; i < CELLS; i++) {
            cells[i] = stepped(cells[i], digit);
        }
    }
    expect_ok(enqueue_step(queue, cells, CELLS, 3));
    ferry_graph *graph = end_graph(queue);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_cells(queue, cells, CELLS, 123);
    start_counting();
    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_calls("cuGraphInstantiate", 1);
    expect_calls("cuGraphLaunch", 2);
    expect_calls("cuLaunchKernel", 0);
    expect_cells(queue, cells, CELLS, 123123123);
}

GPU_TEST(a_replay_follows_its_data_to_another_place_or_to_the_host) {
    uint32_t *cells = host_zeros(BYTES);
    uint32_t *other = host_zeros(BYTES);
    char *order = ferry_queue_token(queue);
    expect_ok(ferry_device_make_default(device));
    expect_ok(ferry_graph_begin(queue));
    for (uint32_t digit = 1; digit <= 2; digit++) {
#pragma omp target teams distribute parallel for map(cells[0 : CELLS]) nowait depend(inout : *order)
        for (int i = 0; i < CELLS; i++) {
            cells[i] = stepped(cells[i], digit);
        }
    }
    ferry_graph *graph = end_graph(queue);
#pragma omp target data map(cells[0 : CELLS])
    for (int replay = 0; replay < 2; replay++) {
        expect_ok(ferry_graph_replay(queue, graph));
        expect_ok(ferry_queue_wait(queue));
    }
#pragma omp target data map(other[0 : CELLS])
    {
#pragma omp target data map(cells[0 : CELLS])
        {
            expect_ok(ferry_graph_replay(queue, graph));
            expect_ok(ferry_queue_wait(queue));
        }
    }
    expect_ok(ferry_graph_replay(queue, graph));
    expect_cells(queue, cells, CELLS, 12121212);
    expect_cells(queue, other, CELLS, 0);
}
