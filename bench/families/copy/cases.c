/* Flat copies and blocks of matrices, by each route. */
#include "copy.h"

#include <ferry/copy.h>

#include <math.h>

enum { leading_dimension = 8192, judged_blocks = 15 };

static void flat_ferry(bench_call *call) {
    const ferry_box_transfer *copy = ((const copy_problem *)call->problem)->copies;
    bench_require(ferry_copy(call->queue, copy->dst.data, copy->src.data, copy->extent.size[0]));
}

static void block_ferry(bench_call *call) {
    const ferry_box_transfer *copy = ((const copy_problem *)call->problem)->copies;
    bench_require(ferry_copy_box(call->queue, copy->dst, copy->src, copy->extent, copy->elem_size));
}

/* Within a device, memory is both read and written. */
static size_t traffic(copy_memory to, copy_memory from, size_t bytes) {
    return to == from ? 2 * bytes : bytes;
}

/* CUDA stages such a copy on the calling thread, and Ferry on up to eight. */
static bool is_pageable(copy_memory to, copy_memory from) {
    return to == copy_pageable || from == copy_pageable;
}

static void run_flat(bench_session *session, const bench_case *self, copy_memory to,
                     copy_memory from) {
    size_t count = self->size / sizeof(float);
    const void *expected = NULL;
    const void *src = copy_input(session, &expected, from, BENCH_F32, count);
    void *dst = copy_array(session, to, count, sizeof(float));
    const ferry_box_transfer copy = {{.data = dst}, {.data = (void *)src}, {{self->size, 1, 1}}, 1};
    const bench_comparison comparison = {
        .problem = &(copy_problem){&copy, 1, to, from},
        .ferry = flat_ferry,
        .peers = {{is_pageable(to, from) ? "cudaMemcpy" BENCH_ONE_THREAD : "cudaMemcpy",
                   BENCH_CUDA_STREAM, BENCH_CUDA(copy_flat_cuda), .target = self->target},
                  {"OpenMP memcpy", BENCH_OPENMP_TARGET, .run = copy_flat_openmp}},
        .outputs = {{dst, expected, count, BENCH_F32, 0}},
        .bytes = traffic(to, from, self->size),
    };
    bench_compare(session, &comparison);
}

/* Of the blocks that have run on a GPU since the last mean. */
static struct {
    size_t count;
    double product;
} speeds = {0, 1};

static void run_block(bench_session *session, const bench_case *self, copy_memory to,
                      copy_memory from) {
    size_t rows = self->size;
    bool quick = rows == self->quick_size;
    size_t full_cols = rows >= 4096 ? rows : leading_dimension;
    size_t cols = quick ? 50 : full_cols;
    ferry_extent matrix = ferry_extent_2d(quick ? 100 : leading_dimension, cols);
    size_t count = matrix.size[0] * cols;
    const void *values = NULL;
    const void *src = copy_input(session, &values, from, BENCH_F32, count);
    void *dst = copy_array(session, to, count, sizeof(float));
    const ferry_box_transfer copy = {ferry_pitched_packed(dst, matrix),
                                     ferry_pitched_packed(src, matrix), ferry_extent_2d(rows, cols),
                                     sizeof(float)};
    void *expected = bench_host_array(session, count, sizeof(float));
    copy_by_rows(expected, values, &copy);

    const bench_comparison comparison = {
        .problem = &(copy_problem){&copy, 1, to, from},
        .ferry = block_ferry,
        .peers = {{is_pageable(to, from) ? "cudaMemcpy2D" BENCH_ONE_THREAD : "cudaMemcpy2D",
                   BENCH_CUDA_STREAM, BENCH_CUDA(copy_2d_cuda), .target = self->target},
                  {"OpenMP rect", BENCH_OPENMP_TARGET, copy_rect_openmp, .slow = true},
                  {"OpenMP rows", BENCH_HOST_THREADS, .run = copy_rows_on_host}},
        .outputs = {{dst, expected, count, BENCH_F32, 0}},
        .bytes = traffic(to, from, rows * cols * sizeof(float)),
    };
    double speed = bench_compare(session, &comparison);
    if (self->devices == BENCH_ON_GPU && comparison.peers[0].run != NULL && speed > 0) {
        speeds.count++;
        speeds.product *= speed;
    }
}

/* It has a row only if every block has run. */
static void run_mean(bench_session *session, const bench_case *self) {
    if (speeds.count == judged_blocks) {
        bench_report_speed(session, "cudaMemcpy2D", pow(speeds.product, 1 / (double)speeds.count),
                           self->target);
    }
    speeds.count = 0;
    speeds.product = 1;
}

#define DEFINE_ROUTE(route, to, from)                                                              \
    static void run_flat_##route(bench_session *session, const bench_case *self) {                 \
        run_flat(session, self, to, from);                                                         \
    }                                                                                              \
    static void run_block_##route(bench_session *session, const bench_case *self) {                \
        run_block(session, self, to, from);                                                        \
    }

DEFINE_ROUTE(device, copy_on_device, copy_on_device)
DEFINE_ROUTE(pinned_up, copy_on_device, copy_pinned)
DEFINE_ROUTE(pinned_down, copy_pinned, copy_on_device)
DEFINE_ROUTE(pageable_up, copy_on_device, copy_pageable)
DEFINE_ROUTE(pageable_down, copy_pageable, copy_on_device)

/* The size counts bytes. */
#define FLAT(name, route, speed)                                                                   \
    {"copy/" name,   run_flat_##route, BENCH_F32,         BENCH_ON_GPU,                            \
     BENCH_POW2(28), 600000,           BENCH_SPEED(speed)}

/* The size counts rows. Both matrices are column-major, with a leading dimension of 8,192. A block
 * of 4,096 rows is square, and the others have 8,192 columns. */
#define BLOCK(name, route, rows, quick_rows)                                                       \
    {"block/" name, run_block_##route, BENCH_F32, BENCH_ON_GPU, rows, quick_rows, BENCH_SPEED(0.95)}
#define BLOCKS(name, route)                                                                        \
    BLOCK(name, route, 4096, 96), BLOCK(name, route, 64, 33), BLOCK(name, route, 1, 2)

static const bench_case cases[] = {
    FLAT("device", device, 0.98),
    FLAT("pinned-up", pinned_up, 0.98),
    FLAT("pinned-down", pinned_down, 0.98),
    FLAT("pageable-up", pageable_up, 2),
    FLAT("pageable-down", pageable_down, 2),
    BLOCKS("device", device),
    BLOCKS("pinned-up", pinned_up),
    BLOCKS("pinned-down", pinned_down),
    BLOCKS("pageable-up", pageable_up),
    BLOCKS("pageable-down", pageable_down),
    {"block/geometric-mean", run_mean, BENCH_F32, BENCH_ON_GPU, judged_blocks, 1, BENCH_SPEED(1.3)},
    {"block/device", run_block_device, BENCH_F32, BENCH_ON_CPU, 4096, 96, BENCH_UNJUDGED},
    {"block/device", run_block_device, BENCH_F32, BENCH_ON_CPU, 64, 33, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
