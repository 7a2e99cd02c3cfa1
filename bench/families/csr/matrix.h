/* Square sparse matrices, which the solver's cases use too. */
#ifndef BENCH_CSR_MATRIX_H
#define BENCH_CSR_MATRIX_H

#include "bench.h"

/* Its arrays are all on the host, or all on the device. The columns of a row ascend. */
typedef struct csr_matrix {
    size_t rows, nonzeros, longest_row;
    const int32_t *offsets, *columns;
    bench_type type;
    const void *values;
} csr_matrix;

/* These make a pattern on the host, and leave the type and the values to the caller. */
BENCH_API csr_matrix csr_stencil(bench_session *session, size_t side, size_t points); /* 7 or 27 */
BENCH_API csr_matrix csr_power_law(bench_session *session, size_t rows);

/* Copies the pattern, and gives it `values`, which are on the device already. */
BENCH_API csr_matrix csr_upload(bench_session *session, csr_matrix host, const void *values);

BENCH_API void csr_reference(void *y, const csr_matrix *host, const void *x);

/* The bytes that a product must move. */
BENCH_API size_t csr_traffic(const csr_matrix *matrix);

#endif
