/* A loop whose time goes into moving pageable arrays. */
#include "regions.h"

static void with_temporaries(bench_call *call) {
    const transfers_problem *p = call->problem;
    double *y = p->y;
    const double *x = p->x;
    int n = p->n;
#pragma omp target teams distribute parallel for map(to : x[0 : n]) map(from : y[0 : n])           \
    device(call->omp_device)
    for (int i = 0; i < n; i++) {
        y[i] = 2 * x[i];
    }
}

static void with_updates(bench_call *call) {
    const transfers_problem *p = call->problem;
    double *y = p->y;
    const double *x = p->x;
    int n = p->n;
#pragma omp target update to(x[0 : n]) device(call -> omp_device)
#pragma omp target teams distribute parallel for device(call->omp_device)
    for (int i = 0; i < n; i++) {
        y[i] = 2 * x[i];
    }
#pragma omp target update from(y[0 : n]) device(call -> omp_device)
}

static transfers_problem set_up(bench_session *session, size_t n) {
    return (transfers_problem){bench_host_array(session, n, sizeof(double)),
                               bench_random(session, BENCH_F64, n, 0).host, (int)n};
}

static void compare(bench_session *session, const transfers_problem *p, bench_function ferry) {
    size_t n = (size_t)p->n;
    double *expected = bench_host_array(session, n, sizeof *expected);
    for (size_t i = 0; i < n; i++) {
        expected[i] = 2 * p->x[i];
    }
    bench_comparison comparison = {
        .problem = p,
        .ferry = ferry,
        .peers = {{"CUDA" BENCH_ONE_THREAD, BENCH_CUDA_STREAM, .run = BENCH_CUDA(transfers_cuda)}},
        .outputs = {{p->y, expected, n, BENCH_F64, 0}},
        .bytes = 2 * n * sizeof(double),
    };
    bench_compare(session, &comparison);
}

static void run_map(bench_session *session, const bench_case *self) {
    transfers_problem p = set_up(session, self->size);
    compare(session, &p, with_temporaries);
}

static void run_update(bench_session *session, const bench_case *self) {
    transfers_problem p = set_up(session, self->size);
    /* NOLINTBEGIN(*.DeadStores): the clauses read them */
    double *y = p.y;
    const double *x = p.x;
    int device = ferry_device_omp_number(bench_device(session));
    /* NOLINTEND(*.DeadStores) */
#pragma omp target data map(alloc : x[0 : p.n], y[0 : p.n]) device(device)
    compare(session, &p, with_updates);
}

enum { quick = 100003 };

static const bench_case cases[] = {
    {"loops/map", run_map, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(25), quick, BENCH_UNJUDGED},
    {"loops/update", run_update, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(25), quick, BENCH_UNJUDGED},
    {"loops/map", run_map, BENCH_F64, BENCH_ON_CPU, BENCH_POW2(22), quick, BENCH_UNJUDGED},
    {"loops/update", run_update, BENCH_F64, BENCH_ON_CPU, BENCH_POW2(22), quick, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
