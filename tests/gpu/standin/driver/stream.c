/* Streams, each with a thread while it has work, and the graphs that hold work for them. */
#include "parts.h"
#include "standin.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

typedef struct operation {
    struct operation *next;
    work_function *work;
    size_t bytes;
    alignas(16) char argument[];
} operation;

typedef struct operation_list {
    operation *first, *last;
} operation_list;

struct CUgraphExec_st {
    CUgraph graph; /* NULL once it is destroyed */
};

struct CUstream_st {
    CUcontext context;
    CUstream older;
    bool destroyed;
    CUgraph graph; /* if it only stands for the nodes of one */
    operation_list pending;
    uint64_t submitted, completed;
};

struct CUgraph_st {
    struct CUstream_st nodes;
    uintptr_t last_node;
    node_kind last_kind, earlier_kind;
    bool lacks_edge; /* to the last node */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t progress = PTHREAD_COND_INITIALIZER;
static _Atomic(CUstream) newest;

static void *drain(void *argument) {
    CUstream stream = argument;
    pthread_mutex_lock(&lock);
    while (stream->pending.first) {
        operation *running = stream->pending.first;
        pthread_mutex_unlock(&lock);
        if (stream->context->fault == CUDA_SUCCESS && !running->work(running->argument)) {
            stream->context->fault = CUDA_ERROR_ILLEGAL_ADDRESS;
        }
        pthread_mutex_lock(&lock);
        stream->pending.first = running->next;
        stream->completed++;
        free(running);
        pthread_cond_broadcast(&progress);
    }
    pthread_mutex_unlock(&lock);
    return NULL;
}

CUcontext context_of(CUstream stream) {
    return stream->context;
}

void submit(CUstream stream, work_function *work, const void *argument, size_t bytes) {
    require(stream && !stream->destroyed, "a live stream");
    operation *added = new_zeros(sizeof *added + bytes);
    added->work = work;
    added->bytes = bytes;
    memcpy(added->argument, argument, bytes);

    pthread_mutex_lock(&lock);
    operation_list *list = &stream->pending;
    *(list->first ? &list->last->next : &list->first) = added;
    list->last = added;
    if (!stream->graph && stream->submitted++ == stream->completed) {
        pthread_t thread;
        require(pthread_create(&thread, NULL, drain, stream) == 0, "a thread");
        pthread_detach(thread);
    }
    pthread_mutex_unlock(&lock);
}

stream_mark end_of(CUstream stream) {
    pthread_mutex_lock(&lock);
    stream_mark mark = {stream, stream->submitted};
    pthread_mutex_unlock(&lock);
    return mark;
}

CUresult query_mark(stream_mark mark) {
    pthread_mutex_lock(&lock);
    bool passed = mark.stream->completed >= mark.position;
    pthread_mutex_unlock(&lock);
    return passed ? mark.stream->context->fault : CUDA_ERROR_NOT_READY;
}

CUresult await_mark(stream_mark mark) {
    pthread_mutex_lock(&lock);
    while (mark.stream->completed < mark.position) {
        pthread_cond_wait(&progress, &lock);
    }
    pthread_mutex_unlock(&lock);
    return mark.stream->context->fault;
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
    ENTER();
    require(flags == CU_STREAM_NON_BLOCKING, "streams that ignore the default one");
    *stream = new_zeros(sizeof **stream);
    pthread_mutex_lock(&lock);
    **stream = (struct CUstream_st){.context = current_context(), .older = newest};
    newest = *stream;
    pthread_mutex_unlock(&lock);
    return CUDA_SUCCESS;
}

CUresult cuStreamDestroy(CUstream stream) {
    ENTER();
    require(!stream->destroyed, "a live stream to destroy");
    stream->destroyed = true;
    return CUDA_SUCCESS;
}

CUresult cuStreamQuery(CUstream stream) {
    ENTER_IN(stream->context);
    return query_mark(end_of(stream));
}

CUresult cuStreamSynchronize(CUstream stream) {
    ENTER_IN(stream->context);
    require(!stream->destroyed, "a live stream to wait for");
    return await_mark(end_of(stream));
}

CUresult cuCtxSynchronize(void) {
    ENTER();
    for (CUstream stream = newest; stream; stream = stream->older) {
        if (stream->context == current_context()) {
            await_mark(end_of(stream));
        }
    }
    return current_context()->fault;
}

CUresult cuGraphCreate(CUgraph *graph, unsigned flags) {
    ENTER();
    require(flags == 0, "a graph without flags");
    *graph = new_zeros(sizeof **graph);
    (*graph)->nodes = (struct CUstream_st){.context = current_context(), .graph = *graph};
    return CUDA_SUCCESS;
}

CUstream next_node(CUgraphNode *node, CUgraph graph, const CUgraphNode *before, size_t count,
                   node_kind kind) {
    require(!graph->lacks_edge && (count == 0 || (uintptr_t)*before == graph->last_node),
            "a graph that is one chain");
    graph->lacks_edge = count == 0 && graph->last_node != 0;
    graph->earlier_kind = graph->last_kind;
    graph->last_kind = kind;
    *node = (CUgraphNode)++graph->last_node;
    return &graph->nodes;
}

#if CUDA_VERSION >= 12030
CUresult cuGraphAddDependencies_v2(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                   const CUgraphEdgeData *edge, size_t count) {
    ENTER();
    require(count == 1 && (uintptr_t)*to == graph->last_node &&
                (uintptr_t)*from == graph->last_node - 1,
            "a graph that is one chain");
    require(edge->type == CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC && graph->earlier_kind != COPY &&
                graph->last_kind == WAITING_KERNEL,
            "an early start only for a kernel that waits, after another kernel");
    graph->lacks_edge = false;
    (void)log_call(STANDIN_EARLY_START);
    return CUDA_SUCCESS;
}
#endif

CUresult cuGraphInstantiateWithFlags(CUgraphExec *made, CUgraph graph, unsigned long long flags) {
    ENTER();
    require(flags == 0 && !graph->lacks_edge, "a graph that is one chain, without flags");
    *made = new_zeros(sizeof **made);
    (*made)->graph = graph;
    return CUDA_SUCCESS;
}

CUresult cuGraphLaunch(CUgraphExec launched, CUstream stream) {
    ENTER();
    require(launched->graph != NULL, "a live graph");
    for (const operation *each = launched->graph->nodes.pending.first; each; each = each->next) {
        submit(stream, each->work, each->argument, each->bytes);
    }
    return CUDA_SUCCESS;
}

CUresult cuGraphDestroy(CUgraph graph) {
    ENTER();
    return graph ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGraphExecDestroy(CUgraphExec destroyed) {
    ENTER();
    require(destroyed->graph != NULL, "a live graph to destroy");
    destroyed->graph = NULL;
    return CUDA_SUCCESS;
}
