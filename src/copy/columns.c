/* The calls that FERRY_SOA's functions make, in their own names. */
#include "copy/copy.h"
#include "memory/alloc.h"
#include "queue/queue.h"

#include <ferry/soa.h>

void *ferry_detail_alloc_columns(const char *call, ferry_queue *queue, size_t count, size_t bytes,
                                 bool pinned) {
    FERRY_CALL();
    if (bytes == SIZE_MAX) {
        ferry_note_failure(FERRY_ERR_ARGUMENT, call,
                           "count %zu overflows; check for a negative size", count);
        return NULL;
    }
    return ferry_allocate_array(call, queue, bytes, 1, pinned);
}

ferry_status ferry_detail_free_columns(const char *call, ferry_queue *queue, void *memory) {
    FERRY_CALL_ON(queue);
    return ferry_free_array(call, queue, memory);
}

ferry_status ferry_detail_copy_columns(const char *call, ferry_queue *queue,
                                       ferry_detail_columns dst, ferry_detail_columns src,
                                       size_t bytes) {
    FERRY_CALL_ON(queue);
    if (dst.count != src.count) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "dst has a count of %zu and src of %zu; use views of one length, or copy "
                          "each column",
                          dst.count, src.count);
    }
    if (!dst.is_intact || !src.is_intact) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "%s has had its count or a column changed; pass the view as it was made, "
                          "or copy each column",
                          dst.is_intact ? "src" : "dst");
    }
    return ferry_copy_bytes(call, queue, dst.memory, src.memory, bytes);
}
