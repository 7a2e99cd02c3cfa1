#include "csr.h"

#include <ferry/sparse.h>

#define MULTIPLY(real, queue, p)                                                                   \
    ferry_csr_multiply(queue, (real *)(p)->y,                                                      \
                       FERRY_CSR((const real *)(p)->matrix.values, (p)->matrix.columns,            \
                                 (p)->matrix.offsets, (p)->matrix.rows, (p)->matrix.rows,          \
                                 (p)->matrix.nonzeros),                                            \
                       (const real *)(p)->x)

static void csr_ferry(bench_call *call) {
    const csr_problem *p = call->problem;
    bench_require(p->matrix.type == BENCH_F32 ? MULTIPLY(float, call->queue, p)
                                              : MULTIPLY(double, call->queue, p));
}

static void compare(bench_session *session, const bench_case *self, csr_matrix host) {
    size_t elem_size = bench_type_size(self->type);
    bench_input values = bench_random(session, self->type, host.nonzeros, 0);
    bench_input x = bench_random(session, self->type, host.rows, 1);
    host.type = self->type;
    host.values = values.host;
    csr_problem problem = {bench_device_array(session, host.rows, elem_size),
                           csr_upload(session, host, values.device), x.device};

    void *expected = bench_host_array(session, host.rows, elem_size);
    csr_reference(expected, &host, x.host);
    double any_order = 8 * bench_type_epsilon(self->type) * (double)host.longest_row;

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = csr_ferry,
        .peers = {{"cuSPARSE", BENCH_CUDA_STREAM, BENCH_CUDA_LIBRARY(csr_cusparse), self->target,
                   .variants = csr_algorithms}},
        .outputs = {{problem.y, expected, host.rows, self->type, any_order}},
        .bytes = csr_traffic(&host),
    };
    bench_compare(session, &comparison);
}

static void run_7(bench_session *session, const bench_case *self) {
    compare(session, self, csr_stencil(session, self->size, 7));
}

static void run_27(bench_session *session, const bench_case *self) {
    compare(session, self, csr_stencil(session, self->size, 27));
}

static void run_power(bench_session *session, const bench_case *self) {
    compare(session, self, csr_power_law(session, self->size));
}

/* A stencil's size is the side of its cube. */
static const bench_case cases[] = {
    {"csr/7-point/f64", run_7, BENCH_F64, BENCH_ON_GPU, 256, 23, BENCH_SPEED(1.0)},
    {"csr/27-point/f64", run_27, BENCH_F64, BENCH_ON_GPU, 160, 17, BENCH_SPEED(1.0)},
    {"csr/27-point/f32", run_27, BENCH_F32, BENCH_ON_GPU, 160, 17, BENCH_SPEED(1.0)},
    {"csr/power-law/f64", run_power, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(22), 10007,
     BENCH_SPEED(1.0)},
    {"csr/7-point/f64", run_7, BENCH_F64, BENCH_ON_CPU, 128, 23, BENCH_UNJUDGED},
    {"csr/27-point/f64", run_27, BENCH_F64, BENCH_ON_CPU, 80, 17, BENCH_UNJUDGED},
    {"csr/27-point/f32", run_27, BENCH_F32, BENCH_ON_CPU, 80, 17, BENCH_UNJUDGED},
    {"csr/power-law/f64", run_power, BENCH_F64, BENCH_ON_CPU, BENCH_POW2(19), 10007,
     BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
