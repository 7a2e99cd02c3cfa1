#include "heat.h"

/* The loop nest of one step. A GPU is quicker with 32-bit indices. */
#define TARGET_STEP(clauses)                                                                       \
    BENCH_PRAGMA(omp target teams distribute parallel for collapse(2) device(call->omp_device)     \
                 is_device_ptr(next, now) clauses)                                                 \
    for (int y = 1; y < n - 1; y++) {                                                              \
        for (int x = 1; x < n - 1; x++) {                                                          \
            int i = y * n + x;                                                                     \
            next[i] = HEAT_STEP(now + i, n);                                                       \
        }                                                                                          \
    }

static void run_on_device(bench_call *call, bool deferred) {
    const heat_problem *p = call->problem;
    int n = (int)p->n;
    bench_teams shape = bench_teams_for(call, (p->n - 2) * (p->n - 2));
    char order = 0;
    for (size_t step = 0; step < p->steps; step++) {
        double *restrict next = p->u[1 - step % 2];
        const double *restrict now = p->u[step % 2];
        if (deferred && shape.teams == 0) {
            TARGET_STEP(nowait depend(inout : order))
        } else if (deferred) {
            TARGET_STEP(nowait depend(inout : order) BENCH_IN_TEAMS(shape))
        } else if (shape.teams == 0) {
            TARGET_STEP()
        } else {
            TARGET_STEP(BENCH_IN_TEAMS(shape))
        }
    }
#pragma omp taskwait
}

void heat_openmp_target(bench_call *call) {
    run_on_device(call, false);
}

void heat_openmp_nowait(bench_call *call) {
    run_on_device(call, true);
}

/* One team does all the steps, so each costs a barrier and not a fork. */
void heat_openmp_simd(bench_call *call) {
    heat_problem p = *(const heat_problem *)call->problem;
    ptrdiff_t n = (ptrdiff_t)p.n;
#pragma omp parallel firstprivate(p, n)
    for (size_t step = 0; step < p.steps; step++) {
        double *restrict next = p.u[1 - step % 2];
        const double *restrict now = p.u[step % 2];
#pragma omp for
        for (ptrdiff_t y = 1; y < n - 1; y++) {
#pragma omp simd
            for (ptrdiff_t i = y * n + 1; i < y * n + n - 1; i++) {
                next[i] = HEAT_STEP(now + i, n);
            }
        }
    }
}
