#include "solver.h"

#include <ferry/copy.h>
#include <ferry/sparse.h>
#include <ferry/vector.h>

/* Even, so that a replay leaves the newest rr where the next one looks for it. */
enum { iterations_in_graph = 10 };

static void record_iterations(bench_call *call) {
    const solver_problem *s = call->problem;
    ferry_queue *queue = call->queue;
    size_t n = s->matrix.rows;
    ferry_csr matrix = FERRY_CSR((const double *)s->matrix.values, s->matrix.columns,
                                 s->matrix.offsets, n, n, s->matrix.nonzeros);
    for (size_t i = 0; i < iterations_in_graph; i++) {
        double *rr = &s->rr[i % 2], *next_rr = &s->rr[1 - i % 2];
        ferry_coefficient alpha = ferry_quotient(rr, s->pq);
        bench_require(ferry_csr_multiply(queue, s->q, matrix, s->p));
        bench_require(ferry_dot(queue, s->pq, s->p, s->q, n));
        bench_require(ferry_axpy(queue, s->x, alpha, s->p, n));
        bench_require(ferry_axpy(queue, s->r, ferry_times(-1, alpha), s->q, n));
        bench_require(ferry_dot(queue, next_rr, s->r, s->r, n));
        bench_require(ferry_axpby(queue, s->p, 1, s->r, ferry_quotient(next_rr, rr), n));
    }
}

static void solver_ferry(bench_call *call) {
    const solver_problem *s = call->problem;
    for (size_t done = 0; done < s->iterations; done += iterations_in_graph) {
        bench_replay(call, record_iterations);
    }
}

static void restart(bench_call *call) {
    const solver_problem *s = call->problem;
    size_t n = s->matrix.rows;
    bench_require(ferry_fill_n(call->queue, s->x, 0, n));
    bench_require(ferry_copy_n(call->queue, s->r, s->b, n));
    bench_require(ferry_copy_n(call->queue, s->p, s->b, n));
    bench_require(ferry_fill_n(call->queue, s->rr, s->first_rr, 1));
}

static void run(bench_session *session, const bench_case *self) {
    csr_matrix host = solver_matrix(session, self->size);
    size_t n = host.rows;
    size_t iterations = (size_t)iterations_in_graph * (self->size == self->quick_size ? 2 : 5);
    bench_input b = bench_random(session, BENCH_F64, n, 0);
    const double *values = bench_upload(session, host.values, host.nonzeros, sizeof *values);
    solver_problem problem = {.matrix = csr_upload(session, host, values),
                              .b = b.device,
                              .x = bench_device_array(session, n, sizeof(double)),
                              .r = bench_device_array(session, n, sizeof(double)),
                              .p = bench_device_array(session, n, sizeof(double)),
                              .q = bench_device_array(session, n, sizeof(double)),
                              .rr = bench_device_array(session, 2, sizeof(double)),
                              .pq = bench_device_array(session, 1, sizeof(double)),
                              .first_rr = solver_dot(b.host, b.host, n),
                              .iterations = iterations};

    const size_t passes = 2 + 3 + 3 + 1 + 3; /* over a vector, in the calls after the product */
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = solver_ferry,
        .peers = {{"cuSPARSE", BENCH_CUDA_STREAM, BENCH_CUDA_LIBRARY(solver_cusparse), self->target,
                   .variants = solver_variants}},
        .outputs = {{problem.x, solver_reference(session, &host, b.host, iterations), n, BENCH_F64,
                     1e-9}},
        .prepare = restart,
        .bytes = iterations * (csr_traffic(&host) + passes * n * sizeof(double)),
        .operations = iterations,
    };
    bench_compare(session, &comparison);
}

/* The size is the side of the cube. */
static const bench_case cases[] = {
    {"solver/cg/f64", run, BENCH_F64, BENCH_ON_GPU, 32, 13, BENCH_SPEED(3.0)},
    {"solver/cg/f64", run, BENCH_F64, BENCH_ON_GPU, 128, 17, BENCH_SPEED(1.0)},
    {"solver/cg/f64", run, BENCH_F64, BENCH_ON_CPU, 32, 13, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
