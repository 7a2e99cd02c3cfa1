/* A transfer: what every copy and fill comes down to, once its arguments have been checked. */
#ifndef FERRY_COPY_TRANSFER_H
#define FERRY_COPY_TRANSFER_H

#include "base/box.h"
#include "memory/place.h"

/* Each run of `src` goes to the same run of `dst`, so the two have equal runs and counts. A
 * transposition has runs of one element, and pitches that are in opposite orders. */
typedef struct ferry_transfer {
    ferry_byte_box dst, src;
    ferry_place to, from;
    bool fills; /* then `src` is one element, which is read at once and repeated over `dst` */
} ferry_transfer;

/* Makes runs as long as both sides allow, and leaves the counts of 1 last. */
void ferry_merge_dimensions(ferry_transfer *transfer);

void ferry_swap_dimensions(ferry_transfer *transfer);

static inline bool ferry_is_flat(const ferry_transfer *transfer) {
    return ferry_box_runs(&transfer->dst) == 1;
}

/* Whether `a` has no gaps along dimension 0, and `b` none along dimension 1. */
static inline bool ferry_boxes_cross(const ferry_byte_box *a, const ferry_byte_box *b) {
    return a->count[0] > 1 && a->count[1] > 1 && a->pitch[0] == a->run && b->pitch[1] == b->run;
}

/* A way to cut a transfer into pieces, along its runs and its two dimensions. */
typedef struct ferry_cut {
    size_t size[3], pieces[3];
} ferry_cut;

ferry_cut ferry_cut_into_tiles(const ferry_transfer *whole, size_t run, size_t rows, size_t planes);

/* Into consecutive pieces within both limits, which are at least 1. */
ferry_cut ferry_cut_in_order(const ferry_transfer *whole, size_t most_bytes, size_t most_runs);

static inline size_t ferry_piece_count(const ferry_cut *cut) {
    return cut->pieces[0] * cut->pieces[1] * cut->pieces[2];
}

ferry_transfer ferry_piece_of(const ferry_transfer *whole, const ferry_cut *cut, size_t index);

#endif
