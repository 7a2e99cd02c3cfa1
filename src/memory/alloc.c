#include "memory/alloc.h"

#include "base/process.h"
#include "memory/pool/cache.h"
#include "memory/pool/pool.h"
#include "queue/checker.h"
#include "queue/queue.h"

static void *take(ferry_block_request request) {
    if (ferry_check_process(request.call) != FERRY_OK) {
        return NULL;
    }
    const ferry_block *block = ferry_pool_take(&request);
    return block != NULL ? block->region.begin : NULL;
}

void *ferry_allocate(const char *call, ferry_device *device, size_t bytes, bool pinned,
                     ferry_origin origin) {
    ferry_pool *pool = pinned ? ferry_pinned_pool() : ferry_pool_of(device);
    return take((ferry_block_request){call, pool, NULL, bytes, origin, false});
}

void ferry_deallocate(void *pointer, ferry_origin origin) {
    (void)ferry_pool_free(pointer, origin, NULL);
}

void *ferry_allocate_scratch(const char *call, ferry_queue *queue, size_t *bytes, size_t least) {
    if (ferry_cache_prepare(call, queue) != FERRY_OK) {
        return NULL;
    }
    ferry_block_request request = {
        call, ferry_pool_of(ferry_queue_device(queue)), queue, *bytes, ferry_origin_internal,
        false};
    const ferry_block *block = *bytes > least ? ferry_pool_try(&request) : NULL;
    if (block == NULL) {
        request.bytes = *bytes = least;
    }
    void *scratch = block != NULL ? block->region.begin : take(request);
    if (scratch != NULL) {
        ferry_queue_retain(queue);
    }
    return scratch;
}

void ferry_free_scratch(ferry_queue *queue, void *pointer) {
    if (ferry_queue_order_of(queue) != NULL) {
        ferry_checker.note_free(queue);
    }
    if (ferry_pool_free(pointer, ferry_origin_internal, queue)) {
        ferry_queue_release(queue);
    }
}

void *ferry_allocate_array(const char *call, ferry_queue *queue, size_t count, size_t elem_size,
                           bool pinned) {
    size_t bytes = 0;
    ferry_status status = queue == NULL ? ferry_fail_null(call, "queue")
                                        : ferry_checked_bytes(&bytes, call, count, elem_size);
    if (status != FERRY_OK) {
        return NULL;
    }
    /* A host function may use its memory at once, ahead of work that was enqueued before a free. */
    if (pinned || ferry_queue_of_host_function() != NULL) {
        return ferry_allocate(call, ferry_queue_device(queue), bytes, pinned, ferry_origin_alloc);
    }
    void *array = take((ferry_block_request){call, ferry_pool_of(ferry_queue_device(queue)), queue,
                                             bytes, ferry_origin_alloc, false});
    if (ferry_queue_order_of(queue) != NULL) {
        ferry_checker.note_allocation(call, queue, array);
    }
    return array;
}

void *ferry_alloc(ferry_queue *queue, size_t count, size_t elem_size) {
    FERRY_CALL();
    return ferry_allocate_array(__func__, queue, count, elem_size, false);
}

void *ferry_alloc_pinned(ferry_queue *queue, size_t count, size_t elem_size) {
    FERRY_CALL();
    return ferry_allocate_array(__func__, queue, count, elem_size, true);
}
