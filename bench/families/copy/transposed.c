/* A transposing copy, against a flat copy of a matrix that is transposed already. */
#include "copy.h"

#include <ferry/copy.h>

#include <string.h>

typedef struct transposed_problem {
    copy_problem flat; /* first, for the peers */
    void *dst;
    const void *src;
    size_t side, elem_size;
} transposed_problem;

static void transposed_ferry(bench_call *call) {
    const transposed_problem *p = call->problem;
    bench_require(ferry_copy_transposed(call->queue, p->dst, p->side, p->src, p->side, p->side,
                                        p->side, p->elem_size));
}

/* By bands of columns, whose lines stay in the cache from one row to the next. */
static void transpose_on_host(char *dst, const char *src, size_t side, size_t elem_size) {
    const size_t band = 8;
#pragma omp parallel for
    for (size_t first = 0; first < side; first += band) {
        for (size_t row = 0; row < side; row++) {
            for (size_t col = first; col < first + band && col < side; col++) {
                memcpy(dst + (col + row * side) * elem_size, src + (row + col * side) * elem_size,
                       elem_size);
            }
        }
    }
}

static void run_transposed(bench_session *session, const bench_case *self) {
    size_t side = self->size;
    size_t elem_size = bench_type_size(self->type);
    size_t bytes = side * side * elem_size;
    bench_input in = bench_random(session, self->type, side * side, 0);
    char *expected = bench_host_array(session, bytes, 1);
    transpose_on_host(expected, in.host, side, elem_size);
    void *ready = bench_device_array(session, bytes, 1);
    bench_copy(session, ready, expected, bytes);
    void *dst = bench_device_array(session, bytes, 1);

    const ferry_box_transfer flat = {{.data = dst}, {.data = ready}, {{bytes, 1, 1}}, 1};
    const transposed_problem problem = {
        {&flat, 1, copy_on_device, copy_on_device}, dst, in.device, side, elem_size};
    const bench_comparison comparison = {
        .problem = &problem,
        .ferry = transposed_ferry,
        .peers = {{"flat cudaMemcpy", BENCH_CUDA_STREAM, BENCH_CUDA(copy_flat_cuda),
                   .target = self->target}},
        .outputs = {{dst, expected, side * side, self->type, 0}},
        .bytes = 2 * bytes,
    };
    bench_compare(session, &comparison);
}

static const bench_case transposed_cases[] = {
    {"transposed/f32", run_transposed, BENCH_F32, BENCH_ON_GPU, 16384, 331, BENCH_SPEED(0.85)},
    {"transposed/f64", run_transposed, BENCH_F64, BENCH_ON_GPU, 8001, 331, BENCH_UNJUDGED},
    {"transposed/f32", run_transposed, BENCH_F32, BENCH_ON_CPU, 4096, 331, BENCH_UNJUDGED},
};
BENCH_FAMILY(transposed_cases);
