/* Graphs that last until the end of the test. */
#ifndef TEST_GRAPHS_RECORDING_H
#define TEST_GRAPHS_RECORDING_H

#include "support/test.h"

static inline void destroy_graph(void *graph) {
    ferry_graph_destroy(graph);
}

static inline ferry_graph *end_graph(ferry_queue *queue) {
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    after_test(destroy_graph, graph);
    return graph;
}

/* A graph of two steps, with the digits 1 and 2. */
static inline ferry_graph *record_steps(ferry_queue *queue, uint32_t *cells, size_t count) {
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, cells, count, 1));
    expect_ok(enqueue_step(queue, cells, count, 2));
    return end_graph(queue);
}

#endif
