#include "indexed.h"

#include <ferry/adjacent.h>
#include <ferry/copy.h>
#include <ferry/gather.h>
#include <ferry/iota.h>
#include <ferry/search.h>

static ferry_status enqueue(ferry_queue *queue, const indexed_problem *p) {
    uint32_t *out = p->out;
    switch (p->work) {
    case INDEXED_DIFFERENCE:
        return ferry_adjacent_difference(queue, out, p->in, p->n);
    case INDEXED_DIFFERENCE_IN_PLACE:
        return ferry_adjacent_difference(queue, out, out, p->n);
    case INDEXED_GATHER:
        return ferry_gather(queue, out, p->in, p->keys, p->in_count, p->n);
    case INDEXED_SCATTER:
        return ferry_scatter(queue, out, p->in, p->keys, p->n, p->n);
    case INDEXED_IOTA:
        return ferry_iota(queue, out, p->n, 5, 3);
    case INDEXED_LOWER_BOUND:
        return ferry_lower_bound(queue, p->out, p->in, p->keys, p->in_count, p->n);
    case INDEXED_UPPER_BOUND:
        break;
    }
    return ferry_upper_bound(queue, p->out, p->in, p->keys, p->in_count, p->n);
}

static void indexed_ferry(bench_call *call) {
    bench_require(enqueue(call->queue, call->problem));
}

static void restore_input(bench_call *call) {
    const indexed_problem *p = call->problem;
    bench_copy(call->session, p->out, p->in, p->n * sizeof *p->in);
}

static void compare(bench_session *session, const bench_case *self, indexed_problem problem,
                    const void *expected, size_t bytes_per_element) {
    problem.out = bench_device_array(session, problem.n, bench_type_size(self->type));
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = indexed_ferry,
        .peers = {{"Thrust", BENCH_CUDA_STREAM, BENCH_CUDA(indexed_thrust_cuda),
                   .target = self->target},
                  BENCH_ONEDPL(BENCH_CPU_PEER(indexed_onedpl), self->target)},
        .outputs = {{problem.out, expected, problem.n, self->type, 0}},
        .prepare = problem.work == INDEXED_DIFFERENCE_IN_PLACE ? restore_input : NULL,
        .bytes = problem.n * bytes_per_element,
    };
    if (problem.work == INDEXED_DIFFERENCE || problem.work == INDEXED_DIFFERENCE_IN_PLACE) {
        comparison.peers[0] = (bench_peer){"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(difference_cub),
                                           self->target, .variants = 2};
    }
    bench_compare(session, &comparison);
}

static const uint32_t *on_device(bench_session *session, const uint32_t *host, size_t count) {
    uint32_t *device = bench_device_array(session, count, sizeof *device);
    bench_copy(session, device, host, count * sizeof *device);
    return device;
}

static void compare_differences(bench_session *session, const bench_case *self, indexed_work work) {
    bench_input in = bench_random(session, BENCH_U32, self->size, 0);
    const uint32_t *host = in.host;
    uint32_t *expected = bench_host_array(session, self->size, sizeof *expected);
#pragma omp parallel for
    for (size_t i = 0; i < self->size; i++) {
        expected[i] = host[i] - (i > 0 ? host[i - 1] : 0);
    }
    compare(session, self, (indexed_problem){.work = work, .in = in.device, .n = self->size},
            expected, 2 * sizeof *host);
}

/* The indices are a permutation, since `stride` is 1 or a prime that divides no size. */
static void compare_moves(bench_session *session, const bench_case *self, indexed_work work,
                          size_t stride) {
    size_t n = self->size;
    bench_input in = bench_random(session, BENCH_U32, n, 0);
    const uint32_t *host = in.host;
    uint32_t *indices = bench_host_array(session, n, sizeof *indices);
    uint32_t *expected = bench_host_array(session, n, sizeof *expected);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        size_t index = i * stride % n;
        indices[i] = (uint32_t)index;
        expected[work == INDEXED_SCATTER ? index : i] = host[work == INDEXED_SCATTER ? i : index];
    }
    compare(session, self,
            (indexed_problem){work, NULL, in.device, on_device(session, indices, n), n, n},
            expected, 3 * sizeof *host);
}

