/* The bytes that one side of a copy or a fill touches. */
#ifndef FERRY_BASE_BOX_H
#define FERRY_BASE_BOX_H

#include <stdbool.h>
#include <stddef.h>

/* Run (i, j) is the `run` bytes at begin + i * pitch[0] + j * pitch[1]. The run and the counts are
 * at least 1, and the span is at most PTRDIFF_MAX. A pitch whose count is 1 means nothing. */
typedef struct ferry_byte_box {
    char *begin;
    size_t run;
    size_t count[2], pitch[2];
} ferry_byte_box;

static inline ferry_byte_box ferry_flat_box(const void *begin, size_t bytes) {
    return (ferry_byte_box){.begin = (char *)begin, .run = bytes, .count = {1, 1}};
}

static inline size_t ferry_box_runs(const ferry_byte_box *box) {
    return box->count[0] * box->count[1];
}

static inline size_t ferry_box_bytes(const ferry_byte_box *box) {
    return box->run * ferry_box_runs(box);
}

/* From its first byte to the end of its last. */
static inline size_t ferry_box_span(const ferry_byte_box *box) {
    return box->run + ((box->count[0] - 1) * box->pitch[0]) + ((box->count[1] - 1) * box->pitch[1]);
}

/* The greatest, where 0 is a multiple of everything. */
size_t ferry_common_divisor(size_t a, size_t b);

/* Exact. Boxes of one array, whose pitches are equal, take constant time, and others at worst a
 * step for each of their runs. */
bool ferry_boxes_share_a_byte(const ferry_byte_box *a, const ferry_byte_box *b);

#endif
