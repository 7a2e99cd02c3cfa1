#include "memory/alloc.h"

#include "device/device.h"
#include "device/openmp.h"
#include "memory/frees.h"
#include "memory/pool.h"
#include "queue/queue.h"

#include <stdlib.h>

static void *take(const ferry_device *device, size_t bytes, bool pinned) {
    return device->cuda != NULL ? ferry_cuda_alloc(device->cuda, bytes, pinned)
                                : ferry_omp_alloc(device, bytes, pinned);
}

static void give_back(const ferry_region *region) {
    if (region->device->cuda != NULL) {
        ferry_cuda_free(region->device->cuda, region->underlying, region->pinned);
    } else {
        ferry_omp_free(region->device, region->underlying, region->pinned);
    }
}

static bool try_allocate(ferry_region *region) {
    const ferry_device *device = region->device;
    /* A GPU's driver aligns by itself. In host memory, a spare byte keeps the end of the array from
     * being the start of another. */
    size_t slack = device->kind == FERRY_DEVICE_GPU ? 0 : ferry_alignment - 1;
    size_t spare = device->kind != FERRY_DEVICE_GPU || region->pinned || region->bytes == 0;
    char *memory = take(device, region->bytes + spare + slack, region->pinned);
    if (memory == NULL) {
        return false;
    }
    region->underlying = memory;
    region->begin = memory + (-(uintptr_t)memory & slack);
    return true;
}

/* CPU devices, the host and pinned memory share their room. */
static bool release_cache(const ferry_region *region, bool may_wait) {
    if (region->device->kind == FERRY_DEVICE_GPU && !region->pinned) {
        return ferry_pool_release(region->device, may_wait);
    }
    bool released = false;
    for (size_t index = 0; index < ferry_device_count() && !released; index++) {
        const ferry_device *device = ferry_device_get(index);
        released = device->kind != FERRY_DEVICE_GPU && ferry_pool_release(device, may_wait);
    }
    return released;
}

/* Makes room a step at a time: from the cache, then from the frees that were pending at the start,
 * then from scratch that is still in use. */
static bool allocate_patiently(ferry_region *region) {
    bool may_wait = ferry_queue_of_host_function() == NULL;
    uint64_t enqueued = ferry_count_frees().enqueued;
    for (;;) {
        uint64_t done = ferry_count_frees().done;
        if (try_allocate(region)) {
            return true;
        }
        if (!release_cache(region, false) &&
            !(may_wait && (ferry_wait_for_a_free(enqueued, done) || release_cache(region, true)))) {
            return false;
        }
    }
}

void *ferry_allocate(const char *call, ferry_device *device, size_t bytes, bool pinned,
                     ferry_origin origin) {
    const ferry_device *holder = pinned ? ferry_host_device() : device;
    if (pinned) {
        device = ferry_first_gpu() != NULL ? ferry_first_gpu() : ferry_host_device();
    }
    ferry_region region = {.bytes = bytes, .device = device, .origin = origin, .pinned = pinned};
    size_t most = holder->memory_total != 0 ? holder->memory_total : PTRDIFF_MAX;
    if (bytes > most || !allocate_patiently(&region)) {
        if (ferry_check_unfaulted(call, device) != FERRY_OK) {
            return NULL;
        }
        ferry_note_failure(
            FERRY_ERR_NO_MEMORY, call,
            "%zu bytes do not fit on %s, which has %zu free of %zu; ask for less, or free some",
            bytes, holder->name, ferry_device_free_memory(holder), holder->memory_total);
        return NULL;
    }
    if (ferry_registry_add(call, region) != FERRY_OK) {
        give_back(&region);
        return NULL;
    }
    return region.begin;
}

void ferry_deallocate(void *pointer, ferry_origin origin) {
    ferry_region region;
    if (pointer != NULL && ferry_registry_remove(&region, pointer, origin)) {
        give_back(&region);
    }
}

static void *allocate_array(const char *call, ferry_queue *queue, size_t count, size_t elem_size,
                            bool pinned) {
    size_t bytes = 0;
    ferry_status status = queue == NULL ? ferry_fail_null(call, "queue")
                                        : ferry_checked_bytes(&bytes, call, count, elem_size);
    return status == FERRY_OK
               ? ferry_allocate(call, queue->device, bytes, pinned, ferry_origin_alloc)
               : NULL;
}

void *ferry_alloc(ferry_queue *queue, size_t count, size_t elem_size) {
    return allocate_array(__func__, queue, count, elem_size, false);
}

void *ferry_alloc_pinned(ferry_queue *queue, size_t count, size_t elem_size) {
    return allocate_array(__func__, queue, count, elem_size, true);
}

typedef struct free_command {
    ferry_command base;
    void *pointer;
    ferry_pending_free pending;
} free_command;

static ferry_status run_free(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    ferry_deallocate(((free_command *)command)->pointer, ferry_origin_alloc);
    return FERRY_OK;
}

static void retire_free(ferry_command *command) {
    ferry_note_free_done(&((free_command *)command)->pending);
}

static const char *why_not_freeable(const void *pointer) {
    ferry_region region;
    if (!ferry_registry_find(&region, pointer, 1)) {
        return "is not from ferry_alloc(), or has been freed; free each allocation once";
    }
    if (region.origin != ferry_origin_alloc) {
        return "belongs to a buffer, a mapping or the program; release it the way that it was made";
    }
    return region.freed ? "has been freed already; free each allocation once"
                        : "is inside an allocation; pass its start";
}

ferry_status ferry_free(ferry_queue *queue, void *pointer) {
    static const ferry_command_type type = {
        .run = run_free, .retire = retire_free, .after_failure = true, .releases = true};
    if (pointer == NULL) {
        return FERRY_OK;
    }
    if (ferry_queue_check_live(queue, __func__) != FERRY_OK) {
        return FERRY_ERR_ARGUMENT;
    }
    free_command *command =
        ferry_command_create(__func__, &type, ferry_lane_device, sizeof *command);
    if (command == NULL) {
        return FERRY_ERR_NO_MEMORY;
    }
    ferry_note_free_enqueued(&command->pending);
    if (!ferry_registry_mark_freed(pointer)) {
        ferry_command_discard(&command->base);
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__, "pointer %p %s", pointer,
                          why_not_freeable(pointer));
    }
    command->pointer = pointer;

    return ferry_queue_submit(queue, &command->base);
}
