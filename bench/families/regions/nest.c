/* A parallel loop inside a loop over teams, with serial code around it. */
#include "regions.h"

static void nest_openmp(bench_call *call) {
    const nest_problem *p = call->problem;
    double *y = p->y;
    const double *matrix = p->matrix;
    const double *x = p->x;
    int rows = p->rows;
    int columns = p->columns;
#pragma omp target teams distribute is_device_ptr(y, matrix, x) device(call -> omp_device)
    for (int row = 0; row < rows; row++) {
        double sum = 0;
#pragma omp parallel for reduction(+ : sum)
        for (int column = 0; column < columns; column++) {
            sum += matrix[row * columns + column] * x[column];
        }
        y[row] = sum;
    }
}

static void run(bench_session *session, const bench_case *self) {
    const size_t columns = 2000;
    size_t rows = self->size;
    bench_input matrix = bench_random(session, BENCH_F64, rows * columns, 0);
    bench_input x = bench_random(session, BENCH_F64, columns, 1);
    nest_problem problem = {bench_device_array(session, rows, sizeof(double)), matrix.device,
                            x.device, (int)rows, (int)columns};

    double *expected = bench_host_array(session, rows, sizeof *expected);
    for (size_t row = 0; row < rows; row++) {
        const double *entries = (const double *)matrix.host + row * columns;
        expected[row] = 0;
        for (size_t column = 0; column < columns; column++) {
            expected[row] += entries[column] * ((const double *)x.host)[column];
        }
    }
    double any_order = DBL_EPSILON * (double)(columns * columns);

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = nest_openmp,
        .peers = {{"CUDA", BENCH_CUDA_STREAM, .run = BENCH_CUDA(nest_cuda)}},
        .outputs = {{problem.y, expected, rows, BENCH_F64, any_order}},
        .bytes = (rows * columns + rows + columns) * sizeof(double),
    };
    bench_compare(session, &comparison);
}

static const bench_case cases[] = {
    {"loops/nest/rows", run, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(15), 37, BENCH_UNJUDGED},
    {"loops/nest/rows", run, BENCH_F64, BENCH_ON_CPU, BENCH_POW2(11), 37, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
