#include "algo/workspace.h"

#include "device/device.h"
#include "device/openmp.h"
#include "memory/alloc.h"

#include <stdlib.h>

static void destroy(ferry_attachment *attachment) {
    ferry_workspace *workspace = (ferry_workspace *)attachment;
    ferry_deallocate(workspace->on_device.tickets, ferry_origin_internal);
    ferry_deallocate(workspace->results, ferry_origin_internal);
    free(workspace);
}

static ferry_status equip(ferry_workspace *workspace, const char *call, const ferry_queue *queue) {
    /* The tickets, the stop flag and the board. A const one would fill the file. */
    static char zeros[(2 * ferry_alignment) + ferry_detail_board_bytes];
    ferry_device *device = queue->device;
    workspace->on_device.tickets = ferry_allocate(
        call, device, sizeof zeros + ferry_detail_workspace_bytes, false, ferry_origin_internal);
    if (workspace->on_device.tickets == NULL) {
        return ferry_failed_status();
    }
    char *stop_flag = (char *)workspace->on_device.tickets + ferry_alignment;
    workspace->on_device.board = stop_flag + ferry_alignment;
    workspace->on_device.memory = (char *)workspace->on_device.tickets + sizeof zeros;
    size_t slot_bytes = (size_t)ferry_detail_max_results * ferry_result_slot_bytes;
    workspace->results = ferry_allocate(call, device, slot_bytes + sizeof(ferry_alarm_cell[2]),
                                        true, ferry_origin_internal);
    if (workspace->results == NULL) {
        return ferry_failed_status();
    }
    workspace->alarm = (void *)(workspace->results + slot_bytes);
    atomic_init(&workspace->alarm[0], 0);
    atomic_init(&workspace->alarm[1], queue->stream != NULL ? (uintptr_t)stop_flag : 0);
    if (!ferry_omp_copy(
            (ferry_copy_side){.device = device, .pointer = workspace->on_device.tickets},
            (ferry_copy_side){.device = ferry_host_device(), .pointer = zeros}, sizeof zeros, 1)) {
        return ferry_fail(FERRY_ERR_DEVICE, call,
                          "%s does not accept a copy; look for an earlier fault", device->name);
    }
    return FERRY_OK;
}

const ferry_workspace *ferry_queue_workspace(const char *call, ferry_queue *queue) {
    ferry_attachment *kept = queue->workspace;
    if (kept != NULL) {
        return (ferry_workspace *)kept;
    }
    ferry_workspace *made = calloc(1, sizeof *made);
    if (made == NULL) {
        (void)ferry_fail_host_memory(call);
        return NULL;
    }
    made->base.destroy = destroy;
    if (equip(made, call, queue) == FERRY_OK &&
        atomic_compare_exchange_strong(&queue->workspace, &kept, &made->base)) {
        return made;
    }
    destroy(&made->base);
    return (ferry_workspace *)kept;
}
