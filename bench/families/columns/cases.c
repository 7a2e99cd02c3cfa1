#include "columns.h"

#include <ferry/columns.h>

enum { column_count = 6 };
static const bench_type column_types[column_count] = {BENCH_F64, BENCH_F64, BENCH_F64,
                                                      BENCH_F32, BENCH_F32, BENCH_I32};

typedef struct columns_problem {
    ferry_column columns[column_count];
    const int32_t *order; /* the indices of a gather, or the keys of a sort */
    size_t n;
} columns_problem;

static void gather_together(bench_call *call) {
    const columns_problem *p = call->problem;
    bench_require(
        ferry_gather_columns(call->queue, p->columns, column_count, p->order, p->n, p->n));
}

static void gather_each(bench_call *call) {
    const columns_problem *p = call->problem;
    for (size_t i = 0; i < column_count; i++) {
        const ferry_column *column = &p->columns[i];
        bench_require(ferry_gather_i32(call->queue, column->out, column->in, p->order, p->n, p->n,
                                       column->elem_size));
    }
}

static void sort_together(bench_call *call) {
    const columns_problem *p = call->problem;
    bench_require(ferry_sort_columns(call->queue, p->columns, column_count, p->order, p->n));
}

static const void *gathered(bench_session *session, bench_type type, const void *in,
                            const int32_t *indices, size_t n) {
    void *out = bench_host_array(session, n, bench_type_size(type));
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        bench_store(type, out, i, bench_load(type, in, (size_t)indices[i]));
    }
    return out;
}

/* The keys whose sort is the gather by `indices`. */
static const int32_t *inverse(bench_session *session, const int32_t *indices, size_t n) {
    int32_t *keys = bench_host_array(session, n, sizeof *keys);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        keys[indices[i]] = (int32_t)i;
    }
    return keys;
}

static void compare(bench_session *session, const bench_case *self, bool sorts, size_t window) {
    size_t n = self->size;
    const int32_t *indices = columns_permutation(session, n, window);
    const int32_t *order = sorts ? inverse(session, indices, n) : indices;
    columns_problem problem = {.order = bench_upload(session, order, n, sizeof *order), .n = n};
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = sorts ? sort_together : gather_together,
        .peers = {{"six gathers", BENCH_FERRY, sorts ? NULL : gather_each, .target = self->target}},
        .bytes = n * sizeof *order,
    };
    for (unsigned i = 0; i < column_count; i++) {
        bench_type type = column_types[i];
        size_t elem_size = bench_type_size(type);
        /* Columns of one type get different series, and low ones, which other cases have made. */
        bench_input in = bench_random(session, type, n, i % 3);
        void *out = bench_device_array(session, n, elem_size);
        problem.columns[i] = ferry_column_of(out, in.device, elem_size);
        comparison.outputs[i] =
            (bench_output){out, gathered(session, type, in.host, indices, n), n, type, 0};
        comparison.bytes += 2 * n * elem_size;
    }
    bench_compare(session, &comparison);
}

#define DEFINE_RUN(name, sorts, window)                                                            \
    static void name(bench_session *session, const bench_case *self) {                             \
        compare(session, self, sorts, window);                                                     \
    }

DEFINE_RUN(run_gather, false, self->size)
DEFINE_RUN(run_near_gather, false, columns_near)
DEFINE_RUN(run_sort, true, self->size)
DEFINE_RUN(run_near_sort, true, columns_near)

#define ON_GPU(name, run, target)                                                                  \
    {name, run, BENCH_I32, BENCH_ON_GPU, BENCH_POW2(26), 100003, target}
#define ON_CPU(name, run)                                                                          \
    {name, run, BENCH_I32, BENCH_ON_CPU, BENCH_POW2(22), 20011, BENCH_UNJUDGED}

static const bench_case cases[] = {
    ON_GPU("columns/gather/random", run_gather, BENCH_SPEED(1.3)),
    ON_GPU("columns/gather/near", run_near_gather, BENCH_SPEED(1.3)),
    ON_GPU("columns/sort/random", run_sort, BENCH_UNJUDGED),
    ON_GPU("columns/sort/near", run_near_sort, BENCH_UNJUDGED),
    ON_CPU("columns/gather/random", run_gather),
    ON_CPU("columns/gather/near", run_near_gather),
    ON_CPU("columns/sort/random", run_sort),
    ON_CPU("columns/sort/near", run_near_sort),
};
BENCH_FAMILY(cases);
