#include "collectives.h"

#include <ferry/collectives.h>
#include <ferry/ferry.h>

typedef float f32;
typedef int32_t i32;
typedef f32 f32x4 __attribute__((ext_vector_type(collective_several)));
typedef i32 i32x4 __attribute__((ext_vector_type(collective_several)));

#define DEFINE_KERNELS(type)                                                                       \
    static inline void store_sum_##type(ferry_item it, type *out, type own) {                      \
        type total = ferry_group_reduce_to_first(it, own, FERRY_SUM);                              \
        if (ferry_local_rank(it) == 0) {                                                           \
            out[ferry_group_id(it, 0)] = total;                                                    \
        }                                                                                          \
    }                                                                                              \
    static inline void sum_one_##type(ferry_item it, void *out, const void *in) {                  \
        store_sum_##type(it, out, ((const type *)in)[ferry_global_id(it, 0)]);                     \
    }                                                                                              \
    static inline void sum_four_##type(ferry_item it, void *out, const void *in) {                 \
        type##x4 own = ((const type##x4 *)in)[ferry_global_id(it, 0)];                             \
        store_sum_##type(it, out, own.x + own.y + own.z + own.w);                                  \
    }                                                                                              \
    static inline void scan_one_##type(ferry_item it, void *out, const void *in) {                 \
        size_t i = ferry_global_id(it, 0);                                                         \
        ((type *)out)[i] = ferry_group_scan_inclusive(it, ((const type *)in)[i], FERRY_SUM);       \
    }                                                                                              \
    static inline void scan_four_##type(ferry_item it, void *out, const void *in) {                \
        size_t i = ferry_global_id(it, 0);                                                         \
        type##x4 own = ((const type##x4 *)in)[i];                                                  \
        own.y += own.x;                                                                            \
        own.z += own.y;                                                                            \
        own.w += own.z;                                                                            \
        ((type##x4 *)out)[i] = ferry_group_scan_exclusive(it, own.w, FERRY_SUM) + own;             \
    }                                                                                              \
    FERRY_GROUP_KERNEL_SIZED(collective_group, sum_one_##type, void *, const void *);              \
    FERRY_GROUP_KERNEL_SIZED(collective_group, sum_four_##type, void *, const void *);             \
    FERRY_GROUP_KERNEL_SIZED(collective_group, scan_one_##type, void *, const void *);             \
    FERRY_GROUP_KERNEL_SIZED(collective_group, scan_four_##type, void *, const void *)

DEFINE_KERNELS(f32);
DEFINE_KERNELS(i32);

static void collective_ferry(bench_call *call) {
    static ferry_status (*const launches[2][2][2])(ferry_queue *, ferry_range, void *,
                                                   const void *) = {
        {{sum_one_i32_launch, sum_four_i32_launch}, {scan_one_i32_launch, scan_four_i32_launch}},
        {{sum_one_f32_launch, sum_four_f32_launch}, {scan_one_f32_launch, scan_four_f32_launch}}};
    const collective_problem *p = call->problem;
    ferry_range range =
        ferry_range_groups(ferry_range_1d(p->tiles), ferry_range_1d(collective_group));
    bench_require(
        launches[p->type == BENCH_F32][p->scan][p->each > 1](call->queue, range, p->out, p->in));
}

static void compute_reference(collective_problem p, void *expected, const void *in) {
    size_t tile_size = (size_t)collective_group * p.each;
#pragma omp parallel for firstprivate(p, tile_size, expected, in)
    for (size_t tile = 0; tile < p.tiles; tile++) {
        double total = 0;
        for (size_t i = tile * tile_size; i < (tile + 1) * tile_size; i++) {
            total += bench_load(p.type, in, i);
            bench_store(p.type, expected, p.scan ? i : tile, total);
        }
    }
}

static void run_collective(bench_session *session, const bench_case *self, bool scan,
                           unsigned each) {
    size_t tile_size = (size_t)collective_group * each;
    size_t tiles = self->size / tile_size;
    size_t results = scan ? self->size : tiles;
    size_t elem_size = bench_type_size(self->type);
    bench_input in = bench_random(session, self->type, self->size, 0);
    collective_problem problem = {
        self->type, bench_device_array(session, results, elem_size), in.device, tiles, scan, each};
    void *expected = bench_host_array(session, results, elem_size);
    compute_reference(problem, expected, in.host);
    /* Even in the worst order, roundings of totals near sqrt(tile_size) add up to less. */
    double tolerance = (double)tile_size * bench_type_epsilon(self->type);

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = collective_ferry,
        .peers = {{"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(collective_cub), self->target,
                   .variants = cub_block_algorithms}},
        .outputs = {{problem.out, expected, results, self->type, tolerance}},
        .bytes = (self->size + results) * elem_size,
    };
    bench_compare(session, &comparison);
}

static void run_sum_1(bench_session *session, const bench_case *self) {
    run_collective(session, self, false, 1);
}

static void run_sum_4(bench_session *session, const bench_case *self) {
    run_collective(session, self, false, collective_several);
}

static void run_scan_1(bench_session *session, const bench_case *self) {
    run_collective(session, self, true, 1);
}

static void run_scan_4(bench_session *session, const bench_case *self) {
    run_collective(session, self, true, collective_several);
}

/* Sizes make whole tiles. The digit in a name is the number of elements for each item. */
enum { quick = 13 * collective_group * collective_several };

#define ON_GPU BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(0.95)
#define ON_CPU BENCH_ON_CPU, BENCH_POW2(20), quick, BENCH_UNJUDGED

static const bench_case cases[] = {
    {"group-sum1/i32", run_sum_1, BENCH_I32, ON_GPU},
    {"group-sum4/i32", run_sum_4, BENCH_I32, ON_GPU},
    {"group-sum1/f32", run_sum_1, BENCH_F32, ON_GPU},
    {"group-sum4/f32", run_sum_4, BENCH_F32, ON_GPU},
    {"group-scan1/i32", run_scan_1, BENCH_I32, ON_GPU},
    {"group-scan4/i32", run_scan_4, BENCH_I32, ON_GPU},
    {"group-scan1/f32", run_scan_1, BENCH_F32, ON_GPU},
    {"group-scan4/f32", run_scan_4, BENCH_F32, ON_GPU},
    {"group-sum1/i32", run_sum_1, BENCH_I32, ON_CPU},
    {"group-sum4/f32", run_sum_4, BENCH_F32, ON_CPU},
    {"group-scan1/f32", run_scan_1, BENCH_F32, ON_CPU},
    {"group-scan4/i32", run_scan_4, BENCH_I32, ON_CPU},
};
BENCH_FAMILY(cases);
