#include "stencil.h"

#define REAL float
#define NAME(stem) stem##_f32
#include "openmp_loops.h"

#define REAL double
#define NAME(stem) stem##_f64
#include "openmp_loops.h"

void stencil_openmp_target(bench_call *call) {
    const stencil_problem *p = call->problem;
    (p->type == BENCH_F32 ? target_f32 : target_f64)(p, call->omp_device);
}

void stencil_openmp_simd(bench_call *call) {
    const stencil_problem *p = call->problem;
    (p->type == BENCH_F32 ? simd_f32 : simd_f64)(p);
}
