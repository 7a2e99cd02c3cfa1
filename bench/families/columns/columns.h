/* What a particle code does by an array of indices: reordering its columns, and adding to cells. */
#ifndef BENCH_COLUMNS_H
#define BENCH_COLUMNS_H

#include "bench.h"

/* A permutation on the host, which shuffles each `window` neighbours among themselves. */
BENCH_API int32_t *columns_permutation(bench_session *session, size_t n, size_t window);

/* The window of a nearly sorted permutation. */
enum { columns_near = 384 };

typedef struct scatter_add_problem {
    double *out;
    const double *in;
    const int32_t *indices;
    size_t out_count, n;
} scatter_add_problem;

enum { scatter_add_block_sizes = 3 };

BENCH_API void scatter_add_cuda(bench_call *call);

#endif
