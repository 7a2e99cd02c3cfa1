/* ferry_free(). */
#include "check/accesses.h"
#include "memory/alloc.h"
#include "memory/describe.h"
#include "memory/pool/cache.h"
#include "memory/pool/pending.h"
#include "memory/pool/pool.h"
#include "queue/queue.h"

static ferry_status refuse_to_free(const char *call, const void *pointer) {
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

/* In the checking mode a free is a command, which may be refused, and which poisons the block. */
typedef struct free_command {
    ferry_command base;
    void *pointer;
    ferry_region *closed;
    ferry_pending_free pending;
} free_command;

static ferry_status check_freeable(const char *call, const void *pointer) {
    ferry_region region;
    return ferry_registry_find(&region, pointer, 1) && region.begin == pointer &&
                   region.origin == ferry_origin_alloc
               ? FERRY_OK
               : refuse_to_free(call, pointer);
}

static ferry_status check_free(const ferry_command *command, const ferry_queue *queue) {
    (void)queue;
    return check_freeable(command->call, ((const free_command *)command)->pointer);
}

static void record_free(ferry_command *command, ferry_queue *queue) {
    free_command *own = (free_command *)command;
    own->closed = ferry_registry_close(own->pointer, ferry_origin_alloc);
    if (own->closed != NULL) {
        ferry_cache_expect((ferry_block *)own->closed);
    }
    queue->queue_order->latest_free = queue->queue_order->latest;
    ferry_note_free_enqueued(&own->pending);
}

static ferry_status run_free(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    free_command *own = (free_command *)command;
    ferry_pool_give_back((ferry_block *)own->closed, NULL);
    ferry_note_free_done(&own->pending);
    return FERRY_OK;
}

static ferry_status free_with_checks(const char *call, ferry_queue *queue, void *pointer) {
    static const ferry_command_type type = {.run = run_free,
                                            .check = check_free,
                                            .record = record_free,
                                            .after_failure = true,
                                            .releases = true,
                                            .is_hidden = true};
    free_command *command =
        check_freeable(call, pointer) == FERRY_OK
            ? ferry_command_create(call, &type, ferry_worker_device, sizeof *command)
            : NULL;
    if (command == NULL) {
        return ferry_failed_status();
    }
    command->pointer = pointer;
    ferry_accesses *accesses = NULL;
    ferry_note_end(&accesses, pointer);
    return ferry_submit_with_accesses(queue, &command->base, NULL, accesses);
}

ferry_status ferry_free_array(const char *call, ferry_queue *queue, void *pointer) {
    if (pointer == NULL) {
        return FERRY_OK;
    }
    if (ferry_queue_check_live(queue, call) != FERRY_OK ||
        ferry_cache_prepare(call, queue) != FERRY_OK) {
        return ferry_failed_status();
    }
    if (queue->queue_order != NULL) {
        return free_with_checks(call, queue, pointer);
    }
    if (!ferry_pool_free(pointer, ferry_origin_alloc, queue)) {
        return refuse_to_free(call, pointer);
    }
    return ferry_queue_waits_in_calls(queue) ? ferry_queue_finish(queue, call) : FERRY_OK;
}

ferry_status ferry_free(ferry_queue *queue, void *pointer) {
    FERRY_CALL_ON(queue);
    return ferry_free_array(__func__, queue, pointer);
}
