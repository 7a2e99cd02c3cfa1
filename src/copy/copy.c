/* Flat copies. */
#include "copy/copy.h"

#include "copy/enqueue.h"
#include "device/device.h"
#include "memory/alloc.h"
#include "memory/pool/cache.h"
#include "memory/pool/pool.h"
#include "queue/queue.h"

#include <ferry/copy.h>

ferry_status ferry_copy_bytes(const char *call, ferry_queue *queue, void *dst, const void *src,
                              size_t bytes) {
    if (queue == NULL) {
        return ferry_fail_null(call, "queue");
    }
    return bytes == 0 ? FERRY_OK
                      : ferry_enqueue_copy(call, queue, ferry_flat_box(dst, bytes),
                                           ferry_flat_box(src, bytes));
}

ferry_status ferry_copy(ferry_queue *queue, void *dst, const void *src, size_t bytes) {
    FERRY_CALL_ON(queue);
    return ferry_copy_bytes(__func__, queue, dst, src, bytes);
}

ferry_status ferry_detail_copy_n(ferry_queue *queue, void *dst, const void *src, size_t count,
                                 size_t elem_size) {
    FERRY_CALL_ON(queue);
    static const char call[] = "ferry_copy_n";
    size_t bytes = 0;
    ferry_status status = ferry_checked_bytes(&bytes, call, count, elem_size);
    return status != FERRY_OK ? status : ferry_copy_bytes(call, queue, dst, src, bytes);
}

void *ferry_clone(ferry_queue *queue, const void *src, size_t count, size_t elem_size) {
    FERRY_CALL();
    size_t bytes = 0;
    ferry_place from;
    if (ferry_queue_check_live(queue, __func__) != FERRY_OK ||
        ferry_checked_bytes(&bytes, __func__, count, elem_size) != FERRY_OK ||
        (bytes > 0 && ferry_locate(&from, __func__, "src", src, bytes) != FERRY_OK) ||
        ferry_cache_prepare(__func__, queue) != FERRY_OK) {
        return NULL;
    }
    void *clone = ferry_allocate_array(__func__, queue, bytes, 1, false);
    if (clone != NULL && ferry_copy_bytes(__func__, queue, clone, src, bytes) != FERRY_OK) {
        /* Unlike ferry_free(), this needs no memory. */
        (void)ferry_pool_free(clone, ferry_origin_alloc, queue);
        return NULL;
    }
    return clone;
}
