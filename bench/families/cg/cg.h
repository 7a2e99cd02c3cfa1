/* An implicit step of heat conduction on an insulated square, by conjugate gradients.
 *
 * Each array has n x n cells inside a halo of one. The host gets both sums of each iteration, as it
 * must in a solver that tests for convergence.
 */
#ifndef BENCH_CG_H
#define BENCH_CG_H

#include "bench.h"

typedef struct cg_fields {
    double *u, *r, *p, *w; /* the solution, the residual, the direction, and the matrix times p */
    const double *b;       /* the temperatures before the step */
    const double *kx, *ky; /* the conductance to the cell on the left, and to the one below */
} cg_fields;

typedef struct cg_problem {
    cg_fields device, mapped;
    double *residual; /* pinned; the square of its length at the end */
    size_t n, iterations;
} cg_problem;

/* Cell i of the matrix times p. `row` is n + 2. */
#define CG_PRODUCT(p, kx, ky, i, row)                                                              \
    ((1 + (kx)[i] + (kx)[(i) + 1] + (ky)[i] + (ky)[(i) + (row)]) * (p)[i] -                        \
     ((kx)[i] * (p)[(i) - 1] + (kx)[(i) + 1] * (p)[(i) + 1]) -                                     \
     ((ky)[i] * (p)[(i) - (row)] + (ky)[(i) + (row)] * (p)[(i) + (row)]))

enum { cg_block_shapes = 5 };

/* Solves in `host`, without touching any halo, and returns the square of the residual's length. */
BENCH_API double cg_reference(cg_fields host, size_t n, size_t iterations);

BENCH_API void cg_openmp(bench_call *call);
BENCH_API void cg_cuda(bench_call *call);

#endif
