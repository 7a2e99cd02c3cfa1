/* The system, and its solution on the host. */
#include "solver.h"

/* The Laplacian, scaled on both sides by one random diagonal, which keeps it positive definite. */
csr_matrix solver_matrix(bench_session *session, size_t side) {
    csr_matrix matrix = csr_stencil(session, side, 27);
    const double *random = bench_random(session, BENCH_F64, matrix.rows, 1).host;
    double *values = bench_host_array(session, matrix.nonzeros, sizeof *values);
#pragma omp parallel for
    for (size_t row = 0; row < matrix.rows; row++) {
        for (int32_t k = matrix.offsets[row]; k < matrix.offsets[row + 1]; k++) {
            size_t column = (size_t)matrix.columns[k];
            values[k] =
                (1 + random[row] / 8) * (1 + random[column] / 8) * (column == row ? 26 : -1);
        }
    }
    matrix.type = BENCH_F64;
    matrix.values = values;
    return matrix;
}

double solver_dot(const double *x, const double *y, size_t n) {
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (size_t i = 0; i < n; i++) {
        sum += x[i] * y[i];
    }
    return sum;
}

static void axpby(double *y, double a, const double *x, double b, size_t n) {
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        y[i] = a * x[i] + b * y[i];
    }
}

const double *solver_reference(bench_session *session, const csr_matrix *matrix, const double *b,
                               size_t iterations) {
    size_t n = matrix->rows;
    double *x = bench_host_array(session, 4 * n, sizeof *x);
    double *r = x + n, *p = r + n, *q = p + n;
    for (size_t i = 0; i < n; i++) {
        x[i] = 0;
        r[i] = p[i] = b[i];
    }
    double rr = solver_dot(r, r, n);
    for (size_t i = 0; i < iterations; i++) {
        csr_reference(q, matrix, p);
        double alpha = rr / solver_dot(p, q, n);
        axpby(x, alpha, p, 1, n);
        axpby(r, -alpha, q, 1, n);
        double next_rr = solver_dot(r, r, n);
        axpby(p, 1, r, next_rr / rr, n);
        rr = next_rr;
    }
    return x;
}
