/* Shapes for ferry/detail/arch/tuning/reduce_by_key.h: threads, resident threads, pack, rounds, and
 * a thread's bytes of the list. */
#include "../families/scan/scan.h"

#include <ferry/detail/arch/tuning/reduce_by_key.h>

#define APPLY(macro, ...) macro(__VA_ARGS__)
#define THREADS_OF(threads, resident, pack, rounds, bytes) threads
#define RESIDENT_OF(threads, resident, pack, rounds, bytes) resident
#define PACK_OF(threads, resident, pack, rounds, bytes) pack
#define ROUNDS_OF(threads, resident, pack, rounds, bytes) rounds
#define BYTES_OF(threads, resident, pack, rounds, bytes) bytes
#define NAME_OF(prefix, threads, resident, pack, rounds, bytes)                                    \
    prefix##_##threads##_##resident##_##pack##_##rounds##_##bytes
#define LABEL_OF(threads, resident, pack, rounds, bytes)                                           \
    #threads " of " #resident " threads, " #pack " in a pack, " #rounds " rounds, " #bytes " B"

#undef FERRY_DETAIL_RUNS_THREADS
#define FERRY_DETAIL_RUNS_THREADS APPLY(THREADS_OF, SHAPE)
#undef FERRY_DETAIL_RUNS_RESIDENT_THREADS
#define FERRY_DETAIL_RUNS_RESIDENT_THREADS APPLY(RESIDENT_OF, SHAPE)
#undef FERRY_DETAIL_RUNS_PACK
#define FERRY_DETAIL_RUNS_PACK APPLY(PACK_OF, SHAPE)
#undef FERRY_DETAIL_RUNS_ROUNDS
#define FERRY_DETAIL_RUNS_ROUNDS APPLY(ROUNDS_OF, SHAPE)
#undef FERRY_DETAIL_RUNS_LIST_BYTES
#define FERRY_DETAIL_RUNS_LIST_BYTES APPLY(BYTES_OF, SHAPE)

#define SHAPE 128, 1024, 8, 4, 176
#include "reduce_by_key_shape.h"
#define SHAPE 128, 1024, 8, 4, 208
#include "reduce_by_key_shape.h"
#define SHAPE 128, 1024, 16, 4, 208
#include "reduce_by_key_shape.h"
#define SHAPE 128, 768, 8, 4, 272
#include "reduce_by_key_shape.h"
#define SHAPE 128, 896, 8, 8, 240
#include "reduce_by_key_shape.h"
#define SHAPE 256, 1024, 8, 4, 176
#include "reduce_by_key_shape.h"
static const bench_function shapes[] = {run_128_1024_8_4_176,  run_128_1024_8_4_208,
                                        run_128_1024_16_4_208, run_128_768_8_4_272,
                                        run_128_896_8_8_240,   run_256_1024_8_4_176};

static void run_variant(bench_call *call) {
    shapes[call->variant](call);
}

#define SWEEP(name, mean_run)                                                                      \
    static void name(bench_session *session, const bench_case *self) {                             \
        bench_peer peer = {"shapes", BENCH_FERRY, run_variant, .variants = BENCH_COUNT(shapes)};   \
        scan_compare(session, self, REDUCE_BY_KEY, mean_run, scan_ferry, peer);                    \
    }

SWEEP(sweep_1, 1)
SWEEP(sweep_2, 2)
SWEEP(sweep_4, 4)
SWEEP(sweep_7, 7)
SWEEP(sweep_256, 256)

#define AT(exponent) BENCH_U32, BENCH_ON_GPU, BENCH_POW2(exponent), 20011, BENCH_UNJUDGED

static const bench_case cases[] = {
    {"tune/reduce_by_key/1", sweep_1, AT(28)}, {"tune/reduce_by_key/2", sweep_2, AT(28)},
    {"tune/reduce_by_key/4", sweep_4, AT(28)}, {"tune/reduce_by_key/7", sweep_7, AT(16)},
    {"tune/reduce_by_key/7", sweep_7, AT(20)}, {"tune/reduce_by_key/7", sweep_7, AT(24)},
    {"tune/reduce_by_key/7", sweep_7, AT(28)}, {"tune/reduce_by_key/256", sweep_256, AT(28)},
};
BENCH_FAMILY(cases);
