/* The kernels that copy, fill and transpose boxes on a GPU. copy/box_jobs.h describes their
 * work. */
#include "core/boxes.h"

#include <ferry/detail/algo/common/support.h>

typedef uint32_t quad __attribute__((vector_size(16)));

typedef struct word {
    uint64_t low, high;
} word;

/* The words of one item. */
typedef struct share {
    uint64_t to[ferry_words_per_item], from[ferry_words_per_item];
    bool is_in_box[ferry_words_per_item];
} share;

/* All loads come before the first store, so that they are in flight together. */
FERRY_DETAIL_INLINE void move_share(const share *own, bool fills, word value, size_t word_bytes) {
    word held[ferry_words_per_item];
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < ferry_words_per_item; k++) {
        held[k] = value;
        if (own->is_in_box[k] && !fills) {
            ferry_detail_move_pack(&held[k], (const void *)own->from[k], word_bytes, false);
        }
    }
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < ferry_words_per_item; k++) {
        if (own->is_in_box[k]) {
            ferry_detail_move_pack((void *)own->to[k], &held[k], word_bytes, true);
        }
    }
}

FERRY_DETAIL_INLINE void move_tile(ferry_box_job job, uint32_t tile, uint32_t rank) {
    /* Before the box it wraps round. */
    uint32_t first = (tile * ferry_tile_words) + rank - ferry_lead_of(job);
    share own;
    bool has_planes = job.run * job.rows < job.words;
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < ferry_words_per_item; k++) {
        uint32_t index = first + (k * ferry_tile_items);
        own.is_in_box[k] = index < job.words;
        uint32_t row = index / job.run;
        uint64_t along = (uint64_t)(index - (row * job.run)) * job.word_bytes;
        own.to[k] = job.dst.address + along;
        own.from[k] = job.src.address + along;
        if (has_planes) {
            uint32_t plane = row / job.rows;
            row -= plane * job.rows;
            own.to[k] += plane * job.dst.plane_pitch;
            own.from[k] += plane * job.src.plane_pitch;
        }
        own.to[k] += row * job.dst.row_pitch;
        own.from[k] += row * job.src.row_pitch;
    }
    const word value = {job.src.row_pitch, job.src.plane_pitch};
    bool fills = job.src.address == 0;
    if (job.word_bytes == 16) {
        move_share(&own, fills, value, 16);
    } else if (job.word_bytes == 8) {
        move_share(&own, fills, value, 8);
    } else if (job.word_bytes == 4) {
        move_share(&own, fills, value, 4);
    } else if (job.word_bytes == 2) {
        move_share(&own, fills, value, 2);
    } else {
        move_share(&own, fills, value, 1);
    }
}

static inline void move_box(ferry_item it, ferry_box_job job) {
    size_t id = ferry_global_id(it, 0);
    move_tile(job, (uint32_t)(id / ferry_tile_items), id % ferry_tile_items);
}
FERRY_DETAIL_DEFINE_KERNEL(independent, bare, 0, 0, move_box, move_box, ferry_box_job);

/* An index that is not a constant would have each item copy all the parameters to its stack. */
static inline void move_batch(ferry_item it, ferry_batch_job batch) {
    size_t id = ferry_global_id(it, 0);
    uint32_t tile = (uint32_t)(id / ferry_tile_items);
    ferry_brief_job own = {0};
    uint32_t own_start = 0;
    uint32_t start = 0;
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < ferry_boxes_per_launch; k++) {
        if (tile >= start && tile < batch.ends[k]) {
            __asm__ volatile(""); /* keeps the branch, which skips the others' parameters */
            own = batch.boxes[k];
            own_start = start;
        }
        start = batch.ends[k];
    }
    move_tile(ferry_job_in_full(own), tile - own_start, id % ferry_tile_items);
}
FERRY_DETAIL_DEFINE_KERNEL(independent, bare, 0, 0, move_batch, move_batch, ferry_batch_job);

enum { most_passes = 64 * 64 / ferry_tile_items };

