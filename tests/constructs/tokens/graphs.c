#include "constructs/loops.h"

DEVICE_TEST(a_graph_replays_loops_with_the_values_that_it_recorded) {
    uint32_t *cells = device_zeros(queue, CELLS * sizeof *cells);
    expect_ok(ferry_graph_begin(queue));
    step_in_order(queue, cells, 1);
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    step_in_order(queue, cells, 3);
#pragma omp taskwait
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    expect_cells(queue, cells, CELLS, 0);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_graph_replay(queue, graph));
    ferry_graph_destroy(graph);
    expect_cells(queue, cells, CELLS, 123123);
}

DEVICE_TEST(a_graph_moves_data_and_reduces_at_each_replay) {
    uint32_t *host = host_zeros(CELLS * sizeof *host);
    char *order = ferry_queue_token(queue);
    int number = number_of(queue);
    uint32_t sum = 0;
    expect_ok(ferry_graph_begin(queue));
#pragma omp target enter data map(to : host[0 : CELLS]) device(number) nowait depend(inout : *order)
#pragma omp target teams distribute parallel for reduction(+ : sum) device(number) nowait depend(  \
        inout : *order)
    for (int i = 0; i < CELLS; i++) {
        sum += ++host[i];
    }
#pragma omp target exit data map(from : host[0 : CELLS]) device(number)                            \
    nowait depend(inout : *order)
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    for (uint32_t replays = 1; replays <= 3; replays++) {
        expect_ok(ferry_graph_replay(queue, graph));
        expect_cells(queue, host, CELLS, replays);
        assert_int_equal(sum, CELLS * replays * (replays + 1) / 2);
    }
    ferry_graph_destroy(graph);
}

DEVICE_TEST(a_graph_replays_a_task_with_its_private_copies) {
    char *order = ferry_queue_token(queue);
    uint32_t value = 0;
    uint32_t digits[] = {1, 2};
    expect_ok(ferry_graph_begin(queue));
#pragma omp task shared(value) firstprivate(digits) depend(inout : *order)
    value = stepped(value, digits[1]++);
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    digits[1] = 0;
    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_graph_replay(queue, graph));
    ferry_graph_destroy(graph);
    expect_elements(queue, &value, uint32_t, 22);
}

OFFLOAD_TEST(a_replay_does_not_read_a_firstprivate_array_that_may_be_gone) {
    char *order = ferry_queue_token(queue);
    int number = number_of(queue);
    int value = 0;
    int table[] = {1, 2, 3, 4};
    expect_ok(ferry_graph_begin(queue));
#pragma omp target device(number) firstprivate(table) map(from : value)                            \
    nowait depend(inout : *order)
    value = table[3];
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    expect_ok(ferry_graph_replay(queue, graph));
    ferry_graph_destroy(graph);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT, "firstprivate");
    assert_int_equal(value, 0);
}

DEVICE_TEST(what_a_graph_cannot_hold_is_refused_with_the_reason) {
    char *order = ferry_queue_token(queue);
    int value = 0;
    expect_ok(ferry_graph_begin(queue));
#pragma omp target if (0) map(tofrom : value) nowait depend(inout : *order, value)
    value++;
    expect_null(ferry_graph_end(queue), FERRY_ERR_ARGUMENT, "construct", "no dependence but");
#pragma omp taskwait
    assert_int_equal(value, 0);

    expect_ok(ferry_graph_begin(queue));
#pragma omp target if (0) map(tofrom : value) depend(inout : *order)
    value++;
    expect_null(ferry_graph_end(queue), FERRY_ERR_ARGUMENT, "construct", "nowait");
}
