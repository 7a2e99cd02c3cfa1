/** @file
 * The product of a sparse matrix and a vector.
 */
#ifndef FERRY_SPARSE_H
#define FERRY_SPARSE_H

#include <ferry/coefficient.h>
#include <ferry/gather.h>

/** A matrix in compressed sparse rows, made by FERRY_CSR(). It only points to its arrays. */
typedef struct ferry_csr {
    size_t rows;     /**< the length of y */
    size_t cols;     /**< the length of x */
    size_t nonzeros; /**< the number of entries */
    /** @cond */
    struct {
        const void *values, *columns, *offsets;
        ferry_detail_number value_type;
        ferry_detail_type column_type, offset_type;
    } detail;
    /** @endcond */
} ferry_csr;

/** Describes a matrix of @p rows x @p cols.
 *
 * @p values and @p columns have @p nonzeros elements, and @p offsets has `rows + 1`. Row r has the
 * entries from `offsets[r]` up to `offsets[r + 1]`. Those may be in any order, and those of one
 * column add up. Values are real or complex floats or doubles. Columns and offsets each have any
 * integer type of 32 or 64 bits.
 */
#define FERRY_CSR(values, columns, offsets, rows, cols, nonzeros)                                  \
    ferry_detail_csr(values, FERRY_DETAIL_NUMBER_AT(values), columns,                              \
                     FERRY_DETAIL_INDEX_TYPE(columns), offsets, FERRY_DETAIL_INDEX_TYPE(offsets),  \
                     rows, cols, nonzeros)

/** Options of ferry_csr_multiply_ex(). All zeros means the defaults. Later versions may add
 * members. */
typedef struct ferry_csr_options {
    /** The result is `alpha * A * x + beta * y`: `.alpha = FERRY_COEFFICIENT(-1)`. By default 1. */
    ferry_coefficient alpha;
    ferry_coefficient beta; /**< by default 0, and then what y held does not matter */
    bool counts_from_one;   /**< columns and offsets do, as in Fortran */
} ferry_csr_options;

/** Sets @p y to the product of the ferry_csr @p matrix and @p x, which have the type of its values.
 *
 * The time follows `rows + nonzeros`, however uneven the rows are, and the matrix needs no
 * preparation. The same input on the same device gives the same bits on every run.
 *
 * Does not block. Arrays are memory of the queue's device, or pinned. Fails with FERRY_ERR_ARGUMENT
 * for a NULL, a misaligned pointer, types that differ or an array that the device cannot reach;
 * with FERRY_ERR_BOUNDS for a range that leaves its allocation; and with FERRY_ERR_OVERLAP if @p y
 * overlaps the matrix, or @p x other than at its start. A column outside the matrix fails the queue
 * with FERRY_ERR_BOUNDS. Offsets that do not rise from 0 to `nonzeros` fail it with
 * FERRY_ERR_ARGUMENT. After either, @p y is unspecified, but no access leaves its array.
 */
#define ferry_csr_multiply(queue, y, matrix, x)                                                    \
    ferry_csr_multiply_ex(queue, y, matrix, x, ferry_detail_csr_defaults())

/** ferry_csr_multiply() with a ferry_csr_options as its last argument. */
#define ferry_csr_multiply_ex(queue, y, matrix, x, ...)                                            \
    FERRY_DETAIL_BY_NUMBER(ferry_detail_csr_multiply_, *(x))                                       \
    (queue, FERRY_DETAIL_SAME_ELEMENTS(y, x), matrix, x, __VA_ARGS__)

#define FERRY_DETAIL_DECLARE_CSR(suffix, type, real)                                               \
    FERRY_DETAIL_API ferry_status ferry_detail_csr_multiply_##suffix(                              \
        ferry_queue *queue, void *y, ferry_csr matrix, const void *x, ferry_csr_options options);

FERRY_DETAIL_EACH_NUMBER(FERRY_DETAIL_DECLARE_CSR)

FERRY_DETAIL_GENERATED ferry_csr
ferry_detail_csr(const void *values, ferry_detail_number value_type, const void *columns,
                 ferry_detail_type column_type, const void *offsets, ferry_detail_type offset_type,
                 size_t rows, size_t cols, size_t nonzeros) {
    ferry_csr matrix = {
        rows, cols, nonzeros, {values, columns, offsets, value_type, column_type, offset_type}};
    return matrix;
}

FERRY_DETAIL_API ferry_csr_options ferry_detail_csr_defaults(void);

#endif
