/* Makes and destroys buffers. Their copies are in copy/. */
#include "memory/buffer.h"

#include "backend/run.h"
#include "device/device.h"
#include "memory/alloc.h"
#include "memory/foreign.h"
#include "memory/place.h"
#include "memory/pool/cache.h"
#include "memory/pool/pending.h"
#include "memory/pool/pool.h"
#include "queue/checker.h"
#include "queue/queue.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

/* What Ferry mapped or allocated for an array. A buffer that adopts it shares it. The mapping ends
 * with the call that destroys the last of them, and the memory when their queues have got there. */
struct ferry_backing {
    ferry_device *device;
    char *host;
    size_t bytes;
    void *own_host, *own_twin;
    ferry_block *host_block, *twin_block; /* of those two */
    bool is_mapped;
    size_t handles;        /* buffers that the program has not destroyed */
    atomic_size_t holders; /* and those whose queues may still use the memory */
};

typedef struct destroy_command {
    ferry_command base;
    ferry_backing *backing;
    ferry_buffer *buffer;
    ferry_pending_free pending;
    const ferry_queue *serves; /* whose earlier host functions still get the twin, or NULL */
    TAILQ_ENTRY(destroy_command) others;
} destroy_command;

/* Guards these two, the counts of backings, and Ferry's changes to OpenMP's table. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *mapped;
static TAILQ_HEAD(, destroy_command) serving = TAILQ_HEAD_INITIALIZER(serving);

static int compare(const void *left, const void *right) {
    const ferry_backing *a = left;
    const ferry_backing *b = right;
    if (a->device != b->device) {
        return a->device->index < b->device->index ? -1 : 1;
    }
    if (ferry_ranges_overlap(a->host, a->bytes, b->host, b->bytes)) {
        return 0;
    }
    return (uintptr_t)a->host < (uintptr_t)b->host ? -1 : 1;
}

static void free_backing(ferry_backing *backing) {
    ferry_deallocate(backing->own_twin, ferry_origin_buffer);
    ferry_deallocate(backing->own_host, ferry_origin_buffer);
    free(backing);
}

static ferry_status refuse_overlap(const char *call, const ferry_buffer *buffer) {
    return ferry_fail(
        FERRY_ERR_OVERLAP, call,
        "host %p with %zu bytes overlaps a mapping on %s in part; map all of it or none",
        buffer->host, buffer->bytes, buffer->device->name);
}

/* Leaves the twin NULL if the array is not mapped. The lock is held. */
static ferry_status adopt_if_mapped(const char *call, ferry_buffer *buffer) {
    ferry_mapping_state state = ferry_mapping_of(buffer->device, buffer->host, buffer->bytes);
    const ferry_backing key = {
        .device = buffer->device, .host = buffer->host, .bytes = buffer->bytes};
    ferry_backing *const *own = (ferry_backing *const *)tfind(&key, &mapped, compare);
    if (state != ferry_wholly_mapped) {
        return state == ferry_unmapped && own == NULL ? FERRY_OK : refuse_overlap(call, buffer);
    }
    buffer->twin = ferry_view_mapping(call, buffer->device, buffer->host, buffer->bytes);
    if (buffer->twin == NULL) {
        return ferry_failed_status();
    }
    if (own != NULL) {
        buffer->backing = *own;
        buffer->backing->handles++;
        buffer->backing->holders++;
    }
    return FERRY_OK;
}

/* The lock is held. */
static ferry_status associate(const char *call, ferry_buffer *buffer, ferry_backing *backing) {
    if (!buffer->device->backend->associate(buffer->device, buffer->host, backing->own_twin,
                                            buffer->bytes)) {
        return refuse_overlap(call, buffer);
    }
    /* A mapping strictly inside the array shows only now, by hiding the array's end. */
    bool whole =
        ferry_mapping_of(buffer->device, buffer->host, buffer->bytes) == ferry_wholly_mapped;
    if (!whole || tsearch(backing, &mapped, compare) == NULL) {
        buffer->device->backend->disassociate(buffer->device, buffer->host);
        return whole ? ferry_fail_host_memory(call) : refuse_overlap(call, buffer);
    }
    backing->is_mapped = true;
    return FERRY_OK;
}

