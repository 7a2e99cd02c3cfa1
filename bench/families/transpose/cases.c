#include "transpose.h"

#include <examples/transpose.h>

_Static_assert(transpose_tile == transpose_peer_tile && transpose_columns == transpose_peer_columns,
               "the peers must have the example's tile");

static void transpose_ferry(bench_call *call) {
    const transpose_problem *p = call->problem;
    bench_require(transpose(call->queue, p->out, p->in, p->rows, p->cols));
}

static void run_transpose(bench_session *session, const bench_case *self) {
    size_t side = self->size;
    size_t count = side * side;
    bench_input in = bench_random(session, BENCH_F32, count, 0);
    transpose_problem problem = {bench_device_array(session, count, sizeof(float)), in.device, side,
                                 side, NULL};
    problem.pocl = self->devices == BENCH_ON_CPU ? transpose_pocl_open(&problem) : NULL;

    float *expected = bench_host_array(session, count, sizeof *expected);
#pragma omp parallel for
    for (size_t row = 0; row < side; row++) {
        for (size_t col = 0; col < side; col++) {
            expected[col + row * side] = ((const float *)in.host)[row + col * side];
        }
    }

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = transpose_ferry,
        .peers = {{"CUDA", BENCH_CUDA_STREAM, BENCH_CUDA(transpose_cuda), .target = self->target},
                  {"PoCL", BENCH_HOST_THREADS, .run = problem.pocl ? transpose_pocl_run : NULL}},
        .outputs = {{problem.out, expected, count, BENCH_F32, 0}},
        .bytes = 2 * count * sizeof(float),
    };
    bench_compare(session, &comparison);
    transpose_pocl_close(problem.pocl);
}

/* A size is the side of a square matrix. Powers of two are the worst for a CPU's caches. */
static const bench_case cases[] = {
    {"transpose/f32", run_transpose, BENCH_F32, BENCH_ON_GPU, 16384, 256, BENCH_SPEED(0.95)},
    {"transpose/f32", run_transpose, BENCH_F32, BENCH_ON_GPU, 16001, 331, BENCH_SPEED(0.95)},
    {"transpose/f32", run_transpose, BENCH_F32, BENCH_ON_CPU, 4096, 256, BENCH_UNJUDGED},
    {"transpose/f32", run_transpose, BENCH_F32, BENCH_ON_CPU, 4001, 331, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
