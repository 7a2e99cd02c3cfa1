#include "copy/overlap.h"

#include "base/status.h"
#include "copy/conflict.h"

#include <stdlib.h>

static ferry_side side_of(const ferry_transfer *transfers, size_t index, bool written) {
    const ferry_byte_box *box = written ? &transfers[index].dst : &transfers[index].src;
    uintptr_t begin = (uintptr_t)box->begin;
    return (ferry_side){begin, begin + ferry_box_span(box), box, index, written};
}

static ferry_status refuse(const char *call, const ferry_side *a, const ferry_side *b) {
    return ferry_fail(FERRY_ERR_OVERLAP, call,
                      "copies[%zu].%s at %p and copies[%zu].%s at %p overlap, and the copies run "
                      "in no order; use two calls, or another array",
                      a->index, a->written ? "dst" : "src", (void *)a->box->begin, b->index,
                      b->written ? "dst" : "src", (void *)b->box->begin);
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
    ferry_side *sides = reallocarray(NULL, count, 2 * sizeof *sides);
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
    ferry_side pair[2];
    ferry_status status =
        ferry_find_conflict(pair, sides, used) ? refuse(call, &pair[0], &pair[1]) : FERRY_OK;
    free(sides);
    return status;
}