static void *allocate(ferry_block **block, const char *call, ferry_pool *pool, size_t bytes) {
    *block = ferry_pool_take(
        &(ferry_block_request){call, pool, NULL, bytes, ferry_origin_buffer, false});
    return *block != NULL ? (*block)->region.begin : NULL;
}

static ferry_backing *allocate_backing(const char *call, const ferry_buffer *buffer) {
    ferry_backing *backing = malloc(sizeof *backing);
    if (backing == NULL) {
        (void)ferry_fail_host_memory(call);
        return NULL;
    }
    *backing = (ferry_backing){.device = buffer->device,
                               .host = buffer->host,
                               .bytes = buffer->bytes,
                               .handles = 1,
                               .holders = 1};
    bool needs_twin = buffer->device->kind != FERRY_DEVICE_HOST;
    if (backing->host == NULL) {
        backing->host = backing->own_host =
            allocate(&backing->host_block, call, ferry_pinned_pool(), buffer->bytes);
    }
    if (backing->host != NULL && needs_twin) {
        backing->own_twin =
            allocate(&backing->twin_block, call, ferry_device_pool(buffer->device), buffer->bytes);
    }
    if (backing->host == NULL || (needs_twin && backing->own_twin == NULL)) {
        free_backing(backing);
        return NULL;
    }
    return backing;
}

static ferry_status give_twin(const char *call, ferry_buffer *buffer) {
    bool maps = buffer->device->kind != FERRY_DEVICE_HOST && buffer->bytes > 0;
    ferry_status status = FERRY_OK;
    if (maps && buffer->host != NULL) {
        pthread_mutex_lock(&lock);
        status = adopt_if_mapped(call, buffer);
        pthread_mutex_unlock(&lock);
    }
    if (status != FERRY_OK || buffer->twin != NULL) {
        return status;
    }

    /* Allocating may wait for commands that need the lock, so the array must be looked at again. */
    ferry_backing *backing = allocate_backing(call, buffer);
    if (backing == NULL) {
        return ferry_failed_status();
    }
    buffer->host = backing->host;
    if (maps) {
        pthread_mutex_lock(&lock);
        status = adopt_if_mapped(call, buffer);
        if (status == FERRY_OK && buffer->twin == NULL) {
            status = associate(call, buffer, backing);
        }
        pthread_mutex_unlock(&lock);
    }
    if (status != FERRY_OK || buffer->twin != NULL) {
        free_backing(backing);
        return status;
    }
    buffer->twin = backing->own_twin != NULL ? backing->own_twin : backing->host;
    buffer->backing = backing;
    return FERRY_OK;
}

static ferry_status check_host_array(const char *call, const void *host, size_t bytes) {
    ferry_place place;
    if (host == NULL || bytes == 0) {
        return FERRY_OK;
    }
    ferry_status status = ferry_locate(&place, call, "host", host, bytes);
    if (status == FERRY_OK && place.device->kind != FERRY_DEVICE_HOST) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "host %p is memory of %s; pass a host array, or NULL", host,
                          place.device->name);
    }
    return status;
}

ferry_buffer *ferry_buffer_create(ferry_queue *queue, void *host, size_t count, size_t elem_size) {
    FERRY_CALL();
    size_t bytes = 0;
    if (queue == NULL) {
        (void)ferry_fail_null(__func__, "queue");
        return NULL;
    }
    if (ferry_check_extent(&bytes, __func__, host, count, elem_size) != FERRY_OK ||
        check_host_array(__func__, host, bytes) != FERRY_OK) {
        return NULL;
    }
    ferry_buffer *buffer = malloc(sizeof *buffer);
    if (buffer == NULL) {
        (void)ferry_fail_host_memory(__func__);
        return NULL;
    }
    *buffer = (ferry_buffer){
        .device = ferry_queue_device(queue), .host = host, .count = count, .bytes = bytes};
    if (give_twin(__func__, buffer) != FERRY_OK) {
        free(buffer);
        return NULL;
    }
    return buffer;
}

void *ferry_buffer_host(const ferry_buffer *buffer) {
    return buffer != NULL ? buffer->host : NULL;
}

void *ferry_buffer_device(const ferry_buffer *buffer) {
    return buffer != NULL ? buffer->twin : NULL;
}

size_t ferry_buffer_count(const ferry_buffer *buffer) {
    return buffer != NULL ? buffer->count : 0;
}

