#include "staging.h"

#include "device/device.h"
#include "memory/alloc.h"
#include "memory/place.h"
#include "queue/queue.h"

#include <ferry/copy.h>
#include <ferry/memory.h>
#include <string.h>

static bool is_on_host(ferry_mpi_stage *stage, const char *name, const void *pointer) {
    ferry_place place = {.device = ferry_host_device()};
    if (stage->status == FERRY_OK && stage->out_bytes > 0) {
        stage->status = ferry_locate(&place, stage->call, name, pointer, stage->out_bytes);
    }
    return stage->status != FERRY_OK || place.device->kind == FERRY_DEVICE_HOST;
}

void ferry_mpi_stage_begin(ferry_mpi_stage *stage, void *out, size_t out_bytes, size_t bytes) {
    stage->out = out;
    stage->out_bytes = out_bytes;
    if (stage->status == FERRY_OK) {
        stage->status = ferry_queue_check_live(stage->queue, stage->call);
    }
    stage->out_is_on_host = is_on_host(stage, "out", out);
    if (stage->status == FERRY_OK) {
        stage->values = ferry_allocate_array(stage->call, stage->queue, bytes, 1, true);
        stage->status = stage->values != NULL ? FERRY_OK : ferry_failed_status();
    }
}

void ferry_mpi_stage_fetch(ferry_mpi_stage *stage, const void *in) {
    bool on_host = is_on_host(stage, "in", in);
    if (!on_host) {
        stage->status = ferry_mpi_adopt(
            stage->call, ferry_copy(stage->queue, stage->values, in, stage->out_bytes));
    }
    if (stage->status == FERRY_OK) {
        stage->status = ferry_queue_finish(stage->queue, stage->call);
    }
    if (stage->status == FERRY_OK && on_host && stage->out_bytes > 0) {
        memcpy(stage->values, in, stage->out_bytes);
    }
}

ferry_status ferry_mpi_stage_end(ferry_mpi_stage *stage) {
    if (stage->status == FERRY_OK && !stage->out_is_on_host) {
        stage->status = ferry_mpi_adopt(
            stage->call, ferry_copy(stage->queue, stage->out, stage->values, stage->out_bytes));
    } else if (stage->status == FERRY_OK && stage->out_bytes > 0) {
        memcpy(stage->out, stage->values, stage->out_bytes);
    }
    ferry_failure first = {0};
    ferry_mpi_keep_first(&first, stage->status);
    if (stage->values != NULL) {
        ferry_mpi_keep_first(&first, ferry_free(stage->queue, stage->values));
    }
    return ferry_mpi_raise(&first);
}
