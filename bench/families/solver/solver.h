/* A fixed number of iterations of conjugate gradients for A x = b, from x = 0. */
#ifndef BENCH_SOLVER_H
#define BENCH_SOLVER_H

#include "../csr/csr.h"

typedef struct solver_problem {
    csr_matrix matrix;
    const double *b;
    double *x, *r, *p, *q;
    double *rr, *pq; /* Ferry's scalars; rr has two, which take turns as the old and the new */
    double first_rr;
    size_t iterations;
} solver_problem;

/* A symmetric, positive definite 27-point matrix with random values, on the host. */
BENCH_API csr_matrix solver_matrix(bench_session *session, size_t side);

/* These work on the host. The second returns x. */
BENCH_API double solver_dot(const double *x, const double *y, size_t n);
BENCH_API const double *solver_reference(bench_session *session, const csr_matrix *matrix,
                                         const double *b, size_t iterations);

/* Each algorithm for the product, with each of two ways to update p. */
enum { solver_variants = 2 * csr_algorithms };

BENCH_API void solver_cusparse(bench_call *call);

#endif
