#include "vector.h"

#include <ferry/vector.h>

#include <math.h>

#define DEFINE_ENQUEUE(name, real)                                                                 \
    static ferry_status name(ferry_queue *queue, const vector_problem *p) {                        \
        real *out = p->out;                                                                        \
        const real *x = p->x, *y = p->y;                                                           \
        if (p->work == VECTOR_DOT) {                                                               \
            return ferry_dot(queue, out, x, y, p->n);                                              \
        }                                                                                          \
        return p->work == VECTOR_NORM ? ferry_norm(queue, out, x, p->n)                            \
                                      : ferry_axpy(queue, out, p->a, x, p->n);                     \
    }

DEFINE_ENQUEUE(enqueue_f32, float)
DEFINE_ENQUEUE(enqueue_f64, double)

static void vector_ferry(bench_call *call) {
    const vector_problem *p = call->problem;
    bench_require((p->type == BENCH_F32 ? enqueue_f32 : enqueue_f64)(call->queue, p));
}

/* Sums of pieces keep the error well below the tolerance, however few threads there are. */
static double reference_dot(bench_type type, const void *x, const void *y, size_t n) {
    const size_t piece = BENCH_POW2(14);
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (size_t at = 0; at < n; at += piece) {
        double part = 0;
        for (size_t i = at; i < at + piece && i < n; i++) {
            part += bench_load(type, x, i) * bench_load(type, y, i);
        }
        sum += part;
    }
    return sum;
}

static void compare_sums(bench_session *session, const bench_case *self, vector_work work,
                         bool stays_on_device) {
    size_t n = self->size, elem_size = bench_type_size(self->type);
    bench_input x = bench_random(session, self->type, n, 0);
    bench_input y = work == VECTOR_DOT ? bench_random(session, self->type, n, 1) : x;
    void *out = (stays_on_device ? bench_device_array : bench_pinned_array)(session, 1, elem_size);
    vector_problem problem = {work, self->type, out, x.device, y.device, .n = n};

    double sum = reference_dot(self->type, x.host, y.host, n);
    void *expected = bench_host_array(session, 1, elem_size);
    bench_store(self->type, expected, 0, work == VECTOR_DOT ? sum : sqrt(sum));
    /* Both results grow as the root of n. */
    double any_order = 256 * bench_type_epsilon(self->type) * sqrt((double)n);

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = vector_ferry,
        .peers = {{"cuBLAS", BENCH_CUDA_STREAM, BENCH_CUDA_LIBRARY(vector_cublas), self->target,
                   .variants = stays_on_device ? 1 : 2}},
        .outputs = {{out, expected, 1, self->type, any_order}},
        .bytes = (work == VECTOR_DOT ? 2 : 1) * n * elem_size,
    };
    bench_compare(session, &comparison);
}

/* Timed runs just go on adding, so that no copy comes between them. */
static void restore_y(bench_call *call) {
    const vector_problem *p = call->problem;
    if (call->checked) {
        bench_copy(call->session, p->out, p->y, p->n * bench_type_size(p->type));
    }
}

static void run_axpy(bench_session *session, const bench_case *self) {
    const double a = 0.375;
    bench_type type = self->type;
    size_t n = self->size, elem_size = bench_type_size(type);
    bench_input x = bench_random(session, type, n, 0);
    bench_input y = bench_random(session, type, n, 1);
    void *a_on_host = bench_host_array(session, 1, elem_size);
    bench_store(type, a_on_host, 0, a);
    vector_problem problem = {.work = VECTOR_AXPY,
                              .type = type,
                              .out = bench_upload(session, y.device, n, elem_size),
                              .x = x.device,
                              .y = y.device,
                              .n = n,
                              .a = a,
                              .a_on_device = bench_upload(session, a_on_host, 1, elem_size)};

    void *expected = bench_host_array(session, n, elem_size);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        bench_store(type, expected, i,
                    a * bench_load(type, x.host, i) + bench_load(type, y.host, i));
    }

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = vector_ferry,
        .peers = {{"cuBLAS", BENCH_CUDA_STREAM, BENCH_CUDA_LIBRARY(vector_cublas), self->target,
                   .variants = 2}},
        .outputs = {{problem.out, expected, n, type, 2 * bench_type_epsilon(type)}},
        .prepare = restore_y,
        .bytes = 3 * n * elem_size,
    };
    bench_compare(session, &comparison);
}

#define DEFINE_RUN(name, work, stays_on_device)                                                    \
    static void name(bench_session *session, const bench_case *self) {                             \
        compare_sums(session, self, work, stays_on_device);                                        \
    }

DEFINE_RUN(run_dot, VECTOR_DOT, false)
DEFINE_RUN(run_norm, VECTOR_NORM, false)
DEFINE_RUN(run_device_dot, VECTOR_DOT, true)
DEFINE_RUN(run_device_norm, VECTOR_NORM, true)

#define LONG(name, run, type)                                                                      \
    {name, run, type, BENCH_ON_GPU, BENCH_POW2(28), 100003, BENCH_SPEED(1.0)}
#define SHORT(name, run, type)                                                                     \
    {name, run, type, BENCH_ON_GPU, BENCH_POW2(16), 1003, BENCH_SPEED(1.2)}
#define ON_CPU(name, run, type)                                                                    \
    {name, run, type, BENCH_ON_CPU, BENCH_POW2(24), 100003, BENCH_UNJUDGED}

static const bench_case cases[] = {
    LONG("vector/dot/f32", run_dot, BENCH_F32),
    LONG("vector/dot/f64", run_dot, BENCH_F64),
    LONG("vector/norm/f32", run_norm, BENCH_F32),
    LONG("vector/norm/f64", run_norm, BENCH_F64),
    LONG("vector/axpy/f32", run_axpy, BENCH_F32),
    LONG("vector/axpy/f64", run_axpy, BENCH_F64),
    SHORT("vector/dot/f32", run_dot, BENCH_F32),
    SHORT("vector/dot/f64", run_dot, BENCH_F64),
    SHORT("vector/norm/f32", run_norm, BENCH_F32),
    SHORT("vector/norm/f64", run_norm, BENCH_F64),
    SHORT("vector/axpy/f32", run_axpy, BENCH_F32),
    SHORT("vector/axpy/f64", run_axpy, BENCH_F64),
    SHORT("vector/dot/device/f32", run_device_dot, BENCH_F32),
    SHORT("vector/dot/device/f64", run_device_dot, BENCH_F64),
    SHORT("vector/norm/device/f32", run_device_norm, BENCH_F32),
    SHORT("vector/norm/device/f64", run_device_norm, BENCH_F64),
    ON_CPU("vector/dot/f32", run_dot, BENCH_F32),
    ON_CPU("vector/dot/f64", run_dot, BENCH_F64),
    ON_CPU("vector/norm/f32", run_norm, BENCH_F32),
    ON_CPU("vector/norm/f64", run_norm, BENCH_F64),
    ON_CPU("vector/axpy/f32", run_axpy, BENCH_F32),
    ON_CPU("vector/axpy/f64", run_axpy, BENCH_F64),
    ON_CPU("vector/dot/device/f64", run_device_dot, BENCH_F64),
    ON_CPU("vector/norm/device/f32", run_device_norm, BENCH_F32),
};
BENCH_FAMILY(cases);
