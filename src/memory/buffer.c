/* Makes and destroys buffers. Their copies are in copy/. */
#include "memory/buffer.h"

#include "device/device.h"
#include "device/openmp.h"
#include "memory/alloc.h"
#include "memory/audit.h"
#include "memory/foreign.h"
#include "memory/pending.h"
#include "memory/place.h"
#include "queue/queue.h"

#include <search.h>
#include <stdlib.h>

/* What Ferry mapped or allocated for an array. A buffer that adopts it shares it, so that it can be
 * made while the first one's destruction is still in a queue. */
struct ferry_backing {
    ferry_device *device;
    char *host;
    size_t bytes;
    void *own_host, *own_twin;
    bool is_mapped;
    size_t handles;        /* buffers that the program has not destroyed */
    size_t users;          /* and those that still need the mapping */
    atomic_size_t holders; /* and that need the memory, which they give up later */
};

/* Guards the tree of mapped backings, their counts, and Ferry's changes to OpenMP's table. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *mapped;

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

/* Later calls refuse memory that no buffer has any more. The lock is held. */
static void set_handles(ferry_backing *backing, size_t handles) {
    backing->handles = handles;
    ferry_registry_set_freed(backing->own_twin, handles == 0);
    ferry_registry_set_freed(backing->own_host, handles == 0);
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
        set_handles(buffer->backing, buffer->backing->handles + 1);
        buffer->backing->users++;
        buffer->backing->holders++;
    }
    return FERRY_OK;
}

/* The lock is held. */
static ferry_status associate(const char *call, ferry_buffer *buffer, ferry_backing *backing) {
    if (!ferry_omp_associate(buffer->device, buffer->host, backing->own_twin, buffer->bytes)) {
        return refuse_overlap(call, buffer);
    }
    /* A mapping strictly inside the array shows only now, by hiding the array's end. */
    bool whole =
        ferry_mapping_of(buffer->device, buffer->host, buffer->bytes) == ferry_wholly_mapped;
    if (!whole || tsearch(backing, &mapped, compare) == NULL) {
        ferry_omp_disassociate(buffer->device, buffer->host);
        return whole ? ferry_fail_host_memory(call) : refuse_overlap(call, buffer);
    }
    backing->is_mapped = true;
    return FERRY_OK;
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
                               .users = 1,
                               .holders = 1};
    bool needs_twin = buffer->device->kind != FERRY_DEVICE_HOST;
    if (backing->host == NULL) {
        backing->host = backing->own_host =
            ferry_allocate(call, buffer->device, buffer->bytes, true, ferry_origin_buffer);
    }
    if (backing->host != NULL && needs_twin) {
        backing->own_twin =
            ferry_allocate(call, buffer->device, buffer->bytes, false, ferry_origin_buffer);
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

    /* Allocating may wait for frees that need the lock, so the array must be looked at again. */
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
    *buffer = (ferry_buffer){.device = queue->device, .host = host, .count = count, .bytes = bytes};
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

typedef struct backing_command {
    ferry_command base;
    ferry_backing *backing;
    ferry_buffer *buffer; /* these two are of the one that frees */
    ferry_pending_free pending;
} backing_command;

static ferry_status run_unmap(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    ferry_backing *backing = ((backing_command *)command)->backing;
    pthread_mutex_lock(&lock);
    if (--backing->users == 0 && backing->is_mapped) {
        tdelete(backing, &mapped, compare);
        ferry_omp_disassociate(backing->device, backing->host);
    }
    pthread_mutex_unlock(&lock);
    return FERRY_OK;
}

static ferry_status run_let_go(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    backing_command *own = (backing_command *)command;
    if (--own->backing->holders == 0) {
        free_backing(own->backing);
    }
    ferry_note_free_done(&own->pending);
    return FERRY_OK;
}

/* Done only once nothing can refuse the commands any more. */
static void give_up_handle(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    backing_command *own = (backing_command *)command;
    pthread_mutex_lock(&lock);
    set_handles(own->backing, own->backing->handles - 1);
    pthread_mutex_unlock(&lock);
    free(own->buffer);
    ferry_note_free_enqueued(&own->pending);
}

/* What goes with the last buffer of an array. */
static ferry_accesses *ends_of(const ferry_backing *backing) {
    ferry_accesses *accesses = NULL;
    pthread_mutex_lock(&lock);
    if (backing->handles == 1) {
        ferry_note_end(&accesses, backing->own_twin);
        ferry_note_end(&accesses, backing->own_host);
    }
    pthread_mutex_unlock(&lock);
    return accesses;
}

/* Two commands, so that on an idle queue the mapping has ended when this returns, while the free,
 * which can wait for the whole GPU, is left to another thread. */
ferry_status ferry_buffer_destroy(ferry_queue *queue, ferry_buffer *buffer) {
    FERRY_CALL_ON(queue);
    static const ferry_command_type unmap_type = {
        .run = run_unmap, .after_failure = true, .releases = true};
    static const ferry_command_type let_go_type = {.run = run_let_go,
                                                   .admit = give_up_handle,
                                                   .is_hidden = true,
                                                   .after_failure = true,
                                                   .releases = true};
    if (buffer != NULL && ferry_queue_check_live(queue, __func__) != FERRY_OK) {
        return ferry_failed_status();
    }
    if (buffer == NULL || buffer->backing == NULL) {
        free(buffer);
        return FERRY_OK;
    }
    backing_command *unmap =
        ferry_command_create(__func__, &unmap_type, ferry_lane_any, sizeof *unmap);
    backing_command *release =
        unmap != NULL
            ? ferry_command_create(__func__, &let_go_type, ferry_lane_device, sizeof *release)
            : NULL;
    if (release == NULL) {
        ferry_command_discard((ferry_command *)unmap);
        return FERRY_ERR_NO_MEMORY;
    }
    unmap->backing = release->backing = buffer->backing;
    unmap->base.next = &release->base;
    release->buffer = buffer;
    ferry_accesses *accesses = ends_of(buffer->backing);
    if (queue->track == NULL) {
        give_up_handle(&release->base, queue);
    }
    return ferry_submit_audited(queue, &unmap->base, NULL, accesses);
}
