/* Gives a queue its name, and its places in the checking mode and on the timeline. */
#include "base/label.h"
#include "base/settings.h"
#include "device/device.h"
#include "queue/state.h"

#include <ferry/debug.h>
#include <inttypes.h>
#include <stdio.h>

static void give_name(ferry_queue *queue, const char *label) {
    char name[ferry_queue_name_bytes];
    if (*label != '\0') {
        (void)snprintf(name, sizeof name, "queue \"%s\" on %s", label, queue->device->name);
    } else {
        (void)snprintf(name, sizeof name, "queue %" PRIu64 " on %s", queue->id,
                       queue->device->name);
    }
    if (queue->order != NULL) {
        ferry_checker.name_queue(queue->order, name);
    }
    if (queue->timeline != NULL) {
        ferry_timeline_set_name(queue->timeline, name);
    }
}

ferry_status ferry_queue_observe(ferry_queue *queue, const char *call) {
    const ferry_settings *settings = ferry_settings_get();
    if (settings->checks) {
        queue->order = ferry_checker.open_queue();
        if (queue->order == NULL) {
            return ferry_fail_host_memory(call);
        }
    }
    if (settings->trace != ferry_trace_off) {
        queue->timeline = ferry_timeline_create(queue->device, queue->id);
        if (queue->timeline == NULL) {
            return ferry_fail_host_memory(call);
        }
    }
    give_name(queue, "");
    return FERRY_OK;
}

void ferry_queue_stop_observing(ferry_queue *queue) {
    if (queue->order != NULL) {
        ferry_checker.close_queue(queue->order);
    }
    if (queue->timeline != NULL) {
        ferry_timeline_destroy(queue->timeline);
    }
}

ferry_status ferry_queue_set_label(ferry_queue *queue, const char *label) {
    FERRY_CALL();
    if (queue == NULL || label == NULL) {
        return ferry_fail_null(__func__, queue == NULL ? "queue" : "label");
    }
    if (ferry_check_process(__func__) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    give_name(queue, ferry_make_label(label).text);
    return FERRY_OK;
}

ferry_queue_order *ferry_queue_order_of(const ferry_queue *queue) {
    return queue->order;
}

bool ferry_checking_is_on(void) {
    return ferry_settings_get()->checks;
}
