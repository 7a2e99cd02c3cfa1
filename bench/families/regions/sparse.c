/* A loop whose iterations differ in length a thousandfold. */
#include "regions.h"

#include <math.h>

static const double shortest_row = 2, longest_row = 4096;

static void sparse_openmp(bench_call *call) {
    const sparse_problem *p = call->problem;
    double *y = p->y;
    const int *starts = p->starts;
    const int *columns = p->columns;
    const double *values = p->values;
    const double *x = p->x;
    int rows = p->rows;
#pragma omp target teams distribute parallel for is_device_ptr(y, starts, columns, values, x)      \
    device(call->omp_device)
    for (int row = 0; row < rows; row++) {
        double sum = 0;
        for (int k = starts[row]; k < starts[row + 1]; k++) {
            sum += values[k] * x[columns[k]];
        }
        y[row] = sum;
    }
}

/* The lengths have a Pareto distribution, with a mean near 9. */
static const int *draw_starts(bench_session *session, size_t rows) {
    const uint32_t *random = bench_random(session, BENCH_U32, rows, 1).host;
    int *starts = bench_host_array(session, rows + 1, sizeof *starts);
    starts[0] = 0;
    for (size_t row = 0; row < rows; row++) {
        double share_longer = (random[row] + 1.0) * 0x1p-32;
        double length = shortest_row * pow(share_longer, -1 / 1.2);
        starts[row + 1] = starts[row] + (int)fmin(length, longest_row);
    }
    return starts;
}

static const int *draw_columns(bench_session *session, size_t entries, size_t rows) {
    const uint32_t *random = bench_random(session, BENCH_U32, entries, 0).host;
    int *columns = bench_host_array(session, entries, sizeof *columns);
    for (size_t k = 0; k < entries; k++) {
        columns[k] = (int)(random[k] * rows >> 32);
    }
    return columns;
}

static const int *upload(bench_session *session, const int *host, size_t count) {
    int *device = bench_device_array(session, count, sizeof *device);
    bench_copy(session, device, host, count * sizeof *device);
    return device;
}

static void run(bench_session *session, const bench_case *self) {
    size_t rows = self->size;
    const int *starts = draw_starts(session, rows);
    size_t entries = (size_t)starts[rows];
    const int *columns = draw_columns(session, entries, rows);
    bench_input values = bench_random(session, BENCH_F64, entries, 0);
    bench_input x = bench_random(session, BENCH_F64, rows, 1);
    sparse_problem problem = {.y = bench_device_array(session, rows, sizeof(double)),
                              .starts = upload(session, starts, rows + 1),
                              .columns = upload(session, columns, entries),
                              .values = values.device,
                              .x = x.device,
                              .rows = (int)rows};

    double *expected = bench_host_array(session, rows, sizeof *expected);
    for (size_t row = 0; row < rows; row++) {
        expected[row] = 0;
        for (int k = starts[row]; k < starts[row + 1]; k++) {
            expected[row] +=
                ((const double *)values.host)[k] * ((const double *)x.host)[columns[k]];
        }
    }
    double any_order = DBL_EPSILON * longest_row * longest_row;

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = sparse_openmp,
        .peers = {{"CUDA", BENCH_CUDA_STREAM, BENCH_CUDA(sparse_cuda),
                   .variants = sparse_row_widths}},
        .outputs = {{problem.y, expected, rows, BENCH_F64, any_order}},
        .bytes = (entries + rows) * sizeof(int) + (entries + 2 * rows) * sizeof(double),
    };
    bench_compare(session, &comparison);
}

static const bench_case cases[] = {
    {"loops/sparse/rows", run, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(22), 1003, BENCH_UNJUDGED},
    {"loops/sparse/rows", run, BENCH_F64, BENCH_ON_CPU, BENCH_POW2(18), 1003, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
