/* Part of a template: the shape of a reduction by key's tile.
 *
 * On a GPU each warp takes a stretch of the tile, in rounds. A round has some rows, and in each row
 * a lane has a pack of neighbouring elements. */
#include <ferry/detail/algo/scan/reduce_by_key/heads.h>
#include <ferry/detail/arch/tuning/reduce_by_key.h>

enum {
#ifdef FERRY_KEY_TYPE
    FERRY_DETAIL_MY(most_key_bytes) = sizeof(FERRY_KEY_TYPE),
    FERRY_DETAIL_MY(widest) = sizeof(FERRY_KEY_TYPE) > sizeof(FERRY_DETAIL_VALUE)
                                  ? sizeof(FERRY_KEY_TYPE)
                                  : sizeof(FERRY_DETAIL_VALUE),
    FERRY_DETAIL_MY(tuned_run_resident) = FERRY_DETAIL_RUNS_RESIDENT_THREADS,
#else
    FERRY_DETAIL_MY(tuned_run_resident) = FERRY_DETAIL_RUNS_ANY_KEY_RESIDENT_THREADS,
    FERRY_DETAIL_MY(most_key_bytes) = sizeof(uint64_t),
    FERRY_DETAIL_MY(widest) = sizeof(FERRY_DETAIL_VALUE),
#endif
    FERRY_DETAIL_MY(run_threads) = FERRY_DETAIL_RUNS_THREADS,
    FERRY_DETAIL_MY(run_resident) = FERRY_DETAIL_MY(widest) <= 8 && FERRY_DETAIL_FROM_ARRAY
                                        ? FERRY_DETAIL_MY(tuned_run_resident)
                                    : FERRY_DETAIL_MY(widest) <= 16 ? 640
                                                                    : FERRY_DETAIL_RUNS_THREADS,
    FERRY_DETAIL_MY(row_pack) = FERRY_DETAIL_MY(widest) == 4    ? FERRY_DETAIL_RUNS_PACK
                                : FERRY_DETAIL_MY(widest) <= 16 ? 4
                                : FERRY_DETAIL_MY(widest) <= 32 ? 2
                                                                : 1,
    FERRY_DETAIL_MY(rows) =
        FERRY_DETAIL_ROWS_FOR(FERRY_DETAIL_MY(row_pack) * FERRY_DETAIL_MY(widest)),
    /* These two count a thread's elements. */
    FERRY_DETAIL_MY(per_round) = FERRY_DETAIL_MY(rows) * FERRY_DETAIL_MY(row_pack),
    FERRY_DETAIL_MY(per_tile) = FERRY_DETAIL_MY(per_round) * FERRY_DETAIL_RUNS_ROUNDS,
    FERRY_DETAIL_MY(run_tile) = FERRY_DETAIL_MY(run_threads) * FERRY_DETAIL_MY(per_tile),
    FERRY_DETAIL_MY(core_tile) = FERRY_DETAIL_RUNS_CPU_TILE_BYTES /
                                 (FERRY_DETAIL_MY(most_key_bytes) + sizeof(FERRY_DETAIL_VALUE))
};

/* How far a warp has come in its stretch. */
typedef struct {
    uint32_t done, runs;        /* elements, and entries of the list */
    FERRY_DETAIL_VALUE running; /* since the last head, or the start of the stretch */
} FERRY_DETAIL_MY(progress);

/* What a warp keeps between its rounds. In shared memory it leaves the registers to their loads. */
typedef struct {
    size_t first, runs_before;
    uint32_t count;
    uint32_t totals_at, keys_at; /* its list, in bytes from the start of the space */
    bool starts_with_head;
    FERRY_DETAIL_MY(progress) listed; /* after the last round that fitted the list */
} FERRY_DETAIL_MY(stretch);

/* A group's shared memory. The totals of its listed runs come after it, and then their keys. */
typedef struct __attribute__((aligned(16))) {
    FERRY_DETAIL_MY(stretch) stretches[FERRY_DETAIL_MY(run_threads) / 32];
    FERRY_DETAIL_CARRY through_warp[FERRY_DETAIL_MY(run_threads) / 32], before_tile;
    size_t tiles;
    uint32_t warps; /* that have elements */
} FERRY_DETAIL_MY(run_space);
