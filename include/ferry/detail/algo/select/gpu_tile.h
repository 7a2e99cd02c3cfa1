/* What the GPU paths of all compactions share: a tile's size, its loading and its counts. */
#ifndef FERRY_DETAIL_ALGO_SELECT_GPU_TILE_H
#define FERRY_DETAIL_ALGO_SELECT_GPU_TILE_H

#include <ferry/collectives.h>
#include <ferry/detail/algo/select/plan.h>

enum {
    ferry_detail_compact_line = 128,
    ferry_detail_compact_most_rows = 64, /* a thread keeps its verdicts in one word */
    ferry_detail_compact_header_bytes = 256
};

/* The start of a group's shared memory. Flags or the starts of runs follow, and then elements. */
typedef struct ferry_detail_compact_header {
    ferry_detail_kept before;
    struct {
        uint16_t count, last;
    } warps[ferry_detail_max_warps];
} ferry_detail_compact_header;

/* Rows come in multiples of `step`. A tile is `workers` wide, and takes `bytes` for each
 * element. */
FERRY_DETAIL_GENERATED uint32_t ferry_detail_compact_rows(size_t n, size_t wanted_tiles,
                                                          size_t workers, size_t step, size_t bytes,
                                                          size_t tile_bytes) {
    size_t most =
        ferry_detail_min_size(ferry_detail_compact_most_rows, tile_bytes / (workers * bytes)) /
        step;
    size_t wanted = ferry_detail_divide_up(n, wanted_tiles * workers * step);
    /* One tile needs no look-back. */
    size_t alone = ferry_detail_divide_up(n, workers * step);
    size_t steps = ferry_detail_min_size(alone <= 4 ? alone : wanted, most);
    return (uint32_t)(step * (steps > 0 ? steps : 1));
}

/* Starts to copy any bytes into shared memory, where they keep their place within a cache line.
 * `room` has a line to spare. Returns where they will be. */
FERRY_DETAIL_COLLECTIVE char *ferry_detail_request_bytes(ferry_item it, char *room,
                                                         const void *source, uint32_t bytes) {
    const char *from = (const char *)source;
    uint32_t rank = ferry_local_rank(it),
             shift = (uint32_t)(uintptr_t)from % ferry_detail_compact_line;
    uint32_t head = ferry_detail_min_u32(-shift % 16, bytes), tail = (bytes - head) % 16;
    char *to = room + shift;
    for (uint32_t at = head + 16 * rank; at < bytes - tail; at += 16 * ferry_local_volume(it)) {
        ferry_detail_stage_16(to + at, from + at);
    }
    if (rank < head + tail) {
        uint32_t at = rank < head ? rank : bytes - 1 - (rank - head);
        to[at] = ((const FERRY_DETAIL_GLOBAL char *)source)[at];
    }
    return to;
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_count_lanes(ferry_item it, uint64_t lanes) {
    return (uint32_t)(ferry_warp_width(it) > 32 ? __builtin_popcountll(lanes)
                                                : __builtin_popcount((uint32_t)lanes));
}

/* Tells the group what a warp keeps of its stretch, which starts at `offset`, and returns how many.
 * A lane's verdicts have a bit for each row. */
FERRY_DETAIL_COLLECTIVE uint32_t ferry_detail_report_verdicts(ferry_item it, uint64_t verdicts,
                                                              uint32_t worker, uint32_t offset,
                                                              bool with_last) {
    ferry_detail_compact_header *header = (ferry_detail_compact_header *)ferry_dynamic_shared(it);
    uint32_t kept = ferry_warp_reduce(it, (uint32_t)__builtin_popcountll(verdicts), FERRY_SUM),
             last = 0;
    if (with_last) {
        uint32_t row = (uint32_t)(63 - __builtin_clzll(verdicts | 1));
        last = verdicts != 0 ? offset + row * ferry_warp_width(it) + ferry_lane(it) : 0;
        last = ferry_warp_reduce(it, last, FERRY_MAX);
    }
    if (ferry_lane(it) == 0) {
        header->warps[worker].count = (uint16_t)kept;
        header->warps[worker].last = (uint16_t)last;
    }
    ferry_barrier(it);
    return kept;
}

/* What the first `workers` stretches of the tile at `first` have reported. */
FERRY_DETAIL_INLINE ferry_detail_kept ferry_detail_kept_by_warps(ferry_item it, uint32_t workers,
                                                                 size_t first) {
    const ferry_detail_compact_header *header =
        (const ferry_detail_compact_header *)ferry_dynamic_shared(it);
    uint32_t count = 0, last = 0;
    FERRY_DETAIL_UNROLL
    for (uint32_t worker = 0; worker < ferry_warp_count(it) - 1; worker++) {
        uint32_t its_count = header->warps[worker].count, its_last = header->warps[worker].last;
        count += worker < workers ? its_count : 0;
        last = worker < workers && its_count > 0 ? its_last : last;
    }
    ferry_detail_kept kept = {count, first + last};
    return kept;
}

#endif
