/* Tile shapes for the radix sort: items, rows, groups on a compute unit, and look-back window. */
#include "bench/families/sort/sort.h"

#include <ferry/detail/algo/sort/plan.h>
#include <ferry/detail/arch/tuning/sort.h>

#define NAME_OF(data, threads, rows, groups, window) data##_##threads##_##rows##_##groups##_##window
#define THREADS_OF(data, threads, rows, groups, window) threads
#define ROWS_OF(data, threads, rows, groups, window) rows
#define GROUPS_OF(data, threads, rows, groups, window) groups
#define WINDOW_OF(data, threads, rows, groups, window) window

#undef FERRY_DETAIL_RADIX_THREADS
#undef FERRY_DETAIL_RADIX_ROWS
#undef FERRY_DETAIL_RADIX_GROUPS
#undef FERRY_DETAIL_RADIX_LOOK_BACK
#define FERRY_DETAIL_RADIX_THREADS(key, value) PICK(THREADS_OF, SHAPE)
#define FERRY_DETAIL_RADIX_ROWS(key, value) PICK(ROWS_OF, SHAPE)
#define FERRY_DETAIL_RADIX_GROUPS(key, value) PICK(GROUPS_OF, SHAPE)
#define FERRY_DETAIL_RADIX_LOOK_BACK PICK(WINDOW_OF, SHAPE)
#define PICK(macro, ...) macro(__VA_ARGS__)

typedef struct shape {
    const char *name;
    ferry_detail_radix_instance *sort;
} shape;
#define LISTED(instance) {#instance, instance}

#define KEY uint32_t
#define SHAPE u32, 256, 64, 2, 8
#include "sort_shape.h"
#define SHAPE u32, 256, 88, 2, 8
#include "sort_shape.h"
#define SHAPE u32, 512, 32, 2, 8
#include "sort_shape.h"
#define SHAPE u32, 256, 48, 3, 8
#include "sort_shape.h"
static const shape u32_shapes[] = {LISTED(u32_256_64_2_8), LISTED(u32_256_88_2_8),
                                   LISTED(u32_512_32_2_8), LISTED(u32_256_48_3_8)};

#define VALUE uint32_t
#define SHAPE pairs, 512, 56, 1, 8
#include "sort_shape.h"
#define SHAPE pairs, 512, 48, 1, 8
#include "sort_shape.h"
#define SHAPE pairs, 512, 64, 1, 16
#include "sort_shape.h"
#define SHAPE pairs, 256, 64, 2, 8
#include "sort_shape.h"
static const shape pairs_shapes[] = {LISTED(pairs_512_56_1_8), LISTED(pairs_512_48_1_8),
                                     LISTED(pairs_512_64_1_16), LISTED(pairs_256_64_2_8)};

#undef KEY
#undef VALUE
#define KEY uint64_t
#define SHAPE u64, 256, 44, 2, 8
#include "sort_shape.h"
#define SHAPE u64, 512, 44, 1, 8
#include "sort_shape.h"
#define SHAPE u64, 256, 24, 3, 8
#include "sort_shape.h"
static const shape u64_shapes[] = {LISTED(u64_256_44_2_8), LISTED(u64_512_44_1_8),
                                   LISTED(u64_256_24_3_8)};

/* Returns its name. The first shape of each list is the one in use. */
static const char *sort_in_shape(bench_call *call, unsigned index) {
    const sort_problem *p = call->problem;
    const shape *of_keys = p->type == BENCH_U64 ? u64_shapes : u32_shapes;
    shape chosen = (p->values_out != NULL ? pairs_shapes : of_keys)[index];
    ferry_detail_radix_job job = {.keys_in = p->keys_in,
                                  .values_in = p->values_in,
                                  .keys_out = p->keys_out,
                                  .values_out = p->values_out,
                                  .n = p->n,
                                  .end_bit = 8 * (uint32_t)bench_type_size(p->type)};
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, chosen.name, call->queue);
    chosen.sort(&builder, job);
    bench_require(ferry_detail_builder_submit(&builder));
    return chosen.name;
}

static void sort_in_other_shape(bench_call *call) {
    call->variant_name = sort_in_shape(call, call->variant + 1);
}

static void sort_in_first_shape(bench_call *call) {
    sort_in_shape(call, 0);
}

static void compare(bench_session *session, const bench_case *self, sort_input kind,
                    bool has_values) {
    unsigned of_keys = self->type == BENCH_U64 ? BENCH_COUNT(u64_shapes) : BENCH_COUNT(u32_shapes);
    unsigned count = has_values ? BENCH_COUNT(pairs_shapes) : of_keys;
    sort_compare(session, self, kind, has_values, sort_in_first_shape,
                 (bench_peer){"shapes", BENCH_FERRY, sort_in_other_shape, BENCH_UNJUDGED,
                              .variants = count - 1});
}

static void run_keys(bench_session *session, const bench_case *self) {
    compare(session, self, SORT_RANDOM, false);
}

static void run_low(bench_session *session, const bench_case *self) {
    compare(session, self, SORT_LOW_ENTROPY, false);
}

static void run_pairs(bench_session *session, const bench_case *self) {
    compare(session, self, SORT_RANDOM, true);
}

enum { quick = 100003 };

static const bench_case cases[] = {
    {"shapes/sort/u32", run_keys, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(27), quick, BENCH_UNJUDGED},
    {"shapes/sort/low", run_low, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(26), quick, BENCH_UNJUDGED},
    {"shapes/sort/pairs", run_pairs, BENCH_U32, BENCH_ON_GPU, BENCH_POW2(27), quick,
     BENCH_UNJUDGED},
    {"shapes/sort/u64", run_keys, BENCH_U64, BENCH_ON_GPU, BENCH_POW2(26), quick, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
