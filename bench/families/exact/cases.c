#include "exact.h"

#include <ferry/exact.h>
#include <math.h>
#include <string.h>

enum { exponent_fields = 2047 };

static void total_ferry(bench_call *call) {
    const exact_problem *p = call->problem;
    if (p->type == BENCH_F32) {
        bench_require(p->y == NULL ? ferry_sum_exact_f32(call->queue, p->result, p->x, p->n)
                                   : ferry_dot_exact_f32(call->queue, p->result, p->x, p->y, p->n));
    } else {
        bench_require(p->y == NULL ? ferry_sum_exact_f64(call->queue, p->result, p->x, p->n)
                                   : ferry_dot_exact_f64(call->queue, p->result, p->x, p->y, p->n));
    }
}

/* Signed significands, added up for each exponent field. */
static void add_to_bins(__int128_t *bins, double value) {
    int64_t bits = __builtin_bit_cast(int64_t, value);
    int64_t field = bits >> 52 & 0x7FF;
    int64_t significand = (bits & 0xFFFFFFFFFFFFF) | (int64_t)(field != 0) << 52;
    bins[field != 0 ? field : 1] += (__int128_t)((bits >> 63 | 1) * significand);
}

static void add_bins(ferry_exact *sum, const __int128_t *bins) {
    for (int field = 1; field < exponent_fields; field++) {
        double unit = ldexp(1, field - 1075);
        bench_require(ferry_exact_add_product(sum, (double)(bins[field] & 0xFFFFFFFFFFFF), unit));
        bench_require(ferry_exact_add_product(sum, ldexp((double)(bins[field] >> 48), 48), unit));
    }
}

/* The rounded result, with the tolerance that a plain sum needs. */
static bench_output expect_total(bench_session *session, const exact_problem *p, const void *x,
                                 const void *y) {
    ferry_exact sum = {0};
    double magnitude = 0;
#pragma omp parallel reduction(+ : magnitude)
    {
        __int128_t bins[exponent_fields] = {0};
#pragma omp for nowait
        for (size_t i = 0; i < p->n; i++) {
            double term = bench_load(p->type, x, i);
            if (y != NULL) {
                double factor = bench_load(p->type, y, i);
                add_to_bins(bins, fma(term, factor, -(term * factor)));
                term *= factor;
            }
            add_to_bins(bins, term);
            magnitude += fabs(term);
        }
#pragma omp critical
        add_bins(&sum, bins);
    }
    void *expected = bench_host_array(session, 1, bench_type_size(p->type));
    bench_require(p->type == BENCH_F32 ? ferry_exact_round_f32(expected, &sum)
                                       : ferry_exact_round_f64(expected, &sum));
    return (bench_output){p->result, expected, 1, p->type,
                          4 * bench_type_epsilon(p->type) * magnitude};
}

/* The tolerance is for the peers alone. */
static void total_ferry_checked(bench_call *call) {
    total_ferry(call);
    const exact_problem *p = call->problem;
    if (call->checked) {
        uint64_t actual = 0;
        bench_copy(call->session, &actual, p->result, bench_type_size(p->type));
        if (memcmp(&actual, p->exact, bench_type_size(p->type)) != 0) {
            bench_fail("Ferry's sum is not the correctly rounded one");
        }
    }
}

static void compare(bench_session *session, const bench_case *self, bench_input x, bench_input y) {
    size_t size = bench_type_size(self->type);
    exact_problem problem = {.type = self->type,
                             .result = bench_device_array(session, 1, size),
                             .x = x.device,
                             .y = y.device,
                             .n = self->size};
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = total_ferry_checked,
        .peers = {{"CUB, plain", BENCH_CUDA_STREAM, BENCH_CUDA(plain_total_cub),
                   .target = self->target},
                  {"OpenMP simd, plain", BENCH_HOST_THREADS, plain_total_openmp,
                   .target = self->target}},
        .outputs = {expect_total(session, &problem, x.host, y.host)},
        .bytes = (y.host != NULL ? 2 : 1) * self->size * size,
    };
    if (self->type == BENCH_F32 && y.host == NULL) {
        comparison.peers[2] = (bench_peer){"CUB, reproducible", BENCH_CUDA_STREAM,
                                           REPRODUCIBLE_SUM_CUB, .target = BENCH_SPEED(1.0)};
    }
    problem.exact = comparison.outputs[0].expected;
    bench_compare(session, &comparison);
}

static void run_sum(bench_session *session, const bench_case *self) {
    compare(session, self, bench_random(session, self->type, self->size, 0), (bench_input){0});
}

static void run_dot(bench_session *session, const bench_case *self) {
    compare(session, self, bench_random(session, self->type, self->size, 0),
            bench_random(session, self->type, self->size, 1));
}

/* Every exponent is as likely, from the subnormals to where a plain sum would overflow. */
static void run_wide_sum(bench_session *session, const bench_case *self) {
    const uint64_t *bits = bench_random(session, BENCH_U64, self->size, 0).host;
    uint64_t *host = bench_host_array(session, self->size, sizeof *host);
#pragma omp parallel for
    for (size_t i = 0; i < self->size; i++) {
        uint64_t field = (bits[i] >> 1 & UINT64_MAX >> 2) % (exponent_fields - 22);
        host[i] = (bits[i] & 0x800FFFFFFFFFFFFF) | field << 52;
    }
    void *device = bench_device_array(session, self->size, sizeof *host);
    bench_copy(session, device, host, self->size * sizeof *host);
    compare(session, self, (bench_input){host, device}, (bench_input){0});
}

enum { quick = 100003 };

static const bench_case cases[] = {
    {"exact/sum/f64", run_sum, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(0.8)},
    {"exact/wide/f64", run_wide_sum, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(28), quick,
     BENCH_SPEED(0.2)},
    {"exact/dot/f64", run_dot, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_UNJUDGED},
    {"exact/sum/f32", run_sum, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_UNJUDGED},
    {"exact/dot/f32", run_dot, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_UNJUDGED},
    {"exact/sum/f64", run_sum, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(16), 33, BENCH_UNJUDGED},
    {"exact/sum/f64", run_sum, BENCH_F64, BENCH_ON_CPU, BENCH_POW2(24), quick, BENCH_UNJUDGED},
    {"exact/wide/f64", run_wide_sum, BENCH_F64, BENCH_ON_CPU, BENCH_POW2(24), quick,
     BENCH_UNJUDGED},
    {"exact/dot/f64", run_dot, BENCH_F64, BENCH_ON_CPU, BENCH_POW2(24), quick, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
