#include "matrix.h"

#include <math.h>

/* `offsets[row + 1]` holds each row's length at first. */
static csr_matrix from_lengths(int32_t *offsets, size_t rows) {
    csr_matrix matrix = {.rows = rows, .offsets = offsets};
    offsets[0] = 0;
    for (size_t row = 0; row < rows; row++) {
        size_t length = (size_t)offsets[row + 1];
        matrix.longest_row = length > matrix.longest_row ? length : matrix.longest_row;
        matrix.nonzeros += length;
        offsets[row + 1] = (int32_t)matrix.nonzeros;
    }
    if (matrix.nonzeros > INT32_MAX) {
        bench_fail("%zu nonzeros are too many for 32-bit offsets", matrix.nonzeros);
    }
    return matrix;
}

/* Returns the row's length. */
static int32_t stencil_row(int32_t *columns, size_t row, size_t side, size_t points) {
    size_t x = row % side, y = row / side % side, z = row / side / side;
    int32_t length = 0;
    /* A step below 0 wraps around, and so ends the same way as one past the far side. */
    for (size_t k = z - 1; k != z + 2; k++) {
        for (size_t j = y - 1; j != y + 2; j++) {
            for (size_t i = x - 1; i != x + 2; i++) {
                bool in_stencil = points == 27 || (i != x) + (j != y) + (k != z) <= 1;
                if (in_stencil && i < side && j < side && k < side) {
                    columns[length++] = (int32_t)((k * side + j) * side + i);
                }
            }
        }
    }
    return length;
}

csr_matrix csr_stencil(bench_session *session, size_t side, size_t points) {
    size_t rows = side * side * side;
    int32_t *offsets = bench_host_array(session, rows + 1, sizeof *offsets);
#pragma omp parallel for
    for (size_t row = 0; row < rows; row++) {
        int32_t unused[27];
        offsets[row + 1] = stencil_row(unused, row, side, points);
    }
    csr_matrix matrix = from_lengths(offsets, rows);

    int32_t *columns = bench_host_array(session, matrix.nonzeros, sizeof *columns);
#pragma omp parallel for
    for (size_t row = 0; row < rows; row++) {
        stencil_row(columns + offsets[row], row, side, points);
    }
    matrix.columns = columns;
    return matrix;
}

/* The lengths have a Pareto distribution, from 4 to a sixteenth of the rows, with a mean near 15.
 */
csr_matrix csr_power_law(bench_session *session, size_t rows) {
    const uint32_t *random = bench_random(session, BENCH_U32, rows, 1).host;
    int32_t *offsets = bench_host_array(session, rows + 1, sizeof *offsets);
#pragma omp parallel for
    for (size_t row = 0; row < rows; row++) {
        double share_longer = (random[row] + 1.0) * 0x1p-32;
        offsets[row + 1] = (int32_t)fmin(4 * pow(share_longer, -0.75), (double)rows / 16);
    }
    csr_matrix matrix = from_lengths(offsets, rows);

    /* One random column from each equal part of the row, since cuSPARSE allows no repeats. */
    random = bench_random(session, BENCH_U32, matrix.nonzeros, 0).host;
    int32_t *columns = bench_host_array(session, matrix.nonzeros, sizeof *columns);
#pragma omp parallel for
    for (size_t row = 0; row < rows; row++) {
        size_t first = (size_t)offsets[row], length = (size_t)offsets[row + 1] - first;
        for (size_t k = 0; k < length; k++) {
            size_t start = k * rows / length, end = (k + 1) * rows / length;
            columns[first + k] = (int32_t)(start + (random[first + k] * (end - start) >> 32));
        }
    }
    matrix.columns = columns;
    return matrix;
}

csr_matrix csr_upload(bench_session *session, csr_matrix host, const void *values) {
    csr_matrix device = host;
    device.offsets = bench_upload(session, host.offsets, host.rows + 1, sizeof *host.offsets);
    device.columns = bench_upload(session, host.columns, host.nonzeros, sizeof *host.columns);
    device.values = values;
    return device;
}

void csr_reference(void *y, const csr_matrix *host, const void *x) {
    const csr_matrix a = *host;
#pragma omp parallel for
    for (size_t row = 0; row < a.rows; row++) {
        double sum = 0;
        for (size_t k = (size_t)a.offsets[row]; k < (size_t)a.offsets[row + 1]; k++) {
            sum += bench_load(a.type, a.values, k) * bench_load(a.type, x, (size_t)a.columns[k]);
        }
        bench_store(a.type, y, row, sum);
    }
}

size_t csr_traffic(const csr_matrix *matrix) {
    return (matrix->nonzeros + matrix->rows) * sizeof(int32_t) +
           (matrix->nonzeros + 2 * matrix->rows) * bench_type_size(matrix->type);
}
