/* Graphs, queues and memory that end before one another. */
#include "recording.h"

#include <omp.h>

/* A build without offload targets neither links nor calls these. */
#pragma weak omp_target_alloc
#pragma weak omp_target_free

enum { CELLS = 100, BYTES = CELLS * sizeof(uint32_t) };

DEVICE_TEST(a_graph_may_be_destroyed_while_replays_are_pending) {
    for (int gated = 0; gated < 2; gated++) {
        test_case("%s", gated ? "behind a gate" : "on a running queue");
        uint32_t *cells = device_zeros(queue, BYTES);
        expect_ok(ferry_graph_begin(queue));
        expect_ok(enqueue_step(queue, cells, CELLS, 1));
        expect_ok(enqueue_step(queue, cells, CELLS, 2));
        ferry_graph *graph = expect_made(ferry_graph_end(queue));
        if (gated) {
            close_gate(queue);
        }
        for (int replay = 0; replay < 4; replay++) {
            expect_ok(ferry_graph_replay(queue, graph));
        }
        ferry_graph_destroy(graph);
        open_all_gates();
        expect_cells(queue, cells, CELLS, 12121212);
    }
}

DEVICE_TEST(a_graph_may_outlive_its_queue_but_suits_no_other) {
    uint32_t *cells = device_zeros(queue, BYTES);
    ferry_queue *first = expect_made(ferry_queue_create(device, 0));
    ferry_graph *graph = record_steps(first, cells, CELLS);
    expect_ok(ferry_graph_replay(first, graph));
    expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_ARGUMENT, "ferry_graph_replay",
                 "another queue");
    expect_ok(ferry_queue_destroy(first));
    /* This one may well have the first one's address. */
    expect_error(ferry_graph_replay(test_queue(device, 0), graph), FERRY_ERR_ARGUMENT,
                 "another queue");
    expect_cells(queue, cells, CELLS, 12);
}

DEVICE_TEST(destroying_a_queue_drops_its_recording) {
    uint32_t *cells = device_zeros(queue, BYTES);
    ferry_queue *recording = expect_made(ferry_queue_create(device, 0));
    expect_ok(enqueue_step(recording, cells, CELLS, 1));
    expect_ok(ferry_graph_begin(recording));
    expect_ok(enqueue_step(recording, cells, CELLS, 2));
    expect_ok(ferry_queue_destroy(recording));
    expect_cells(queue, cells, CELLS, 1);
}

DEVICE_TEST(an_allocation_is_made_at_once) {
    expect_ok(ferry_graph_begin(queue));
    uint32_t *cells = device_array(queue, BYTES);
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    ferry_graph *graph = end_graph(queue);
    expect_ok(ferry_copy(queue, cells, host_zeros(BYTES), BYTES));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_cells(queue, cells, CELLS, 11);
}

typedef enum use { KERNEL, COPY_TO, COPY_FROM, MATRIX, FILL, INPUT, RESULT, USES } use;

static ferry_status enqueue_use(ferry_queue *queue, use how, uint32_t *cells, uint32_t *other) {
    switch (how) {
    case KERNEL:
        return enqueue_step(queue, cells + 1, 1, 1);
    case COPY_TO:
        return ferry_copy(queue, cells, other, BYTES);
    case COPY_FROM:
        return ferry_copy(queue, other, cells, BYTES);
    case MATRIX:
        return ferry_copy_matrix_typed(queue, other, 3, cells, 4, 2, 2, 0);
    case FILL:
        return ferry_fill(queue, cells, &(uint32_t){1}, CELLS, sizeof *cells);
    case INPUT:
        return ferry_reduce(queue, other, cells, CELLS, FERRY_SUM);
    default:
        return ferry_reduce(queue, cells, other, CELLS, FERRY_SUM);
    }
}

static void check_freed(ferry_queue *queue, use how, uint32_t *cells) {
    uint32_t *other = device_zeros(queue, BYTES);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_use(queue, how, cells, other));
    atomic_int *calls = enqueue_counter(queue);
    ferry_graph *graph = end_graph(queue);

    gate *held = close_gate(queue);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_free(queue, cells));
    expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_ARGUMENT, "ferry_graph_replay",
                 "freed");
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    /* This may well take the same address. */
    device_array(queue, BYTES);
    expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_ARGUMENT, "freed");
    expect_ok(ferry_queue_wait(queue));
    assert_int_equal(*calls, 1);
}

