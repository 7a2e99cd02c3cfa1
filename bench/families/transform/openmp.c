#include "transform.h"

#define TARGET_LOOP(index, clauses)                                                                \
    BENCH_PRAGMA(omp target teams distribute parallel for device(call->omp_device)                 \
                 is_device_ptr(a, b, c) clauses)                                                   \
    for (index i = 0; i < (index)n; i++) {                                                         \
        a[i] = b[i] + scale * c[i];                                                                \
    }

void triad_openmp_target(bench_call *call) {
    const triad_problem *p = call->problem;
    float *restrict a = p->a;
    const float *restrict b = p->b;
    const float *restrict c = p->c;
    float scale = p->scale;
    size_t n = p->n;
    bench_teams shape = bench_teams_for(call, n);
    if (shape.teams == 0) {
        TARGET_LOOP(size_t, )
    } else {
        TARGET_LOOP(int, BENCH_IN_TEAMS(shape))
    }
}

void triad_openmp_simd(bench_call *call) {
    triad_problem p = *(const triad_problem *)call->problem;
#pragma omp parallel for simd schedule(simd : static) firstprivate(p)
    for (size_t i = 0; i < p.n; i++) {
        p.a[i] = p.b[i] + p.scale * p.c[i];
    }
}
