#include "copy/plan.h"

#include "base/settings.h"
#include "copy/direct.h"
#include "copy/fill.h"
#include "copy/host.h"
#include "copy/launches.h"
#include "copy/staged.h"
#include "copy/tuning.h"
#include "device/device.h"
#include "queue/queue.h"

typedef enum method { by_host, by_staging, directly, by_own_launch, by_shared_launch } method;

bool ferry_has_own_memory(const ferry_device *device) {
    return device->kind == FERRY_DEVICE_GPU ||
           (device->kind == FERRY_DEVICE_CPU && ferry_settings_get()->cpu_runs_gpu_algorithms);
}

/* The device that would run a kernel for it. */
static ferry_device *mover_of(const ferry_transfer *transfer) {
    return ferry_has_own_memory(transfer->to.device) ? transfer->to.device : transfer->from.device;
}

static bool reaches(const ferry_device *device, ferry_place place) {
    return place.device == device || place.pinned;
}

/* Whether the queue's stream takes it, and no other method would be faster. */
static bool suits_stream(const ferry_transfer *transfer, const ferry_queue *queue) {
    const ferry_stream *stream = ferry_queue_stream(queue);
    const ferry_strided_copy copy = ferry_strided_copy_of(transfer);
    return stream->backend->accepts_copy(stream, &copy) &&
           (ferry_is_flat(transfer) ||
            stream->backend->is_fast_at(&copy, ferry_word_bytes(transfer)));
}

static method choose_within_reach(const ferry_transfer *transfer, const ferry_queue *queue,
                                  bool has_company) {
    if (has_company && ferry_can_share_a_launch(transfer)) {
        return by_shared_launch;
    }
    return ferry_is_flat(transfer) || suits_stream(transfer, queue) ? directly : by_own_launch;
}

static method choose(const ferry_transfer *transfer, const ferry_queue *queue, bool has_company) {
    const ferry_device *mover = mover_of(transfer);
    if (ferry_settings_get()->copies_through_openmp && !ferry_is_flat(transfer)) {
        return directly;
    }
    if (!ferry_has_own_memory(mover)) {
        bool is_for_one_thread = !has_company && ferry_suits_plain_copy(transfer);
        return is_for_one_thread && suits_stream(transfer, queue) ? directly : by_host;
    }
    if (reaches(mover, transfer->to) && reaches(mover, transfer->from)) {
        return choose_within_reach(transfer, queue, has_company);
    }
    if (transfer->to.device->kind == FERRY_DEVICE_GPU &&
        transfer->from.device->kind == FERRY_DEVICE_GPU) {
        return ferry_is_flat(transfer) || suits_stream(transfer, queue) ? directly : by_staging;
    }
    /* The driver stages a flat copy as well as one thread can. */
    bool suits_driver = ferry_is_flat(transfer) && (transfer->dst.run < ferry_staged_from_bytes ||
                                                    ferry_threads_for_staging() == 1);
    return suits_driver ? directly : by_staging;
}

void ferry_plan(ferry_steps *steps, ferry_transfer *transfers, size_t count) {
    if (transfers->fills) {
        ferry_add_fill(steps, transfers);
        return;
    }
    ferry_shared_launch shared;
    shared.count = 0;
    size_t on_host = 0; /* these gather at the front */
    size_t host_bytes = 0;
    for (size_t i = 0; i < count && steps->status == FERRY_OK; i++) {
        ferry_transfer each = transfers[i];
        size_t bytes = ferry_box_bytes(&each.dst);
        switch (choose(&each, steps->queue, count > 1)) {
        case by_host:
            transfers[i] = transfers[on_host];
            transfers[on_host++] = each;
            host_bytes += bytes;
            break;
        case by_staging:
            ferry_add_step(steps, ferry_staged_command(steps->call, &each), bytes);
            break;
        case directly:
            ferry_add_step(steps, ferry_direct_command(steps->call, steps->queue, &each), bytes);
            break;
        case by_own_launch:
            ferry_add_own_launches(steps, mover_of(&each), &each);
            break;
        case by_shared_launch:
            ferry_join_launch(steps, &shared, mover_of(&each), &each);
            break;
        }
    }
    ferry_end_shared_launch(steps, &shared);
    if (on_host > 0) {
        ferry_add_step(steps, ferry_host_command(steps->call, transfers, on_host), host_bytes);
    }
}