/* An item's place in its group's tile, and how much of the source is left from the tile on. */
typedef struct tile_place {
    uint64_t from, to;
    uint32_t x, y, height, width;
} tile_place;

FERRY_DETAIL_INLINE tile_place place_in_tile(ferry_item it, ferry_transpose_job job,
                                             uint32_t word_bytes) {
    const uint32_t side = ferry_transpose_side(word_bytes);
    uint32_t tiles_across = ((job.cols - 1) / side) + 1;
    uint32_t col = (uint32_t)ferry_group_id(it, 0) % tiles_across * side;
    uint32_t row = (uint32_t)ferry_group_id(it, 0) / tiles_across * side;
    uint32_t x = ferry_local_rank(it) % side;
    uint32_t y = ferry_local_rank(it) / side;
    return (tile_place){job.src +
                            ((uint64_t)ferry_detail_min_u32(row + x, job.rows - 1) * word_bytes) +
                            (col * job.src_pitch),
                        job.dst + ((uint64_t)(col + x) * word_bytes) + ((row + y) * job.dst_pitch),
                        x,
                        y,
                        job.rows - row,
                        job.cols - col};
}

/* Neighbouring items read neighbouring elements, and write neighbouring elements too. Those beyond
 * the edge read its elements again, which lets all loads be in flight at once. */
#define TRANSPOSE_TILE(it, job, shared, type)                                                      \
    do {                                                                                           \
        typedef type __attribute__((may_alias)) element;                                           \
        const uint32_t side = ferry_transpose_side(sizeof(element));                               \
        const uint32_t step = ferry_tile_items / side;                                             \
        tile_place at = place_in_tile(it, job, sizeof(element));                                   \
        element *tile = (element *)(shared);                                                       \
        element held[most_passes];                                                                 \
        FERRY_DETAIL_UNROLL                                                                        \
        for (uint32_t k = 0; k < side; k += step) {                                                \
            uint32_t col = ferry_detail_min_u32(at.y + k, at.width - 1);                           \
            held[k / step] =                                                                       \
                *(const FERRY_DETAIL_GLOBAL element *)(at.from + (col * (job).src_pitch));         \
        }                                                                                          \
        FERRY_DETAIL_UNROLL                                                                        \
        for (uint32_t k = 0; k < side; k += step) {                                                \
            tile[((at.y + k) * (side + 1)) + at.x] = held[k / step];                               \
        }                                                                                          \
        ferry_barrier(it);                                                                         \
        FERRY_DETAIL_UNROLL                                                                        \
        for (uint32_t k = 0; k < side; k += step) {                                                \
            if (at.x < at.width && at.y + k < at.height) {                                         \
                *(FERRY_DETAIL_GLOBAL element *)(at.to + (k * (job).dst_pitch)) =                  \
                    tile[(at.x * (side + 1)) + at.y + k];                                          \
            }                                                                                      \
        }                                                                                          \
    } while (0)

static inline void transpose_matrix(ferry_item it, ferry_transpose_job job) {
    /* A spare word in each column puts the words of a row in different banks. */
    FERRY_SHARED quad room[32 * 33];
    if (job.word_bytes == 16) {
        TRANSPOSE_TILE(it, job, room, quad);
    } else if (job.word_bytes == 8) {
        TRANSPOSE_TILE(it, job, room, uint64_t);
    } else if (job.word_bytes == 4) {
        TRANSPOSE_TILE(it, job, room, uint32_t);
    } else if (job.word_bytes == 2) {
        TRANSPOSE_TILE(it, job, room, uint16_t);
    } else {
        TRANSPOSE_TILE(it, job, room, uint8_t);
    }
}
FERRY_DETAIL_GROUP_KERNEL(ferry_tile_items, transpose_matrix, ferry_transpose_job);

ferry_detail_kernel *ferry_box_kernel(void) {
    return ferry_detail_move_box_kernel();
}

ferry_detail_kernel *ferry_batch_kernel(void) {
    return ferry_detail_move_batch_kernel();
}

ferry_detail_kernel *ferry_transpose_kernel(void) {
    return ferry_detail_transpose_matrix_kernel();
}