DEVICE_TEST(a_replay_is_refused_once_any_of_its_memory_is_freed) {
    for (use how = 0; how < USES; how++) {
        test_case("use %d of device memory", how);
        check_freed(queue, how, expect_made(ferry_alloc(queue, BYTES, 1)));
        test_case("use %d of pinned memory", how);
        check_freed(queue, how, expect_made(ferry_alloc_pinned(queue, BYTES, 1)));
    }
}

DEVICE_TEST(a_replay_is_refused_once_its_buffer_is_destroyed) {
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, NULL, BYTES, 1));
    ferry_graph *graph = record_steps(queue, ferry_buffer_device(buffer), CELLS);
    gate *held = close_gate(queue);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_buffer_destroy(queue, buffer));
    expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_ARGUMENT, "freed");
    open_gate(held);
    expect_ok(ferry_queue_wait(queue));
    expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_ARGUMENT, "freed");
}

/* LLVM keeps short blocks for itself when they are freed. */
TEST_ON(ON_GPU | ON_CPU, a_replay_is_refused_once_openmp_has_freed_its_memory) {
    int number = ferry_device_omp_number(device);
    uint32_t *cells = expect_made(omp_target_alloc(16 << 20, number));
    ferry_graph *graph = record_steps(queue, cells, CELLS);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_queue_wait(queue));
    omp_target_free(cells, number);
    expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_ARGUMENT, "freed");
}

DEVICE_TEST(freeing_other_memory_does_not_stop_a_replay) {
    uint32_t *cells = device_zeros(queue, BYTES);
    void *other = expect_made(ferry_alloc(queue, BYTES, 1));
    ferry_graph *graph = record_steps(queue, cells, CELLS);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_free(queue, other));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_cells(queue, cells, CELLS, 1212);
}

DEVICE_TEST(a_replay_is_refused_if_memory_was_freed_during_the_recording) {
    ferry_queue *other = test_queue(device, FERRY_QUEUE_BLOCKING);
    uint32_t *cells = expect_made(ferry_alloc(queue, BYTES, 1));
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, CELLS, 1));
    expect_ok(ferry_free(other, cells));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_ARGUMENT, "freed");
    ferry_graph_destroy(graph);
}

OFFLOAD_TEST(a_replay_is_refused_once_a_mapping_has_ended) {
    uint32_t *host = host_zeros(BYTES);
#pragma omp target enter data map(to : host[ : CELLS]) device(ferry_device_omp_number(device))
    ferry_graph *graph = record_steps(
        queue, expect_made(ferry_mapped(queue, host + 1, CELLS - 1, sizeof *host)), CELLS - 1);
    expect_made(ferry_mapped(queue, host, CELLS, sizeof *host));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_ok(ferry_queue_wait(queue));
#pragma omp target exit data map(from : host[ : CELLS]) device(ferry_device_omp_number(device))
    assert_int_equal(host[1], 12);
    expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_ARGUMENT, "unmapped");
}

DEVICE_TEST(a_graph_over_many_arrays_misses_the_free_of_none) {
    enum { ARRAYS = 100 };
    uint32_t *arrays[ARRAYS];
    for (size_t i = 0; i < ARRAYS; i++) {
        arrays[i] = expect_made(ferry_alloc(queue, 1, sizeof(uint32_t)));
    }
    for (size_t freed = 0; freed < ARRAYS; freed++) {
        expect_ok(ferry_graph_begin(queue));
        for (size_t step = 0; step < (size_t)2 * ARRAYS; step++) {
            expect_ok(enqueue_step(queue, arrays[step * 7 % ARRAYS], 1, 1));
        }
        ferry_graph *graph = expect_made(ferry_graph_end(queue));
        expect_ok(ferry_free(queue, arrays[freed]));
        expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_ARGUMENT, "freed");
        ferry_graph_destroy(graph);
        arrays[freed] = expect_made(ferry_alloc(queue, 1, sizeof(uint32_t)));
    }
    for (size_t i = 0; i < ARRAYS; i++) {
        expect_ok(ferry_free(queue, arrays[i]));
    }
}