static bool holds(const ferry_backing *backing, int omp_number, const void *host) {
    return backing->device->omp_number == omp_number &&
           (uintptr_t)host - (uintptr_t)backing->host < backing->bytes;
}

bool ferry_find_twin(ferry_twin *found, const ferry_queue *queue, int omp_number,
                     const void *host) {
    pthread_mutex_lock(&lock);
    const destroy_command *next = TAILQ_FIRST(&serving);
    while (next != NULL && (next->serves != queue || !holds(next->backing, omp_number, host))) {
        next = TAILQ_NEXT(next, others);
    }
    const ferry_backing key = {
        .device = ferry_queue_device(queue), .host = (char *)host, .bytes = 1};
    ferry_backing *const *node =
        next != NULL ? &next->backing : (ferry_backing *const *)tfind(&key, &mapped, compare);
    bool has_twin = node != NULL && holds(*node, omp_number, host);
    if (has_twin) {
        size_t offset = (size_t)((const char *)host - (*node)->host);
        *found = (ferry_twin){(*node)->device, (char *)(*node)->own_twin + offset,
                              (*node)->bytes - offset, (*node)->handles == 0};
    }
    pthread_mutex_unlock(&lock);
    return has_twin;
}

static ferry_status run_destroy(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    destroy_command *own = (destroy_command *)command;
    if (own->serves != NULL) {
        pthread_mutex_lock(&lock);
        TAILQ_REMOVE(&serving, own, others);
        pthread_mutex_unlock(&lock);
    }
    if (--own->backing->holders == 0) {
        free_backing(own->backing);
    }
    ferry_note_free_done(&own->pending);
    return FERRY_OK;
}

/* Later calls refuse it. */
static void expect_free(ferry_block *block) {
    if (block != NULL) {
        ferry_registry_set_freed(block->region.begin, true);
        ferry_cache_expect(block);
    }
}

/* Done only once nothing can refuse the command any more. */
static void give_up_handle(ferry_command *command, ferry_queue *queue) {
    destroy_command *own = (destroy_command *)command;
    ferry_backing *backing = own->backing;
    own->serves = backing->is_mapped && ferry_queue_of_host_function() != queue ? queue : NULL;
    pthread_mutex_lock(&lock);
    if (own->serves != NULL) {
        TAILQ_INSERT_TAIL(&serving, own, others);
    }
    bool is_last = --backing->handles == 0;
    if (is_last && backing->is_mapped) {
        tdelete(backing, &mapped, compare);
        backing->device->backend->disassociate(backing->device, backing->host);
    }
    pthread_mutex_unlock(&lock);
    if (is_last) {
        expect_free(backing->twin_block);
        expect_free(backing->host_block);
    }
    free(own->buffer);
    ferry_note_free_enqueued(&own->pending);
}

/* What goes with the last buffer of an array. */
static ferry_accesses *ends_of(const ferry_backing *backing) {
    ferry_accesses *accesses = NULL;
    pthread_mutex_lock(&lock);
    if (backing->handles == 1) {
        ferry_checker.note_end(&accesses, backing->own_twin);
        ferry_checker.note_end(&accesses, backing->own_host);
    }
    pthread_mutex_unlock(&lock);
    return accesses;
}

ferry_status ferry_buffer_destroy(ferry_queue *queue, ferry_buffer *buffer) {
    FERRY_CALL_ON(queue);
    static const ferry_command_type type = {
        .run = run_destroy, .record = give_up_handle, .after_failure = true, .releases = true};
    if (buffer != NULL && ferry_queue_check_live(queue, __func__) != FERRY_OK) {
        return ferry_failed_status();
    }
    if (buffer == NULL || buffer->backing == NULL) {
        free(buffer);
        return FERRY_OK;
    }
    /* The free can wait for the whole GPU, so it is left to another thread. */
    destroy_command *command =
        ferry_command_create(__func__, &type, ferry_worker_device, sizeof *command);
    if (command == NULL) {
        return FERRY_ERR_NO_MEMORY;
    }
    command->backing = buffer->backing;
    command->buffer = buffer;
    ferry_accesses *accesses = NULL;
    if (ferry_queue_order_of(queue) != NULL) {
        accesses = ends_of(buffer->backing);
    } else {
        give_up_handle(&command->base, queue);
    }
    return ferry_submit_with_accesses(queue, &command->base, NULL, accesses);
}
