#include "stencil.h"

/* The nests of openmp_loops.h. A GPU is quicker with 32-bit indices. */
#define TARGET_NEST(clauses)                                                                       \
    BENCH_PRAGMA(omp target teams distribute parallel for device(call->omp_device)                 \
                 is_device_ptr(out, in) clauses)

#define TARGET_2D(clauses)                                                                         \
    TARGET_NEST(collapse(2) clauses)                                                               \
    for (int y = 1; y < ny - 1; y++) {                                                             \
        for (int x = 1; x < nx - 1; x++) {                                                         \
            int i = y * nx + x;                                                                    \
            out[i] = STENCIL_2D(in + i, nx);                                                       \
        }                                                                                          \
    }

#define TARGET_3D(clauses)                                                                         \
    TARGET_NEST(collapse(3) clauses)                                                               \
    for (int z = 1; z < nz - 1; z++) {                                                             \
        for (int y = 1; y < ny - 1; y++) {                                                         \
            for (int x = 1; x < nx - 1; x++) {                                                     \
                int i = z * plane + y * nx + x;                                                    \
                out[i] = STENCIL_3D(in + i, nx, plane);                                            \
            }                                                                                      \
        }                                                                                          \
    }

#define REAL float
#define NAME(stem) stem##_f32
#include "openmp_loops.h"

#define REAL double
#define NAME(stem) stem##_f64
#include "openmp_loops.h"

void stencil_openmp_target(bench_call *call) {
    const stencil_problem *p = call->problem;
    (p->type == BENCH_F32 ? target_f32 : target_f64)(call);
}

void stencil_openmp_simd(bench_call *call) {
    const stencil_problem *p = call->problem;
    (p->type == BENCH_F32 ? simd_f32 : simd_f64)(p);
}
