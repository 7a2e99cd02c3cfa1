/* ferry_free(). */
#include "memory/alloc.h"
#include "memory/describe.h"
#include "memory/pool/cache.h"
#include "memory/pool/pool.h"
#include "queue/checker.h"
#include "queue/queue.h"

ferry_status ferry_refuse_to_free(const char *call, const void *pointer) {
    ferry_region region;
    if (!ferry_registry_find(&region, pointer, 1)) {
        return ferry_fail(
            FERRY_ERR_ARGUMENT, call,
            "pointer %p is not from ferry_alloc(), or has been freed; free each allocation once",
            pointer);
    }
    const char *reason =
        region.origin == ferry_origin_alloc
            ? "but not at its start; pass the start"
            : "which is not from ferry_alloc(); release it the way that it was made";
    return ferry_fail(FERRY_ERR_ARGUMENT, call, "pointer %p is in %s, %s", pointer,
                      ferry_describe_region(&region).text,
                      region.freed ? "which has been freed already; free each allocation once"
                                   : reason);
}

ferry_status ferry_free_array(const char *call, ferry_queue *queue, void *pointer) {
    if (pointer == NULL) {
        return FERRY_OK;
    }
    if (ferry_queue_check_live(queue, call) != FERRY_OK ||
        ferry_cache_prepare(call, queue) != FERRY_OK) {
        return ferry_failed_status();
    }
    if (ferry_queue_order_of(queue) != NULL) {
        return ferry_checker.free(call, queue, pointer);
    }
    if (!ferry_pool_free(pointer, ferry_origin_alloc, queue)) {
        return ferry_refuse_to_free(call, pointer);
    }
    return ferry_queue_waits_in_calls(queue) ? ferry_queue_finish(queue, call) : FERRY_OK;
}

ferry_status ferry_free(ferry_queue *queue, void *pointer) {
    FERRY_CALL_ON(queue);
    return ferry_free_array(__func__, queue, pointer);
}
