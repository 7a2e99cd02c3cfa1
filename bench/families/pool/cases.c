#include "pool.h"

#include <ferry/ferry.h>

#include <stdlib.h>

typedef struct heap {
    bench_call call;
    pool_allocator allocator;
    size_t live;
    struct slot {
        void *block;
        size_t bytes;
    } slots[];
} heap;

static void release_heap(void *scratch) {
    heap *own = scratch;
    for (size_t i = 0; i < own->live; i++) {
        own->allocator.release(&own->call, own->slots[i].block);
    }
    free(own);
}

static heap *fill_heap(bench_call *call, pool_allocator allocator) {
    const pool_problem *p = call->problem;
    heap *made = malloc(sizeof *made + p->live * sizeof *made->slots);
    if (made == NULL) {
        bench_fail("no memory for %zu slots", p->live);
    }
    *made = (heap){*call, allocator, p->live};
    for (size_t i = 0; i < p->live; i++) {
        size_t bytes = sizeof(uint32_t) + p->random[i] % p->largest;
        made->slots[i] = (struct slot){allocator.allocate(call, bytes), bytes};
    }
    call->release = release_heap;
    return made;
}

static size_t slot_of_turn(const pool_problem *p, size_t turn, size_t which) {
    if (p->live < 2) {
        bench_fail("a turn needs two live blocks");
    }
    size_t first = p->random[2 * turn] % p->live;
    return which == 0 ? first : (first + 1 + p->random[2 * turn + 1] % (p->live - 1)) % p->live;
}

/* Two slots that shared a block would end with the same mark. */
static void mark_and_read(const bench_call *call, const heap *own) {
    const pool_problem *p = call->problem;
    for (size_t i = 0; i < 2 * p->turns; i++) {
        uint32_t slot = (uint32_t)slot_of_turn(p, i / 2, i % 2);
        bench_require(ferry_fill(call->queue, own->slots[slot].block, &slot, 1, sizeof slot));
    }
    for (size_t i = 0; i < 2 * p->turns; i++) {
        const void *block = own->slots[slot_of_turn(p, i / 2, i % 2)].block;
        bench_require(ferry_copy(call->queue, &p->marks[i], block, sizeof *p->marks));
    }
    bench_require(ferry_queue_wait(call->queue));
}

/* Ferry's copies can then read a peer's blocks. */
static void for_foreign_blocks(const bench_call *call, const heap *own, bool registers) {
    ferry_device *device = ferry_queue_device(call->queue);
    for (size_t i = 0; i < own->live; i++) {
        void *block = own->slots[i].block;
        bench_require(registers ? ferry_register(device, block, own->slots[i].bytes, 1)
                                : ferry_unregister(block));
    }
}

void pool_churn(bench_call *call, pool_allocator allocator) {
    const pool_problem *p = call->problem;
    if (call->scratch == NULL) {
        call->scratch = fill_heap(call, allocator);
    }
    heap *own = call->scratch;
    for (size_t turn = 0; turn < p->turns; turn++) {
        struct slot *a = &own->slots[slot_of_turn(p, turn, 0)];
        struct slot *b = &own->slots[slot_of_turn(p, turn, 1)];
        size_t a_bytes = a->bytes;
        allocator.release(call, a->block);
        allocator.release(call, b->block);
        *a = (struct slot){allocator.allocate(call, b->bytes), b->bytes};
        *b = (struct slot){allocator.allocate(call, a_bytes), a_bytes};
    }
    if (call->checked && !allocator.is_foreign) {
        mark_and_read(call, own);
    } else if (call->checked) {
        for_foreign_blocks(call, own, true);
        mark_and_read(call, own);
        for_foreign_blocks(call, own, false);
    }
}

static void pool_ferry(bench_call *call) {
    pool_churn(call, pool_of_ferry());
}

static void run(bench_session *session, const bench_case *self) {
    enum { few = 100, turns = 500 };
    size_t live = self->size;
    size_t draws = live + (size_t)2 * turns;
    pool_problem problem = {bench_random(session, BENCH_U32, draws, 0).host,
                            bench_device_array(session, (size_t)2 * turns, sizeof(uint32_t)), live,
                            turns, live < few ? BENCH_POW2(26) : BENCH_POW2(12)};
    uint32_t *expected = bench_host_array(session, (size_t)2 * turns, sizeof *expected);
    for (size_t i = 0; i < (size_t)2 * turns; i++) {
        expected[i] = (uint32_t)slot_of_turn(&problem, i / 2, i % 2);
    }
    bench_compare(
        session,
        &(bench_comparison){.problem = &problem,
                            .ferry = pool_ferry,
                            .peers = {{"cudaMallocAsync", BENCH_CUDA_STREAM, BENCH_CUDA(pool_cuda),
                                       .target = self->target}},
                            .outputs = {{problem.marks, expected, (size_t)2 * turns, BENCH_U32, 0}},
                            .operations = (size_t)2 * turns});
}

static const bench_case cases[] = {
    {"pool/few-live", run, BENCH_U32, BENCH_ON_GPU, 10, 10, BENCH_SPEED(1.0)},
    {"pool/many-live", run, BENCH_U32, BENCH_ON_GPU, 100000, 200, BENCH_SPEED(1.0)},
    {"pool/many-live", run, BENCH_U32, BENCH_ON_CPU, 100000, 200, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
