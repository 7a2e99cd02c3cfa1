#include "regions/channel.h"

#include "base/counter.h"
#include "base/waiting.h"
#include "copy/copy.h"
#include "device/device.h"
#include "memory/alloc.h"
#include "queue/queue.h"
#include "regions/running.h"

#include <ferry/debug.h>
#include <ferry/pool.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static const char call[] = "a map clause";

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ferry_channel *idle[ferry_max_devices];
static size_t taken;
static atomic_bool have_overlapped;

static void free_unless_null(const ferry_device *device, void *memory, bool pinned) {
    if (memory != NULL) {
        device->backend->free(device, memory, pinned);
    }
}

/* Its memory is not from the pools, whose figures and budgets are the program's. */
static ferry_channel *create(ferry_device *device) {
    ferry_waiting_start();
    const ferry_device_backend *backend = device->backend;
    ferry_channel *own = malloc(sizeof *own);
    void *pinned = NULL;
    void *on_device = NULL;
    void *scratch = NULL;
    ferry_stream *stream = NULL;
    if (own != NULL &&
        backend->allocate(&pinned, device, ferry_channel_bytes + sizeof *own->reply, true) ==
            NULL &&
        backend->allocate(&on_device, device, ferry_channel_bytes, false) == NULL) {
        scratch = ferry_make_region_scratch(device, (void *)((char *)pinned + ferry_channel_bytes));
    }
    if (scratch != NULL &&
        backend->streams->create(&stream, device, (ferry_stream_owner){0}) == NULL) {
        *own = (ferry_channel){.device = device,
                               .stream = stream,
                               .scratch = scratch,
                               .pinned = pinned,
                               .on_device = on_device,
                               .reply = (void *)((char *)pinned + ferry_channel_bytes)};
        return own;
    }
    free_unless_null(device, scratch, false);
    free_unless_null(device, pinned, true);
    free_unless_null(device, on_device, false);
    free(own);
    return NULL;
}

ferry_channel *ferry_take_channel(ferry_device *device) {
    pthread_mutex_lock(&lock);
    ferry_channel *own = idle[device->index];
    if (own != NULL) {
        idle[device->index] = own->next;
    }
    if (taken++ > 0) {
        have_overlapped = true;
    }
    pthread_mutex_unlock(&lock);
    return own != NULL ? own : create(device);
}

bool ferry_channels_have_overlapped(void) {
    return have_overlapped;
}

void ferry_launch_on_channel(ferry_channel *channel, const ferry_word_launch *shape,
                             const uint64_t *words) {
    ferry_require_success(channel->device,
                          channel->stream->backend->launch_words(channel->stream, shape, words));
}

void ferry_return_channel(ferry_channel *channel) {
    pthread_mutex_lock(&lock);
    channel->next = idle[channel->device->index];
    idle[channel->device->index] = channel;
    taken--;
    pthread_mutex_unlock(&lock);
}

/* A kernel that faults sends no signal, and after a long one the driver's delay does not matter. */
void ferry_wait_for_channel(ferry_channel *channel, bool is_signalled) {
    enum { longest_spin_ns = 1000000 };
    if (!is_signalled || ferry_current_wait_mode() == FERRY_WAIT_SLEEP ||
        !ferry_spin_until(&channel->reply->signal, 1, longest_spin_ns)) {
        ferry_require_success(channel->device, ferry_stream_wait(channel->stream));
    }
    ferry_note_channel_finished(channel);
}

void *ferry_allocate_temporary(ferry_device *device, size_t bytes) {
    const ferry_failure earlier = *ferry_thread_failure();
    void *memory = ferry_allocate(call, device, bytes, false, ferry_origin_internal);
    *ferry_thread_failure() = earlier;
    return memory;
}

void ferry_free_temporary(void *memory) {
    ferry_deallocate(memory, ferry_origin_internal);
}

/* Without Ferry the memory would be free, and the program may count on that for cudaMalloc(). */
size_t ferry_cache_allowance(ferry_device *device) {
    enum { share = 32 };
    ferry_pool_statistics figures = {0};
    (void)ferry_pool_get_statistics(ferry_device_pool(device), &figures);
    size_t least = device->memory_total / share;
    return figures.cached_bytes > least ? figures.cached_bytes : least;
}

static bool copy_in_queue(ferry_channel *channel, void *to, const void *from, size_t bytes) {
    const ferry_failure earlier = *ferry_thread_failure();
    FERRY_CALL();
    if (channel->queue == NULL) {
        channel->queue = ferry_queue_create(channel->device, 0);
        (void)ferry_queue_set_label(channel->queue, "map clauses");
    }
    bool is_copied = ferry_copy_bytes(call, channel->queue, to, from, bytes) == FERRY_OK &&
                     ferry_queue_finish(channel->queue, call) == FERRY_OK;
    *ferry_thread_failure() = earlier;
    return is_copied;
}

/* A queue refuses some ranges that OpenMP allows, such as one that is pinned in part. */
void ferry_copy_mapped(ferry_channel *channel, void *host, void *twin, size_t bytes,
                       bool is_upload) {
    const ferry_copy_side here = {.device = ferry_host_device(), .pointer = host};
    const ferry_copy_side there = {.device = channel->device, .pointer = twin};
    const ferry_copy_side to = is_upload ? there : here;
    const ferry_copy_side from = is_upload ? here : there;
    if (!copy_in_queue(channel, to.pointer, from.pointer, bytes) &&
        !ferry_copy_now(to, from, bytes)) {
        const char *fault = ferry_device_fault(channel->device);
        ferry_require_success(channel->device, fault != NULL ? fault : "a copy has failed");
    }
}

void ferry_require_success(const ferry_device *device, const char *error) {
    if (error != NULL) {
        (void)fprintf(stderr, "ferry: a target construct has failed on %s: %s\n", device->name,
                      error);
        abort();
    }
}
