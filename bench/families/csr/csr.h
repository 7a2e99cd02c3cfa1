/* y = A x, for a matrix in compressed sparse rows. */
#ifndef BENCH_CSR_H
#define BENCH_CSR_H

#include "matrix.h"

typedef struct csr_problem {
    void *y;
    csr_matrix matrix;
    const void *x;
} csr_problem;

enum { csr_algorithms = 2 };

BENCH_API void csr_cusparse(bench_call *call);

#endif
