/* Part of instance.h: the shape of a tile, which is cut into a share for each thread. */
enum {
#if defined(FERRY_DETAIL_SCAN_BY_KEY)
    FERRY_DETAIL_MY(tuned_threads) = FERRY_DETAIL_SCAN_BY_KEY_THREADS,
    FERRY_DETAIL_MY(tuned_resident) = FERRY_DETAIL_SCAN_BY_KEY_RESIDENT_THREADS,
    FERRY_DETAIL_MY(fitting) = FERRY_DETAIL_SCAN_BY_KEY_SHARE_BYTES / sizeof(FERRY_DETAIL_VALUE),
#elif defined(FERRY_DETAIL_SCAN_BY_SEGMENT)
    FERRY_DETAIL_MY(tuned_threads) = FERRY_DETAIL_SCAN_BY_SEGMENT_THREADS,
    FERRY_DETAIL_MY(tuned_resident) = FERRY_DETAIL_SCAN_BY_SEGMENT_RESIDENT_THREADS,
    FERRY_DETAIL_MY(fitting) =
        FERRY_DETAIL_SCAN_BY_SEGMENT_SHARE_BYTES / sizeof(FERRY_DETAIL_VALUE),
#else
    FERRY_DETAIL_MY(tuned_threads) = FERRY_DETAIL_SCAN_THREADS,
    FERRY_DETAIL_MY(tuned_resident) = FERRY_DETAIL_SCAN_RESIDENT_THREADS,
    FERRY_DETAIL_MY(fitting) = FERRY_DETAIL_SCAN_SHARE_BYTES / sizeof(FERRY_DETAIL_VALUE),
#endif
    FERRY_DETAIL_MY(threads) = FERRY_DETAIL_MY(fitting) > 0 ? FERRY_DETAIL_MY(tuned_threads) : 64,
    FERRY_DETAIL_MY(resident) =
        FERRY_DETAIL_RESIDENT_FOR(sizeof(FERRY_DETAIL_VALUE), FERRY_DETAIL_FROM_ARRAY,
                                  FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(tuned_resident)),
    FERRY_DETAIL_MY(pack) = FERRY_DETAIL_PER_PACK(sizeof(FERRY_DETAIL_VALUE)),
    FERRY_DETAIL_MY(in_packs) = 16 % sizeof(FERRY_DETAIL_VALUE) == 0,
    /* A share's heads fit one word. */
    FERRY_DETAIL_MY(allowed) =
        FERRY_DETAIL_HAS_RUNS && FERRY_DETAIL_MY(fitting) > 64 ? 64 : FERRY_DETAIL_MY(fitting),
    /* Shares start an odd number of packs apart, so that a warp's accesses spread over the
     * banks. */
    FERRY_DETAIL_MY(share) = FERRY_DETAIL_MY(in_packs)      ? FERRY_DETAIL_MY(allowed)
                             : FERRY_DETAIL_MY(allowed) > 0 ? (FERRY_DETAIL_MY(allowed) - 1) | 1
                                                            : 1,
    FERRY_DETAIL_MY(pitch) =
        (FERRY_DETAIL_MY(share) / FERRY_DETAIL_MY(pack) | 1) * FERRY_DETAIL_MY(pack),
    FERRY_DETAIL_MY(tile) = FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(share),
    FERRY_DETAIL_MY(head_words) = FERRY_DETAIL_MY(tile) / 32 + 2
};

/* A bit for each element of a share that starts a run. */
typedef __typeof__(__builtin_choose_expr(FERRY_DETAIL_HAS_RUNS && FERRY_DETAIL_MY(share) > 32,
                                         (uint64_t)0, (uint32_t)0)) FERRY_DETAIL_HEADS;

/* What some elements pass on to those after them: the total since their last head. */
typedef struct __attribute__((packed, aligned(4))) {
    FERRY_DETAIL_VALUE value;
#if defined(FERRY_DETAIL_SCAN_BY_KEY)
    size_t heads;
#elif defined(FERRY_DETAIL_SCAN_BY_SEGMENT)
    uint32_t heads; /* only whether there are any */
#endif
} FERRY_DETAIL_CARRY;

typedef struct {
    FERRY_DETAIL_VALUE cells[FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(pitch)]
        __attribute__((aligned(16)));
    FERRY_DETAIL_CARRY through_warp[FERRY_DETAIL_MY(threads) / 32], before_tile;
    ferry_detail_lookback lookback; /* here it takes no registers while the tile is walked */
#if FERRY_DETAIL_HAS_RUNS
    uint32_t heads[FERRY_DETAIL_MY(head_words)];
#endif
#ifdef FERRY_DETAIL_SCAN_BY_SEGMENT
    ferry_detail_boundaries boundaries;
    size_t n, written_from, written_to;
    FERRY_DETAIL_VALUE last_total;
#endif
} FERRY_DETAIL_SPACE;

FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE *FERRY_DETAIL_MY(cell)(FERRY_DETAIL_SPACE *space,
                                                              uint32_t at) {
    return &space->cells[at + at / FERRY_DETAIL_MY(share) *
                                  (FERRY_DETAIL_MY(pitch) - FERRY_DETAIL_MY(share))];
}
