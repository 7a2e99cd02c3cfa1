/* What the kernels of offload/core/boxes.c are given. Addresses are integers, since they are
 * checked.
 *
 * A word is the 1 to 16 bytes that one access moves. The words of a box are numbered along its
 * runs, then its rows, then its planes, and a tile of items takes consecutive ones. */
#ifndef FERRY_OFFLOAD_CORE_BOXES_H
#define FERRY_OFFLOAD_CORE_BOXES_H

#include <ferry/detail/launch.h>

enum {
    ferry_tile_items = 256,
    ferry_words_per_item = 4,
    ferry_tile_words = ferry_tile_items * ferry_words_per_item,
    ferry_most_words = 1 << 30,
    ferry_boxes_per_launch = 32,
    ferry_brief_bits = 20
};

typedef struct ferry_job_side {
    uint64_t address, row_pitch, plane_pitch;
} ferry_job_side;

typedef struct ferry_box_job {
    uint32_t run, rows, words; /* the run in words, the rows of a plane, and the words in all */
    uint32_t word_bytes;
    ferry_job_side dst, src; /* a fill has its word in the pitches of `src`, and no address */
} ferry_box_job;

/* A small box's job, so brief that a launch's parameters hold a batch of them. No table in memory
 * has then to be uploaded, or kept alive. Its pitches count words. */
typedef struct ferry_brief_job {
    uint64_t dst, src;
    uint32_t dst_row_pitch, dst_plane_pitch, src_row_pitch, src_plane_pitch;
    uint64_t shape; /* run, rows and words in ferry_brief_bits each, then log2 of word_bytes */
} ferry_brief_job;

typedef struct ferry_batch_job {
    uint16_t ends[ferry_boxes_per_launch]; /* the tiles up to the end of each box; 0 if unused */
    ferry_brief_job boxes[ferry_boxes_per_launch];
} ferry_batch_job;

/* The items that come before a box's first word. Each warp then takes whole lines of a side that
 * has no gaps, which is half as fast again in pinned memory. */
static inline uint32_t ferry_lead_of(ferry_box_job job) {
    enum { line_bytes = 128 };
    bool is_packing = job.dst.row_pitch <= (uint64_t)job.run * job.word_bytes;
    uint64_t address = is_packing ? job.dst.address : job.src.address;
    return (uint32_t)address % line_bytes >> __builtin_ctz(job.word_bytes);
}

static inline uint32_t ferry_tiles_of(ferry_box_job job) {
    return (ferry_lead_of(job) + job.words + ferry_tile_words - 1) / ferry_tile_words;
}

static inline ferry_box_job ferry_job_in_full(ferry_brief_job brief) {
    const uint32_t mask = (1U << ferry_brief_bits) - 1;
    uint64_t word = 1U << (brief.shape >> (3 * ferry_brief_bits));
    return (ferry_box_job){(uint32_t)brief.shape & mask,
                           (uint32_t)(brief.shape >> ferry_brief_bits) & mask,
                           (uint32_t)(brief.shape >> (2 * ferry_brief_bits)) & mask,
                           (uint32_t)word,
                           {brief.dst, brief.dst_row_pitch * word, brief.dst_plane_pitch * word},
                           {brief.src, brief.src_row_pitch * word, brief.src_plane_pitch * word}};
}

/* The source has `rows` x `cols` elements of one word each, in square tiles. Pitches count
 * bytes. */
typedef struct ferry_transpose_job {
    uint64_t dst, src, dst_pitch, src_pitch;
    uint32_t rows, cols, word_bytes;
} ferry_transpose_job;

/* The side of a tile. */
static inline uint32_t ferry_transpose_side(uint32_t word_bytes) {
    return word_bytes <= 4 ? 64 : 32;
}

/* The one argument of each is a job of its kind. */
ferry_detail_kernel *ferry_box_kernel(void);
ferry_detail_kernel *ferry_batch_kernel(void);
ferry_detail_kernel *ferry_transpose_kernel(void);

#endif
