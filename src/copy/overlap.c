#include "copy/overlap.h"

#include "base/status.h"

#include <stdlib.h>

typedef struct side {
    uintptr_t begin, end;
    const ferry_byte_box *box;
    size_t index; /* of its transfer */
    bool written;
} side;

static side side_of(const ferry_transfer *transfers, size_t index, bool written) {
    const ferry_byte_box *box = written ? &transfers[index].dst : &transfers[index].src;
    uintptr_t begin = (uintptr_t)box->begin;
    return (side){begin, begin + ferry_box_span(box), box, index, written};
}

static int compare_starts(const void *left, const void *right) {
    const side *a = left;
    const side *b = right;
    return (a->begin > b->begin) - (a->begin < b->begin);
}

/* Only boxes whose spans meet get the exact test. The sides are sorted. */
static ferry_status check_sides(const char *call, const side *sides, size_t count) {
    for (const side *a = sides; a < sides + count; a++) {
        for (const side *b = a + 1; b < sides + count && b->begin < a->end; b++) {
            if ((a->written || b->written) && ferry_boxes_share_a_byte(a->box, b->box)) {
                return ferry_fail(FERRY_ERR_OVERLAP, call,
                                  "copies[%zu].%s at %p and copies[%zu].%s at %p overlap, and the "
                                  "copies run in no order; use two calls, or another array",
                                  a->index, a->written ? "dst" : "src", (void *)a->begin, b->index,
                                  b->written ? "dst" : "src", (void *)b->begin);
            }
        }
    }
    return FERRY_OK;
}

static ferry_status check_one(const char *call, const ferry_transfer *transfer) {
    if (transfer->dst.run == 0 || transfer->fills ||
        !ferry_boxes_share_a_byte(&transfer->dst, &transfer->src)) {
        return FERRY_OK;
    }
    return ferry_fail(FERRY_ERR_OVERLAP, call,
                      "the %zu bytes from dst %p on overlap those from src %p on; copy through "
                      "another array",
                      ferry_box_bytes(&transfer->dst), (void *)transfer->dst.begin,
                      (void *)transfer->src.begin);
}

ferry_status ferry_check_overlaps(const char *call, const ferry_transfer *transfers, size_t count) {
    if (count == 1) {
        return check_one(call, transfers);
    }
    side *sides = reallocarray(NULL, count, 2 * sizeof *sides);
    if (sides == NULL) {
        return ferry_fail_host_memory(call);
    }
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (transfers[i].dst.run != 0) {
            sides[used++] = side_of(transfers, i, true);
            sides[used++] = side_of(transfers, i, false);
        }
    }
    qsort(sides, used, sizeof *sides, compare_starts);
    ferry_status status = check_sides(call, sides, used);
    free(sides);
    return status;
}