/* Random values, in evenly spaced elements. The count is odd, as most are. */
static void compare_bounds(bench_session *session, const bench_case *self, indexed_work work,
                           size_t sorted_count) {
    size_t gap = UINT32_MAX / sorted_count;
    uint32_t *sorted = bench_host_array(session, sorted_count, sizeof *sorted);
    for (size_t i = 0; i < sorted_count; i++) {
        sorted[i] = (uint32_t)(i * gap);
    }
    bench_input values = bench_random(session, BENCH_U32, self->size, 0);
    const uint32_t *host = values.host;
    size_t *expected = bench_host_array(session, self->size, sizeof *expected);
#pragma omp parallel for
    for (size_t i = 0; i < self->size; i++) {
        size_t position = (host[i] + gap - (work == INDEXED_LOWER_BOUND)) / gap;
        expected[i] = position < sorted_count ? position : sorted_count;
    }
    compare(session, self,
            (indexed_problem){work, NULL, on_device(session, sorted, sorted_count), values.device,
                              sorted_count, self->size},
            expected, sizeof *host + sizeof *expected);
}

static void run_iota(bench_session *session, const bench_case *self) {
    uint32_t *expected = bench_host_array(session, self->size, sizeof *expected);
#pragma omp parallel for
    for (size_t i = 0; i < self->size; i++) {
        expected[i] = (uint32_t)(5 + 3 * i);
    }
    compare(session, self, (indexed_problem){.work = INDEXED_IOTA, .n = self->size}, expected,
            sizeof *expected);
}

#define DEFINE_RUN(name, how, ...)                                                                 \
    static void name(bench_session *session, const bench_case *self) {                             \
        how(session, self, __VA_ARGS__);                                                           \
    }

DEFINE_RUN(run_difference, compare_differences, INDEXED_DIFFERENCE)
DEFINE_RUN(run_in_place, compare_differences, INDEXED_DIFFERENCE_IN_PLACE)
DEFINE_RUN(run_ordered_gather, compare_moves, INDEXED_GATHER, 1)
DEFINE_RUN(run_gather, compare_moves, INDEXED_GATHER, 2654435761)
DEFINE_RUN(run_scatter, compare_moves, INDEXED_SCATTER, 2654435761)
DEFINE_RUN(run_lower, compare_bounds, INDEXED_LOWER_BOUND, self->size / 2 + self->size / 5 + 1)
DEFINE_RUN(run_upper, compare_bounds, INDEXED_UPPER_BOUND, 1001)

#define ON_GPU(name, run, type, exponent, target)                                                  \
    {name, run, type, BENCH_ON_GPU, BENCH_POW2(exponent), 100003, target}
#define ON_CPU(name, run, type, exponent)                                                          \
    {name, run, type, BENCH_ON_CPU, BENCH_POW2(exponent), 100003, BENCH_SPEED(1.0)}

static const bench_case cases[] = {
    ON_GPU("adjacent/u32", run_difference, BENCH_U32, 28, BENCH_SPEED(0.9)),
    ON_GPU("adjacent/in-place/u32", run_in_place, BENCH_U32, 28, BENCH_SPEED(0.9)),
    ON_GPU("gather/ordered/u32", run_ordered_gather, BENCH_U32, 26, BENCH_UNJUDGED),
    ON_GPU("gather/spread/u32", run_gather, BENCH_U32, 26, BENCH_UNJUDGED),
    ON_GPU("scatter/spread/u32", run_scatter, BENCH_U32, 26, BENCH_UNJUDGED),
    ON_GPU("iota/u32", run_iota, BENCH_U32, 26, BENCH_UNJUDGED),
    ON_GPU("bound/lower/long/u32", run_lower, BENCH_U64, 24, BENCH_UNJUDGED),
    ON_GPU("bound/upper/short/u32", run_upper, BENCH_U64, 24, BENCH_UNJUDGED),
    ON_CPU("adjacent/u32", run_difference, BENCH_U32, 24),
    ON_CPU("gather/ordered/u32", run_ordered_gather, BENCH_U32, 24),
    ON_CPU("gather/spread/u32", run_gather, BENCH_U32, 24),
    ON_CPU("scatter/spread/u32", run_scatter, BENCH_U32, 24),
    ON_CPU("iota/u32", run_iota, BENCH_U32, 24),
    ON_CPU("bound/lower/long/u32", run_lower, BENCH_U64, 20),
    ON_CPU("bound/upper/short/u32", run_upper, BENCH_U64, 24),
};
BENCH_FAMILY(cases);
