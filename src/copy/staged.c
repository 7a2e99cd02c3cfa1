/* Plans a staged copy. pipeline.c runs it. */
#include "copy/staged.h"

#include "base/settings.h"
#include "copy/pipeline.h"
#include "copy/plan.h"
#include "copy/tuning.h"
#include "device/device.h"

#include <ferry/detail/item.h>
#include <omp.h>

typedef struct staged_command {
    ferry_command base;
    ferry_pipeline_plan plan;
} staged_command;

static ferry_status run_staged(ferry_command *command, ferry_queue *queue) {
    return ferry_run_pipeline(command->call, queue, &((const staged_command *)command)->plan);
}

static void each_pointer(const ferry_command *command, ferry_pointer_visitor *visit,
                         void *context) {
    visit(context, ((const staged_command *)command)->plan.whole.dst.begin);
    visit(context, ((const staged_command *)command)->plan.whole.src.begin);
}

/* Even a short copy has a few chunks, so that packing and moving overlap. */
static ferry_cut cut_into_chunks(const ferry_transfer *whole) {
    enum { least_chunks = 4 };
    size_t bytes = ferry_least_chunk_bytes;
    while (bytes < ferry_staging_slot_bytes &&
           2 * bytes * least_chunks <= ferry_box_bytes(&whole->dst)) {
        bytes *= 2;
    }
    return ferry_cut_in_order(whole, bytes, SIZE_MAX);
}

/* Where runs lie apart, each costs a miss of the cache, however short it is. */
static ferry_cut cut_into_pieces(const ferry_pipeline_plan *plan) {
    ferry_transfer chunk = ferry_piece_of(&plan->whole, &plan->chunks, 0);
    const ferry_byte_box *far = plan->uploads ? &chunk.src : &chunk.dst;
    if (ferry_has_own_memory((plan->uploads ? chunk.from : chunk.to).device)) {
        return ferry_cut_in_order(&chunk, SIZE_MAX, SIZE_MAX);
    }
    return ferry_cut_in_order(&chunk, ferry_piece_bytes,
                              far->pitch[0] == far->run ? SIZE_MAX : ferry_piece_runs);
}

/* Where a CPU device is treated as a GPU, its kernels must keep to the team worker. */
static bool needs_team_worker(const ferry_transfer *transfer) {
    return ferry_settings_get()->cpu_runs_gpu_algorithms && !ferry_is_flat(transfer) &&
           (transfer->to.device->kind == FERRY_DEVICE_CPU ||
            transfer->from.device->kind == FERRY_DEVICE_CPU);
}

size_t ferry_threads_for_staging(void) {
    size_t allowed =
        ferry_detail_min_size((size_t)omp_get_max_threads(), ferry_host_device()->compute_units);
    return ferry_detail_min_size(allowed, ferry_staging_threads);
}

ferry_command *ferry_staged_command(const char *call, const ferry_transfer *transfer) {
    static const ferry_command_type type = {
        .run = run_staged, .each_pointer = each_pointer, .recordable = true};
    staged_command *staged = ferry_command_create(
        call, &type, needs_team_worker(transfer) ? ferry_worker_team : ferry_worker_device,
        sizeof *staged);
    if (staged == NULL) {
        return NULL;
    }
    ferry_pipeline_plan *plan = &staged->plan;
    plan->whole = *transfer;
    plan->uploads = !ferry_has_own_memory(transfer->from.device);
    bool downloads = !ferry_has_own_memory(transfer->to.device);
    /* A slot has the order of the host's side, which leaves a transposition to the GPU. */
    if (downloads && ferry_boxes_cross(&transfer->src, &transfer->dst)) {
        ferry_swap_dimensions(&plan->whole);
    }
    plan->chunks = cut_into_chunks(&plan->whole);
    plan->pieces = cut_into_pieces(plan);
    size_t pieces = ferry_piece_count(&plan->chunks) * ferry_piece_count(&plan->pieces);
    size_t threads = ferry_threads_for_staging();
    plan->slots = ferry_slots_per_thread * threads;
    plan->slots = plan->slots > ferry_least_staging_slots ? plan->slots : ferry_least_staging_slots;
    plan->threads =
        plan->uploads || downloads ? ferry_detail_min_size(threads, (pieces + 1) / 2) : 1;
    return &staged->base;
}
