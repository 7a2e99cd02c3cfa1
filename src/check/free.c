#include "check/free.h"

#include "check/accesses.h"
#include "check/order.h"
#include "memory/alloc.h"
#include "memory/pool/cache.h"
#include "memory/pool/pending.h"
#include "memory/pool/pool.h"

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
               : ferry_refuse_to_free(call, pointer);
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
    ferry_queue_order_of(queue)->latest_free = ferry_queue_order_of(queue)->latest;
    ferry_note_free_enqueued(&own->pending);
}

static ferry_status run_free(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    free_command *own = (free_command *)command;
    ferry_pool_give_back((ferry_block *)own->closed, NULL);
    ferry_note_free_done(&own->pending);
    return FERRY_OK;
}

ferry_status ferry_free_checked(const char *call, ferry_queue *queue, void *pointer) {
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
