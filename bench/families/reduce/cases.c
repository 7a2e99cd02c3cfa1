#include "reduce.h"

#include <ferry/ferry.h>

typedef struct dot_inputs {
    const float *x, *y;
} dot_inputs;

static inline float product_at(size_t i, dot_inputs in) {
    return in.x[i] * in.y[i];
}

#define FERRY_NAME dot
#define FERRY_TYPE float
#define FERRY_OPERATOR(a, b) ((a) + (b))
#define FERRY_IDENTITY 0.0f
#define FERRY_COMMUTATIVE 1
#define FERRY_CONTEXT dot_inputs
#define FERRY_INDEX_FUNCTION product_at
#include <ferry/algo/reduce.h>

static void dot_ferry(bench_call *call) {
    const reduce_problem *p = call->problem;
    bench_require(dot(call->queue, p->result, (dot_inputs){p->x, p->y}, p->n));
}

static void sum_ferry(bench_call *call) {
    const reduce_problem *p = call->problem;
    if (p->type == BENCH_F32) {
        bench_require(ferry_reduce_f32(call->queue, p->result, p->x, p->n, FERRY_SUM));
    } else if (p->type == BENCH_F64) {
        bench_require(ferry_reduce_f64(call->queue, p->result, p->x, p->n, FERRY_SUM));
    } else {
        bench_require(ferry_reduce_i32(call->queue, p->result, p->x, p->n, FERRY_SUM));
    }
}

/* The sum of the host's x, times y unless that is NULL. */
static bench_output expect_total(bench_session *session, const reduce_problem *p, const void *x,
                                 const void *y) {
    bench_type type = p->type;
    long double total = 0;
    /* A reduction clause on a long double would need libatomic. */
#pragma omp parallel firstprivate(type, x, y)
    {
        long double share = 0;
#pragma omp for nowait
        for (size_t i = 0; i < p->n; i++) {
            share += bench_load(type, x, i) * (y == NULL ? 1 : bench_load(type, y, i));
        }
#pragma omp critical
        total += share;
    }
    void *expected = bench_host_array(session, 1, bench_type_size(type));
    bench_store(type, expected, 0, (double)total);

    /* The terms have mean 0. In the worst order, n roundings of totals near sqrt(n) add up like a
     * random walk, to about a tenth of this. */
    double tolerance = (double)p->n * bench_type_epsilon(type);
    return (bench_output){p->result, expected, 1, type, tolerance};
}

/* The tolerance of a long float sum is as large as the total of a tile, so the same code must also
 * sum whole numbers exactly. */
static void compare(bench_session *session, bench_comparison comparison) {
    reduce_problem whole = *(const reduce_problem *)comparison.problem;
    bench_comparison exact = {.problem = &whole};
    if (whole.type == BENCH_F32) {
        unsigned limit = whole.y == NULL ? 128 : 12;
        bench_input x = bench_whole_floats(session, whole.n, limit, 0);
        bench_input y =
            whole.y == NULL ? (bench_input){0} : bench_whole_floats(session, whole.n, limit, 1);
        whole.x = x.device;
        whole.y = y.device;
        exact.outputs[0] = expect_total(session, &whole, x.host, y.host);
        exact.outputs[0].tolerance = 0;
        comparison.second_check = &exact;
    }
    bench_compare(session, &comparison);
}

static void run_sum(bench_session *session, const bench_case *self) {
    size_t elem_size = bench_type_size(self->type);
    bench_input x = bench_random(session, self->type, self->size, 0);
    reduce_problem problem = {self->type, bench_device_array(session, 1, elem_size), x.device, NULL,
                              self->size};
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = sum_ferry,
        .peers = {{"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(sum_cub), .target = self->target},
                  BENCH_TARGET_LOOP("OpenMP target", sum_openmp_target),
                  {"OpenMP simd", BENCH_HOST_THREADS, sum_openmp_simd, .target = self->target}},
        .outputs = {expect_total(session, &problem, x.host, NULL)},
        .bytes = self->size * elem_size,
    };
    compare(session, comparison);
}

static void run_dot(bench_session *session, const bench_case *self) {
    bench_input x = bench_random(session, BENCH_F32, self->size, 0);
    bench_input y = bench_random(session, BENCH_F32, self->size, 1);
    reduce_problem problem = {BENCH_F32, bench_device_array(session, 1, sizeof(float)), x.device,
                              y.device, self->size};
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = dot_ferry,
        .peers = {{"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(dot_cub), .target = self->target},
                  BENCH_TARGET_LOOP("OpenMP target", dot_openmp_target),
                  {"OpenMP simd", BENCH_HOST_THREADS, dot_openmp_simd, .target = self->target}},
        .outputs = {expect_total(session, &problem, x.host, y.host)},
        .bytes = 2 * self->size * sizeof(float),
    };
    compare(session, comparison);
}

enum { quick = 100003 };

static const bench_case cases[] = {
    {"sum/f32", run_sum, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_TIME(1.03)},
    {"sum/f64", run_sum, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(0.95)},
    {"sum/i32", run_sum, BENCH_I32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(0.95)},
    {"dot/f32", run_dot, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(1.0)},
    {"sum/f32", run_sum, BENCH_F32, BENCH_ON_CPU, BENCH_POW2(26), quick, BENCH_SPEED(0.95)},
    {"sum/f64", run_sum, BENCH_F64, BENCH_ON_CPU, BENCH_POW2(26), quick, BENCH_SPEED(0.95)},
    {"sum/i32", run_sum, BENCH_I32, BENCH_ON_CPU, BENCH_POW2(26), quick, BENCH_SPEED(0.95)},
    {"dot/f32", run_dot, BENCH_F32, BENCH_ON_CPU, BENCH_POW2(26), quick, BENCH_UNJUDGED},
    /* From where the launch takes all the time, towards where memory does. */
    {"sweep/sum/f32", run_sum, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(10), 1, BENCH_TIME(1.03)},
    {"sweep/sum/f32", run_sum, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(16), 33, BENCH_TIME(1.03)},
    {"sweep/sum/f32", run_sum, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(20), 1025, BENCH_TIME(1.03)},
    {"sweep/sum/f32", run_sum, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(24), 4099, BENCH_TIME(1.03)},
};
BENCH_FAMILY(cases);
