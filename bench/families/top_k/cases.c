#include "top_k.h"

#include <ferry/top_k.h>

typedef enum input_kind { RANDOM, ASCENDING, DESCENDING, EQUAL, SKEWED } input_kind;

static void top_k_ferry(bench_call *call) {
    const top_k_problem *p = call->problem;
    const float *in = p->in.device;
    bench_require(ferry_top_k(call->queue, p->values, p->indices, in, p->n, p->k));
}

static void nth_ferry(bench_call *call) {
    const top_k_problem *p = call->problem;
    const float *in = p->in.device;
    bench_require(ferry_nth_element(call->queue, p->values, p->indices, in, p->n, p->k));
}

static float element(input_kind kind, const float *random, size_t i, size_t n) {
    double fraction = (random[i] + 1.0) / 2;
    if (kind == ASCENDING || kind == DESCENDING) {
        size_t place = kind == ASCENDING ? i : n - 1 - i;
        return (float)(2 * ((double)place + fraction) / (double)n - 1);
    }
    /* Skewed values crowd just above 1, so that their high bits tell few of them apart. */
    return kind == SKEWED ? (float)(1 + 0x1p-22 / (1 - fraction)) : random[0];
}

static bench_input input_of_kind(bench_session *session, input_kind kind, size_t n) {
    bench_input random = bench_random(session, BENCH_F32, n, 0);
    if (kind == RANDOM) {
        return random;
    }
    float *host = bench_host_array(session, n, sizeof *host);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        host[i] = element(kind, random.host, i, n);
    }
    return (bench_input){host, bench_upload(session, host, n, sizeof *host)};
}

static void compare(bench_session *session, const bench_case *self, input_kind kind, size_t k) {
    size_t n = self->size;
    bench_input in = input_of_kind(session, kind, n);
    const float *host = in.host;
    size_t *indices = bench_host_array(session, k, sizeof *indices);
    float *values = bench_host_array(session, k, sizeof *values);
    top_k_reference(indices, host, n, k);
    for (size_t i = 0; i < k; i++) {
        values[i] = host[indices[i]];
    }

    top_k_problem problem = {.values = bench_device_array(session, k, sizeof *values),
                             .indices = bench_device_array(session, k, sizeof *indices),
                             .in = in,
                             .n = n,
                             .k = k,
                             .expected = values};
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = top_k_ferry,
        .peers = {{"CUB", BENCH_CUDA_STREAM, TOP_K_CUB, self->target,
                   .is_right = top_k_is_right_set}},
        .outputs = {{problem.values, values, k, BENCH_F32, 0},
                    {problem.indices, indices, k, BENCH_U64, 0}},
        .bytes = n * sizeof *host,
    };
    bench_compare(session, &comparison);
}

static void run_median(bench_session *session, const bench_case *self) {
    size_t n = self->size;
    top_k_problem problem = {.values = bench_device_array(session, 1, sizeof(float)),
                             .indices = bench_device_array(session, 1, sizeof(size_t)),
                             .in = bench_random(session, BENCH_F32, n, 0),
                             .n = n,
                             .k = n / 2};
    const float *host = problem.in.host;
    size_t index = top_k_reference_nth(host, n, problem.k);
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = nth_ferry,
        .outputs = {{problem.values, &host[index], 1, BENCH_F32, 0},
                    {problem.indices, &index, 1, BENCH_U64, 0}},
        .bytes = n * sizeof *host,
    };
    bench_compare(session, &comparison);
}

#define DEFINE_RUN(name, kind, k)                                                                  \
    static void name(bench_session *session, const bench_case *self) {                             \
        compare(session, self, kind, k);                                                           \
    }

DEFINE_RUN(run_random, RANDOM, 1000)
DEFINE_RUN(run_ascending, ASCENDING, 1000)
DEFINE_RUN(run_descending, DESCENDING, 1000)
DEFINE_RUN(run_equal, EQUAL, 1000)
DEFINE_RUN(run_skewed, SKEWED, 1000)
DEFINE_RUN(run_ten, RANDOM, 10)

#define ON_GPU(name, run, exponent, target)                                                        \
    {name, run, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(exponent), 100003, target}
#define ON_CPU(name, run, exponent)                                                                \
    {name, run, BENCH_F32, BENCH_ON_CPU, BENCH_POW2(exponent), 100003, BENCH_UNJUDGED}

static const bench_case cases[] = {
    ON_GPU("top_k/1000/random", run_random, 28, BENCH_SPEED(2.0)),
    ON_GPU("top_k/1000/ascending", run_ascending, 28, BENCH_SPEED(1.0)),
    ON_GPU("top_k/1000/descending", run_descending, 28, BENCH_SPEED(1.0)),
    ON_GPU("top_k/1000/equal", run_equal, 28, BENCH_SPEED(1.0)),
    ON_GPU("top_k/1000/skewed", run_skewed, 28, BENCH_SPEED(1.0)),
    ON_GPU("top_k/10/random", run_ten, 20, BENCH_UNJUDGED),
    ON_GPU("nth/median", run_median, 28, BENCH_UNJUDGED),
    ON_GPU("nth/median", run_median, 20, BENCH_UNJUDGED),
    ON_CPU("top_k/1000/random", run_random, 24),
    ON_CPU("top_k/1000/ascending", run_ascending, 24),
    ON_CPU("top_k/1000/descending", run_descending, 24),
    ON_CPU("top_k/1000/equal", run_equal, 24),
    ON_CPU("top_k/1000/skewed", run_skewed, 24),
    ON_CPU("top_k/10/random", run_ten, 20),
    ON_CPU("nth/median", run_median, 24),
};
BENCH_FAMILY(cases);
