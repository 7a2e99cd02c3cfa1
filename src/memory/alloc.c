#include "memory/alloc.h"

#include "memory/cache.h"
#include "memory/pool.h"
#include "queue/lane.h"
#include "queue/queue.h"

static void *take(ferry_block_request request) {
    if (ferry_lanes_check_process(request.call) != FERRY_OK) {
        return NULL;
    }
    const ferry_block *block = ferry_pool_take(&request);
    return block != NULL ? block->region.begin : NULL;
}

/* Returns whether `pointer` began a live allocation of that origin. */
static bool give_back(void *pointer, ferry_origin origin, ferry_queue *queue) {
    ferry_region *region = pointer != NULL ? ferry_registry_close(pointer, origin) : NULL;
    if (region != NULL) {
        ferry_pool_give_back((ferry_block *)region, queue);
    }
    return region != NULL;
}

void *ferry_allocate(const char *call, ferry_device *device, size_t bytes, bool pinned,
                     ferry_origin origin) {
    ferry_pool *pool = pinned ? ferry_pinned_pool() : ferry_device_pool(device);
    return take((ferry_block_request){call, pool, NULL, bytes, origin});
}

void ferry_deallocate(void *pointer, ferry_origin origin) {
    (void)give_back(pointer, origin, NULL);
}

void *ferry_allocate_scratch(const char *call, ferry_queue *queue, size_t bytes) {
    void *scratch = ferry_cache_prepare(call, queue) == FERRY_OK
                        ? take((ferry_block_request){call, ferry_device_pool(queue->device), queue,
                                                     bytes, ferry_origin_internal})
                        : NULL;
    if (scratch != NULL) {
        ferry_queue_retain(queue);
    }
    return scratch;
}

void ferry_free_scratch(ferry_queue *queue, void *pointer) {
    if (give_back(pointer, ferry_origin_internal, queue)) {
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
        return ferry_allocate(call, queue->device, bytes, pinned, ferry_origin_alloc);
    }
    return take((ferry_block_request){call, ferry_device_pool(queue->device), queue, bytes,
                                      ferry_origin_alloc});
}

void *ferry_alloc(ferry_queue *queue, size_t count, size_t elem_size) {
    return ferry_allocate_array(__func__, queue, count, elem_size, false);
}

void *ferry_alloc_pinned(ferry_queue *queue, size_t count, size_t elem_size) {
    return ferry_allocate_array(__func__, queue, count, elem_size, true);
}

static const char *why_not_freeable(const void *pointer) {
    ferry_region region;
    if (!ferry_registry_find(&region, pointer, 1)) {
        return "is not from ferry_alloc(), or has been freed; free each allocation once";
    }
    if (region.origin == ferry_origin_cached) {
        return "has been freed already; free each allocation once";
    }
    return region.origin == ferry_origin_alloc
               ? "is inside an allocation; pass its start"
               : "belongs to a buffer, a mapping or the program; release it the way that it was "
                 "made";
}

ferry_status ferry_free_array(const char *call, ferry_queue *queue, void *pointer) {
    if (pointer == NULL) {
        return FERRY_OK;
    }
    if (ferry_queue_check_live(queue, call) != FERRY_OK ||
        ferry_lanes_check_process(call) != FERRY_OK ||
        ferry_cache_prepare(call, queue) != FERRY_OK) {
        return ferry_last_status();
    }
    if (!give_back(pointer, ferry_origin_alloc, queue)) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call, "pointer %p %s", pointer,
                          why_not_freeable(pointer));
    }
    return ferry_queue_waits_in_calls(queue) ? ferry_queue_finish(queue, call) : FERRY_OK;
}

ferry_status ferry_free(ferry_queue *queue, void *pointer) {
    return ferry_free_array(__func__, queue, pointer);
}
