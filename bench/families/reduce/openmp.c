#include "reduce.h"

#define NAME(runtime) sum_f32_##runtime
#define TYPE float
#define TERM x[i]
#include "openmp_loops.h"

#define NAME(runtime) sum_f64_##runtime
#define TYPE double
#define TERM x[i]
#include "openmp_loops.h"

#define NAME(runtime) sum_i32_##runtime
#define TYPE int32_t
#define TERM x[i]
#include "openmp_loops.h"

#define NAME(runtime) dot_f32_##runtime
#define TYPE float
#define TERM (x[i] * y[i])
#include "openmp_loops.h"

static const struct {
    bench_function target, simd;
} sums[] = {
    [BENCH_F32] = {sum_f32_target, sum_f32_simd},
    [BENCH_F64] = {sum_f64_target, sum_f64_simd},
    [BENCH_I32] = {sum_i32_target, sum_i32_simd},
};

void sum_openmp_target(bench_call *call) {
    sums[((const reduce_problem *)call->problem)->type].target(call);
}

void sum_openmp_simd(bench_call *call) {
    sums[((const reduce_problem *)call->problem)->type].simd(call);
}

void dot_openmp_target(bench_call *call) {
    dot_f32_target(call);
}

void dot_openmp_simd(bench_call *call) {
    dot_f32_simd(call);
}
