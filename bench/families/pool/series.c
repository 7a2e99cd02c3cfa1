/* Sizes that the pool has not just freed, from a pool that is warm or has been emptied. */
#include "pool.h"

#include <ferry/ferry.h>

#include <stdlib.h>

typedef struct series {
    bench_call call;
    pool_allocator allocator;
    size_t live;
    void *blocks[];
} series;

static void empty_pool(series *own) {
    for (; own->live > 0; own->live--) {
        own->allocator.release(&own->call, own->blocks[own->live - 1]);
    }
    own->allocator.wait(&own->call);
    own->allocator.trim(&own->call);
}

static void release_series(void *scratch) {
    empty_pool(scratch);
    free(scratch);
}

/* Writes a block's number to its last word, or reads it from there. */
static void move_mark(series *own, void *block, uint32_t number, bool writes) {
    const pool_series_problem *p = own->call.problem;
    ferry_queue *queue = own->call.queue;
    uint32_t *last = (uint32_t *)block + (p->sizes[number] / sizeof *last - 1);
    own->allocator.wait(&own->call);
    if (own->allocator.is_foreign) {
        bench_require(ferry_register(ferry_queue_device(queue), block, p->sizes[number], 1));
    }
    bench_require(writes ? ferry_fill(queue, last, &number, 1, sizeof number)
                         : ferry_copy(queue, &p->marks[number], last, sizeof number));
    bench_require(ferry_queue_wait(queue));
    if (own->allocator.is_foreign) {
        bench_require(ferry_unregister(block));
    }
}

void pool_series(bench_call *call, pool_allocator allocator) {
    const pool_series_problem *p = call->problem;
    series *own = call->scratch;
    if (own == NULL) {
        own = malloc(sizeof *own + p->count * sizeof *own->blocks);
        if (own == NULL) {
            bench_fail("no memory for %zu blocks", p->count);
        }
        *own = (series){*call, allocator, 0};
        call->scratch = own;
        call->release = release_series;
    }
    for (uint32_t i = 0; i < p->count; i++) {
        void *block = allocator.allocate(call, p->sizes[i]);
        if (call->checked) {
            move_mark(own, block, i, true);
        }
        if (p->keeps) {
            own->blocks[own->live++] = block;
            continue;
        }
        if (call->checked) {
            move_mark(own, block, i, false);
        }
        allocator.release(call, block);
    }
    /* Two blocks that were the same would now have one mark. */
    for (uint32_t i = 0; call->checked && i < own->live; i++) {
        move_mark(own, own->blocks[i], i, false);
    }
}

static void series_ferry(bench_call *call) {
    pool_series(call, pool_of_ferry());
}

static void start_empty(bench_call *call) {
    if (call->scratch != NULL) {
        empty_pool(call->scratch);
    }
}

static void compare(bench_session *session, const bench_case *self, const size_t *sizes, bool keeps,
                    bench_function prepare) {
    size_t count = self->size;
    pool_series_problem problem = {sizes, bench_device_array(session, count, sizeof(uint32_t)),
                                   count, keeps};
    uint32_t *expected = bench_host_array(session, count, sizeof *expected);
    for (uint32_t i = 0; i < count; i++) {
        expected[i] = i;
    }
    /* What earlier cases have left in the cache would serve the first run. */
    bench_require(ferry_pool_trim(ferry_device_pool(bench_device(session)), 0));
    bench_compare(session, &(bench_comparison){
                               .problem = &problem,
                               .ferry = series_ferry,
                               .peers = {{"cudaMallocAsync", BENCH_CUDA_STREAM,
                                          BENCH_CUDA(pool_series_cuda), .target = self->target}},
                               .outputs = {{problem.marks, expected, count, BENCH_U32, 0}},
                               .prepare = prepare,
                               .operations = count});
}

/* 1 MiB, 2 MiB and so on. */
static size_t *mebibytes(bench_session *session, size_t count, bool shuffles) {
    size_t *sizes = bench_host_array(session, count, sizeof *sizes);
    const uint32_t *random = bench_random(session, BENCH_U32, count, 0).host;
    for (size_t i = 0; i < count; i++) {
        size_t other = shuffles ? random[i] % (i + 1) : i;
        sizes[i] = sizes[other];
        sizes[other] = (i + 1) * BENCH_POW2(20);
    }
    return sizes;
}

static void run_warm(bench_session *session, const bench_case *self) {
    compare(session, self, mebibytes(session, self->size, true), false, NULL);
}

static void run_cold(bench_session *session, const bench_case *self) {
    compare(session, self, mebibytes(session, self->size, true), false, start_empty);
}

static void run_growing(bench_session *session, const bench_case *self) {
    compare(session, self, mebibytes(session, self->size, false), false, start_empty);
}

static void run_first(bench_session *session, const bench_case *self) {
    size_t *sizes = bench_host_array(session, self->size, sizeof *sizes);
    for (size_t i = 0; i < self->size; i++) {
        sizes[i] = 40000;
    }
    compare(session, self, sizes, true, start_empty);
}

static const bench_case cases[] = {
    {"pool/sizes/warm", run_warm, BENCH_U32, BENCH_ON_GPU, 200, 8, BENCH_SPEED(1.0)},
    {"pool/sizes/cold", run_cold, BENCH_U32, BENCH_ON_GPU, 200, 8, BENCH_SPEED(1.0)},
    {"pool/sizes/growing", run_growing, BENCH_U32, BENCH_ON_GPU, 200, 8, BENCH_SPEED(1.0)},
    {"pool/first", run_first, BENCH_U32, BENCH_ON_GPU, 10000, 100, BENCH_SPEED(2.0)},
    {"pool/sizes/warm", run_warm, BENCH_U32, BENCH_ON_CPU, 200, 8, BENCH_UNJUDGED},
    {"pool/first", run_first, BENCH_U32, BENCH_ON_CPU, 10000, 100, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
