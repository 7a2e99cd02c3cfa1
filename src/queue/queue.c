/* Makes and destroys queues, and keeps each device's list of them. */
#include "queue/state.h"

#include "base/settings.h"
#include "device/device.h"
#include "queue/workers.h"

#include <stdlib.h>

/* A queue stays listed until its last reference has gone, so a holder can step to the next. */
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static ferry_queue *newest_queue[ferry_max_devices];
static _Atomic uint64_t queues_made;

static pthread_mutex_t default_lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(ferry_queue *) default_queue[ferry_max_devices];

static void add_to_list(ferry_queue *queue) {
    pthread_mutex_lock(&list_lock);
    queue->older = newest_queue[queue->device->index];
    if (queue->older != NULL) {
        queue->older->newer = queue;
    }
    newest_queue[queue->device->index] = queue;
    pthread_mutex_unlock(&list_lock);
}

static void remove_from_list(ferry_queue *queue) {
    pthread_mutex_lock(&list_lock);
    *(queue->newer != NULL ? &queue->newer->older : &newest_queue[queue->device->index]) =
        queue->older;
    if (queue->older != NULL) {
        queue->older->newer = queue->newer;
    }
    pthread_mutex_unlock(&list_lock);
}

/* Takes a reference to the first live queue from `*link` on, or returns NULL. */
static ferry_queue *retain_from(ferry_queue *const *link) {
    pthread_mutex_lock(&list_lock);
    ferry_queue *queue = *link;
    while (queue != NULL) {
        size_t references = queue->references;
        if (references == 0) {
            queue = queue->older;
        } else if (atomic_compare_exchange_weak(&queue->references, &references, references + 1)) {
            break;
        }
    }
    pthread_mutex_unlock(&list_lock);
    return queue;
}

void ferry_each_queue(const ferry_device *device, void (*visit)(ferry_queue *queue, void *context),
                      void *context) {
    for (ferry_queue *queue = retain_from(&newest_queue[device->index]); queue != NULL;) {
        visit(queue, context);
        ferry_queue *older = retain_from(&queue->older);
        ferry_queue_release(queue);
        queue = older;
    }
}

void ferry_queue_retain(ferry_queue *queue) {
    queue->references++;
}

void ferry_queue_release(ferry_queue *queue) {
    if (--queue->references == 0) {
        remove_from_list(queue);
        ferry_queue_stop_observing(queue);
        ferry_release_event(&queue->probe);
        queue->stream->backend->destroy(queue->stream);
        ferry_free_submitters(queue);
        ferry_counter_destroy(&queue->completed);
        pthread_mutex_destroy(&queue->probe_lock);
        pthread_mutex_destroy(&queue->lock);
        free(queue);
    }
}

static ferry_status check_new_queue(const char *call, const ferry_device *device, unsigned flags) {
    if (device == NULL) {
        return ferry_fail_null(call, "device");
    }
    const unsigned engines = FERRY_QUEUE_TASK_ENGINE | FERRY_QUEUE_STREAM_ENGINE;
    if ((flags & ~(FERRY_QUEUE_BLOCKING | engines)) != 0 || (flags & engines) == engines) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "flags is %u; use 0, or FERRY_QUEUE_BLOCKING and at most one engine",
                          flags);
    }
    if (ferry_streams_for(device, flags) == NULL) {
        return ferry_fail(
            FERRY_ERR_LIMIT, call,
            "flags has FERRY_QUEUE_STREAM_ENGINE, which %s does not have; leave it out",
            device->name);
    }
    const ferry_pool_settings *pools = &ferry_settings_get()->pools;
    if (device->memory_total == 0 && (pools->budget.is_percent || pools->cache_limit.is_percent)) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "%s is a percentage, but the size of %s is not known; give it in bytes",
                          pools->budget.is_percent ? "FERRY_POOL_BUDGET" : "FERRY_POOL_CACHE_LIMIT",
                          device->name);
    }
    ferry_status status = ferry_check_process(call);
    return status == FERRY_OK ? ferry_settings_check(call) : status;
}

static ferry_status create_stream(const char *call, ferry_queue *queue, ferry_device *device,
                                  unsigned flags) {
    const ferry_stream_owner owner = {ferry_queue_after_operation, queue};
    const char *error = ferry_streams_for(device, flags)->create(&queue->stream, device, owner);
    if (error == ferry_out_of_memory) {
        return ferry_fail(FERRY_ERR_NO_MEMORY, call,
                          "there is no memory or no thread for a queue on %s; free some memory, or "
                          "raise the limit on processes",
                          device->name);
    }
    return ferry_backend_status(call, device, error);
}

