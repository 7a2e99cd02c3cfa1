/* Pins arrays that the program owns. */
#include "base/settings.h"
#include "device/device.h"
#include "memory/foreign.h"
#include "memory/registry/registry.h"
#include "queue/checker.h"
#include "queue/queue.h"

/* The program may have pinned it with the driver's own calls. */
static bool driver_must_pin(const ferry_region *region) {
    const ferry_device_backend *backend = region->device->backend;
    return backend->pin != NULL && region->bytes > 0 &&
           !ferry_class_is_pinned(backend->classify(region->device, region->begin), region->begin,
                                  region->bytes);
}

static ferry_status pin(const char *call, const ferry_region *region) {

    const char *error = region->device->backend->pin(region->device, region->begin, region->bytes);
    if (error == NULL || ferry_check_unfaulted(call, region->device) != FERRY_OK) {
        return error == NULL ? FERRY_OK : FERRY_ERR_DEVICE;
    }
    bool is_short = error == ferry_out_of_memory;
    return ferry_fail(is_short ? FERRY_ERR_NO_MEMORY : FERRY_ERR_ARGUMENT, call,
                      "host %p with %zu bytes cannot be pinned (%s); %s", (void *)region->begin,
                      region->bytes, error,
                      is_short ? "pin less, or unpin other arrays"
                               : "pass writable host memory of which no part is pinned, or use "
                                 "ferry_alloc_pinned()");
}

static void undo(const ferry_region *region) {
    if (region->underlying != NULL) {
        region->device->backend->unpin(region->device, region->underlying);
    }
}

ferry_status ferry_pin(void *host, size_t count, size_t elem_size) {
    FERRY_CALL();
    if (host == NULL) {
        return ferry_fail_null(__func__, "host");
    }
    ferry_region region = {.begin = host,
                           .device = ferry_pinning_device(),
                           .origin = ferry_origin_pinned,
                           .pinned = true};
    ferry_region known;
    if (ferry_check_extent(&region.bytes, __func__, host, count, elem_size) != FERRY_OK) {
        return ferry_failed_status();
    }
    if (ferry_registry_find(&known, host, region.bytes)) {
        return ferry_fail(FERRY_ERR_OVERLAP, __func__,
                          "host %p with %zu bytes overlaps the %s memory at %p; pin an array once, "
                          "and unpin it before it is freed",
                          host, region.bytes, known.pinned ? "pinned" : "device",
                          (void *)known.begin);
    }
    if (region.device->kind == FERRY_DEVICE_GPU && region.device->backend->pin == NULL) {
        return ferry_fail(FERRY_ERR_LIMIT, __func__,
                          "%s cannot pin an existing array; use ferry_alloc_pinned()",
                          region.device->name);
    }
    if (driver_must_pin(&region)) {
        ferry_status status = pin(__func__, &region);
        if (status != FERRY_OK) {
            return status;
        }
        region.underlying = host;
    }
    ferry_status status = ferry_registry_add(__func__, region);
    if (status != FERRY_OK) {
        undo(&region);
    } else if (ferry_settings_get()->checks) {
        ferry_checker.watch_for_leaks();
    }
    return status;
}

ferry_status ferry_unpin(ferry_queue *queue, void *host) {
    FERRY_CALL_ON(queue);
    if (ferry_queue_check_live(queue, __func__) != FERRY_OK ||
        ferry_queue_check_will_finish(queue, __func__) != FERRY_OK) {
        return ferry_failed_status();
    }
    ferry_region region;
    if (ferry_queue_order_of(queue) != NULL && ferry_registry_find(&region, host, 1) &&
        region.origin == ferry_origin_pinned && region.begin == host &&
        ferry_checker.check_end(__func__, queue, host) != FERRY_OK) {
        return FERRY_ERR_RACE;
    }
    if (!ferry_registry_remove(&region, host, ferry_origin_pinned)) {
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__,
                          "host %p is not pinned; pass what ferry_pin() was given", host);
    }
    ferry_status status = ferry_queue_finish(queue, __func__);
    undo(&region);
    return status;
}
