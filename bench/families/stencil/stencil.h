/* A step of diffusion over the interior of a grid: 5 points in 2-D, and 7 in 3-D. */
#ifndef BENCH_STENCIL_H
#define BENCH_STENCIL_H

#include "bench.h"

typedef struct stencil_problem {
    bench_type type; /* f32 or f64 */
    void *out;
    const void *in;
    size_t nx, ny, nz; /* with the boundary; nz is 1 in 2-D */
} stencil_problem;

/* Every implementation has the same body. `at` points to the centre. */
#define STENCIL_2D(at, row)                                                                        \
    (0.5f * *(at) + 0.125f * (*((at) - 1) + *((at) + 1) + *((at) - (row)) + *((at) + (row))))
#define STENCIL_3D(at, row, plane)                                                                 \
    (0.25f * *(at) + 0.125f * (*((at) - 1) + *((at) + 1) + *((at) - (row)) + *((at) + (row)) +     \
                               *((at) - (plane)) + *((at) + (plane))))

enum { stencil_block_shapes = 6 };

BENCH_API void stencil_cuda(bench_call *call);
BENCH_API void stencil_openmp_target(bench_call *call);
BENCH_API void stencil_openmp_simd(bench_call *call);

#endif