static ferry_queue *create(const char *call, ferry_device *device, unsigned flags) {
    if (check_new_queue(call, device, flags) != FERRY_OK) {
        return NULL;
    }
    ferry_waiting_start();
    if (ferry_trace_start(call) != FERRY_OK || ferry_queue_workers_start(call) != FERRY_OK) {
        return NULL;
    }
    ferry_queue *queue = calloc(1, sizeof *queue);
    if (queue == NULL) {
        (void)ferry_fail_host_memory(call);
        return NULL;
    }
    if (create_stream(call, queue, device, flags) != FERRY_OK) {
        free(queue);
        return NULL;
    }
    queue->device = device;
    queue->blocking = (flags & FERRY_QUEUE_BLOCKING) != 0;
    queue->references = 1;
    ferry_counter_init(&queue->completed);
    ferry_mutex_init(&queue->probe_lock);
    ferry_mutex_init(&queue->lock);
    queue->id = ++queues_made;
    ferry_status status = ferry_queue_observe(queue, call);
    add_to_list(queue);
    if (status != FERRY_OK) {
        ferry_queue_release(queue);
        return NULL;
    }
    return queue;
}

ferry_queue *ferry_queue_create(ferry_device *device, unsigned flags) {
    FERRY_CALL();
    return create(__func__, device, flags);
}

ferry_queue *ferry_device_queue(ferry_device *device) {
    FERRY_CALL();
    if (check_new_queue(__func__, device, 0) != FERRY_OK) {
        return NULL;
    }
    if (default_queue[device->index] == NULL) {
        pthread_mutex_lock(&default_lock);
        ferry_queue *queue =
            default_queue[device->index] == NULL ? create(__func__, device, 0) : NULL;
        if (queue != NULL) {
            queue->is_default = true;
            default_queue[device->index] = queue;
        }
        pthread_mutex_unlock(&default_lock);
    }
    return default_queue[device->index];
}

ferry_queue *ferry_existing_default_queue(const ferry_device *device) {
    return default_queue[device->index];
}

ferry_device *ferry_queue_device(const ferry_queue *queue) {
    return queue != NULL ? queue->device : NULL;
}

ferry_engine ferry_queue_engine(const ferry_queue *queue) {
    return queue != NULL ? queue->stream->backend->engine : FERRY_ENGINE_TASKS;
}

const char *ferry_queue_fallback_reason(const ferry_queue *queue) {
    return queue != NULL ? queue->fallback_reason : NULL;
}

void ferry_queue_note_fallback(ferry_queue *queue, const char *reason) {
    queue->fallback_reason = reason;
}

uint64_t ferry_queue_id(const ferry_queue *queue) {
    return queue != NULL ? queue->id : 0;
}

ferry_stream *ferry_queue_stream(const ferry_queue *queue) {
    return queue->stream;
}

ferry_attachments *ferry_queue_attachments(ferry_queue *queue) {
    return &queue->attachments;
}

static void detach(ferry_attachment *attachment) {
    if (attachment != NULL) {
        attachment->destroy(attachment);
    }
}

ferry_status ferry_queue_destroy(ferry_queue *queue) {
    FERRY_CALL();
    if (queue == NULL) {
        return FERRY_OK;
    }
    if (queue->is_default) {
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__,
                          "queue is the default queue of %s, which Ferry owns; just wait for it",
                          queue->device->name);
    }
    ferry_status status = FERRY_OK;
    /* Its host functions may enqueue more. */
    do {
        if (ferry_queue_check_will_finish(queue, __func__) != FERRY_OK) {
            return ferry_failed_status();
        }
        ferry_status later = ferry_queue_plain_wait(queue, __func__);
        status = later != FERRY_OK ? later : status;
    } while (!ferry_queue_is_drained(queue));
    ferry_recorder *recorder = ferry_queue_stop_recording(queue);
    if (recorder != NULL) {
        recorder->discard(recorder);
    }
    ferry_queue_detach_error_cell(queue);
    detach(queue->attachments.token);
    detach(queue->attachments.regions);
    detach(queue->attachments.cache);
    detach(queue->attachments.workspace);
    ferry_queue_release(queue);
    return status;
}

/* The oldest queue comes last, so its failure is the one that stays. */
static void wait_and_keep_failure(ferry_queue *queue, void *oldest) {
    if (ferry_queue_plain_wait(queue, "ferry_device_wait") != FERRY_OK) {
        *(ferry_failure *)oldest = *ferry_thread_failure();
    }
}

ferry_status ferry_device_wait(ferry_device *device) {
    FERRY_CALL();
    if (device == NULL) {
        return ferry_fail_null(__func__, "device");
    }
    if (ferry_check_process(__func__) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    ferry_queue *own = ferry_queue_of_host_function();
    if (own != NULL && own->device == device) {
        return ferry_queue_finish(own, __func__);
    }
    ferry_failure oldest = {.status = FERRY_OK};
    ferry_each_queue(device, wait_and_keep_failure, &oldest);
    return oldest.status != FERRY_OK ? ferry_raise(&oldest) : FERRY_OK;
}
