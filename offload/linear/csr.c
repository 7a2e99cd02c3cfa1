/* ferry_csr_multiply(), for the numbers that REAL and IS_COMPLEX describe. */
#include "common/scalar.h"
#include "common/scratch_copy.h"
#include "linear/csr_cpu.h"
#include "linear/csr_gpu.h"

#include <ferry/sparse.h>

static ferry_detail_array index_array(const char *name, const void *pointer,
                                      ferry_detail_type type) {
    return (ferry_detail_array){name, pointer, ferry_type_size(type), ferry_type_size(type)};
}

static void check_sizes(ferry_detail_builder *builder, ferry_csr matrix) {
    if (matrix.detail.value_type != own_type) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "the matrix's values do not have the type of x and y; make it "
                                  "with FERRY_CSR(), from values of that type");
    } else if ((matrix.rows | matrix.cols | matrix.nonzeros) > PTRDIFF_MAX / sizeof(number)) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "the matrix is %zu x %zu with %zu nonzeros, which overflows; "
                                  "check for a negative size",
                                  matrix.rows, matrix.cols, matrix.nonzeros);
    } else if (matrix.nonzeros > 0 && (matrix.rows == 0 || matrix.cols == 0)) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "the matrix is %zu x %zu, so it cannot have %zu nonzeros",
                                  matrix.rows, matrix.cols, matrix.nonzeros);
    }
}

static void check_arrays(ferry_detail_builder *builder, ferry_detail_array y, ferry_csr matrix,
                         ferry_detail_array x) {
    const struct {
        ferry_detail_array array;
        size_t count;
    } inputs[] = {
        {x, matrix.cols},
        {ferry_number_array("values", matrix.detail.values, own_type), matrix.nonzeros},
        {index_array("columns", matrix.detail.columns, matrix.detail.column_type), matrix.nonzeros},
        {index_array("offsets", matrix.detail.offsets, matrix.detail.offset_type),
         matrix.rows + (matrix.rows > 0)}};
    ferry_detail_builder_check_output(builder, y, matrix.rows);
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        ferry_detail_builder_check(builder, inputs[i].array, inputs[i].count);
        ferry_detail_builder_check_apart(builder, y, matrix.rows, inputs[i].array, inputs[i].count,
                                         i == 0 ? ferry_detail_share_start
                                                : ferry_detail_share_nothing);
    }
}

/* Less `base`, the bits of a negative column or of 0 must still be beyond it. */
static size_t column_limit_of(ferry_csr matrix, uint32_t base) {
    ferry_detail_type type = matrix.detail.column_type;
    size_t values = ferry_index_limit(type, SIZE_MAX) + (type == ferry_detail_type_u32);
    return ferry_detail_min_size(matrix.cols, values - base);
}

static ferry_coefficient given_or(ferry_coefficient coefficient, double otherwise) {
    return coefficient.detail.is_given ? coefficient : FERRY_COEFFICIENT(otherwise);
}

ferry_status NAMED(ferry_detail_csr_multiply_)(ferry_queue *queue, void *y, ferry_csr matrix,
                                               const void *x, ferry_csr_options options) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_csr_multiply", queue);
    check_sizes(&builder, matrix);
    if (builder.status != FERRY_OK) {
        return ferry_detail_builder_submit(&builder);
    }
    const ferry_detail_array out = ferry_number_array("y", y, own_type);
    check_arrays(&builder, out, matrix, ferry_number_array("x", x, own_type));
    product job = {.y = (uintptr_t)y,
                   .x = (uintptr_t)x,
                   .values = (uintptr_t)matrix.detail.values,
                   .columns = (uintptr_t)matrix.detail.columns,
                   .offsets = {(uintptr_t)matrix.detail.offsets, 0, matrix.detail.offset_type},
                   .rows = matrix.rows,
                   .nonzeros = matrix.nonzeros,
                   .column_limit = column_limit_of(matrix, options.counts_from_one),
                   .column_bytes = (uint32_t)ferry_type_size(matrix.detail.column_type),
                   .base = options.counts_from_one};
    job.alpha = ferry_take_coefficient(&builder, "options.alpha", given_or(options.alpha, 1),
                                       own_type, out, matrix.rows);
    job.beta = ferry_take_coefficient(&builder, "options.beta", given_or(options.beta, 0), own_type,
                                      out, matrix.rows);
    if (builder.status == FERRY_OK && matrix.rows > 0) {
        if (x == y && matrix.cols > 0) {
            job.x = (uintptr_t)ferry_scratch_copy(&builder, x, matrix.cols, sizeof(number));
        }
        job.column_error = ferry_detail_builder_kernel_error(
            &builder, FERRY_ERR_BOUNDS,
            "columns holds one outside the matrix; check cols, and whether they count from one");
        job.offsets_error = ferry_detail_builder_kernel_error(
            &builder, FERRY_ERR_ARGUMENT,
            "offsets does not rise from the first entry to nonzeros; give rows + 1 of them, in "
            "order, and check whether they count from one");
        (builder.on_groups ? add_gpu_steps : add_cpu_steps)(&builder, job);
    }
    return ferry_detail_builder_submit(&builder);
}
