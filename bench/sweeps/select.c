/* Tile shapes for ferry/detail/arch/tuning/select.h, on a selection of half of the u32
 * values. */
#include "bench/families/select/select.h"

#include <ferry/ferry.h>

typedef struct shape {
    const char *name;
    size_t threads, tile_bytes, tiles_per_unit, ahead_kib;
} shape;

static const shape shapes[] = {
    {"128 threads, 25 kB, 6 MiB ahead", 128, 25000, 2, 6144},
    {"256 threads, 36 kB, 6 MiB ahead", 256, 36000, 2, 6144},
    {"256 threads, 45 kB", 256, 45000, 2, 0},
    {"256 threads, 45 kB, 2 MiB ahead", 256, 45000, 2, 2048},
    {"256 threads, 45 kB, 4 MiB ahead", 256, 45000, 2, 4096},
    {"256 threads, 45 kB, 9 MiB ahead", 256, 45000, 2, 9216},
    {"256 threads, 45 kB, 1 tile a unit", 256, 45000, 1, 6144},
    {"256 threads, 45 kB, 5 tiles a unit", 256, 45000, 5, 6144},
    {"384 threads, 45 kB, 6 MiB ahead", 384, 45100, 2, 6144},
};

#define IS_ODD(x) ((x) % 2 != 0)

#define FERRY_NAME odd_as_tuned
#define FERRY_TYPE uint32_t
#define FERRY_PREDICATE IS_ODD
#include <ferry/algo/select.h>

/* Only the host reads these three, so they need no instances of their own. */
static shape present;
#undef FERRY_DETAIL_COMPACT_TILE_BYTES
#define FERRY_DETAIL_COMPACT_TILE_BYTES present.tile_bytes
#undef FERRY_DETAIL_COMPACT_TILES_PER_UNIT
#define FERRY_DETAIL_COMPACT_TILES_PER_UNIT present.tiles_per_unit
#undef FERRY_DETAIL_COMPACT_AHEAD_KIB
#define FERRY_DETAIL_COMPACT_AHEAD_KIB(architecture) present.ahead_kib

#undef FERRY_DETAIL_COMPACT_THREADS
#define FERRY_DETAIL_COMPACT_THREADS 128
#define FERRY_NAME odd_by_128
#define FERRY_TYPE uint32_t
#define FERRY_PREDICATE IS_ODD
#include <ferry/algo/select.h>

#undef FERRY_DETAIL_COMPACT_THREADS
#define FERRY_DETAIL_COMPACT_THREADS 256
#define FERRY_NAME odd_by_256
#define FERRY_TYPE uint32_t
#define FERRY_PREDICATE IS_ODD
#include <ferry/algo/select.h>

#undef FERRY_DETAIL_COMPACT_THREADS
#define FERRY_DETAIL_COMPACT_THREADS 384
#define FERRY_NAME odd_by_384
#define FERRY_TYPE uint32_t
#define FERRY_PREDICATE IS_ODD
#include <ferry/algo/select.h>

static void run_shape(bench_call *call) {
    static __typeof__(odd_by_128) *const instances[] = {odd_by_128, odd_by_256, odd_by_384};
    const select_problem *p = call->problem;
    present = shapes[call->variant];
    call->variant_name = present.name;
    bench_require(instances[present.threads / 128 - 1](call->queue, p->out, p->count, p->in, p->n));
}

static void run_as_tuned(bench_call *call) {
    const select_problem *p = call->problem;
    bench_require(odd_as_tuned(call->queue, p->out, p->count, p->in, p->n));
}

static void sweep(bench_session *session, const bench_case *self) {
    size_t n = self->size;
    size_t odd = 0;
    bench_input in = bench_random(session, BENCH_U32, n, 0);
    for (size_t i = 0; i < n; i++) {
        odd += IS_ODD(((const uint32_t *)in.host)[i]);
    }
    select_problem problem = {.out = bench_device_array(session, n, sizeof(uint32_t)),
                              .count = bench_device_array(session, 1, sizeof(size_t)),
                              .in = in.device,
                              .n = n};
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = run_as_tuned,
        .peers = {{"shapes", BENCH_FERRY, run_shape, .variants = BENCH_COUNT(shapes)}},
        .outputs = {{problem.count, &odd, 1, BENCH_U64, 0}},
        .bytes = (n + odd) * sizeof(uint32_t),
    };
    bench_compare(session, &comparison);
}

static const bench_case cases[] = {
    {"tune/select", sweep, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(28), 100003, BENCH_UNJUDGED},
    {"tune/select", sweep, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(24), 4099, BENCH_UNJUDGED},
    {"tune/select", sweep, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(20), 1025, BENCH_UNJUDGED},
    {"tune/select", sweep, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(16), 33, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
