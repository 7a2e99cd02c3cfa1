/* Runs Ferry's side of a case as a graph. */
#include "bench.h"

#include <ferry/graph.h>

static void release_graph(void *graph) {
    ferry_graph_destroy(graph);
}

void bench_replay(bench_call *call, bench_function record) {
    if (call->scratch == NULL) {
        bench_require(ferry_graph_begin(call->queue));
        record(call);
        call->scratch = ferry_graph_end(call->queue);
        bench_require(call->scratch == NULL ? ferry_last_status() : FERRY_OK);
        call->release = release_graph;
    }
    bench_require(ferry_graph_replay(call->queue, call->scratch));
}
