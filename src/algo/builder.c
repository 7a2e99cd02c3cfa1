#include "algo/scratch.h"
#include "algo/workspace.h"
#include "base/settings.h"
#include "copy/copy.h"
#include "copy/fill_kernels.h"
#include "device/device.h"
#include "queue/workers.h"

#include <ferry/detail/algo/common/builder.h>
#include <omp.h>
#include <stdarg.h>
#include <stdio.h>

_Static_assert(ferry_detail_max_results - ferry_max_addresses <= 0, "a launch names every result");

void ferry_detail_batch_begin(ferry_detail_batch *batch, const char *call, ferry_queue *queue) {
    *batch = (ferry_detail_batch){
        .call = call, .queue = queue, .compute_units = 1, .warp_width = 32, .threads = 1};
    if (queue == NULL) {
        batch->status = ferry_fail_null(call, "queue");
        return;
    }
    batch->status = ferry_lanes_check_process(call);
    const ferry_device *device = queue->device;
    batch->on_groups =
        device->kind == FERRY_DEVICE_GPU || ferry_settings_get()->cpu_runs_gpu_algorithms;
    batch->warp_width = device->warp_width;
    batch->max_shared_bytes =
        queue->stream != NULL ? device->max_shared_bytes_on_stream : device->max_shared_bytes;
    if (device->kind == FERRY_DEVICE_GPU) {
        batch->compute_units = (uint32_t)device->compute_units;
    } else {
        batch->threads = (size_t)omp_get_max_threads();
    }
}

void ferry_detail_batch_fail(ferry_detail_batch *batch, ferry_status status, const char *format,
                             ...) {
    if (batch->status != FERRY_OK) {
        return;
    }
    char text[ferry_message_bytes];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    batch->status = ferry_fail(status, batch->call, "%s", text);
}

/* Returns whether the batch is still good. */
static bool check_pointer(ferry_detail_batch *batch, ferry_detail_array array) {
    if (batch->status == FERRY_OK && array.pointer == NULL) {
        batch->status = ferry_fail_null(batch->call, array.name);
    }
    if ((uintptr_t)array.pointer % array.alignment != 0) {
        ferry_detail_batch_fail(batch, FERRY_ERR_ARGUMENT,
                                "%s %p is misaligned; use a multiple of %zu", array.name,
                                array.pointer, array.alignment);
    }
    return batch->status == FERRY_OK;
}

static void check_extent(ferry_detail_batch *batch, ferry_detail_array array, size_t n) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(n, array.elem_size, &bytes)) {
        ferry_detail_batch_fail(batch, FERRY_ERR_ARGUMENT,
                                "n is %zu, so the size of %s overflows; check for a negative size",
                                n, array.name);
    }
    if (check_pointer(batch, array)) {
        batch->status =
            ferry_check_array(batch->queue->device, batch->call, array.name, array.pointer, bytes);
    }
}

static void check_array(ferry_detail_batch *batch, ferry_detail_array array, size_t n,
                        bool writes) {
    if (array.name != NULL && n > 0) {
        check_extent(batch, array, n);
    }
    if (array.name != NULL && batch->status == FERRY_OK) {
        ferry_note_range(&batch->accesses, ferry_flat_box(array.pointer, n * array.elem_size),
                         writes);
    }
}

void ferry_detail_batch_check(ferry_detail_batch *batch, ferry_detail_array array, size_t n) {
    check_array(batch, array, n, false);
}

void ferry_detail_batch_check_output(ferry_detail_batch *batch, ferry_detail_array array,
                                     size_t n) {
    check_array(batch, array, n, true);
}

void ferry_detail_batch_check_apart(ferry_detail_batch *batch, ferry_detail_array a, size_t a_count,
                                    ferry_detail_array b, size_t b_count,
                                    ferry_detail_sharing allowed) {
    static const char *const remedies[] = {"", ", or the same one with elements of one size",
                                           ", or the same start"};
    bool may_coincide = allowed == ferry_detail_share_start ||
                        (allowed == ferry_detail_share_in_place && a.elem_size == b.elem_size);
    if (a.name == NULL || b.name == NULL || a_count == 0 || b_count == 0 ||
        (may_coincide && a.pointer == b.pointer)) {
        return;
    }
    if (ferry_ranges_overlap(a.pointer, a_count * a.elem_size, b.pointer, b_count * b.elem_size)) {
        ferry_detail_batch_fail(batch, FERRY_ERR_OVERLAP,
                                "%s %p overlaps %s %p; use separate arrays%s", a.name, a.pointer,
                                b.name, b.pointer, remedies[allowed]);
    }
}

/* A NULL step that comes with FERRY_OK has nothing to do. */
static void add_step(ferry_detail_batch *batch, ferry_status status, ferry_command *step) {
    batch->status = status;
    if (step != NULL) {
        *(batch->steps == NULL ? &batch->steps : &batch->last_step->next) = step;
        batch->last_step = step;
    }
}

static void add_made_step(ferry_detail_batch *batch, ferry_command *step) {
    add_step(batch, step != NULL ? FERRY_OK : FERRY_ERR_NO_MEMORY, step);
}

static bool locate(ferry_detail_batch *batch, ferry_copy_side *side, const char *name,
                   const void *pointer, size_t bytes) {
    ferry_place place;
    if (batch->status == FERRY_OK) {
        batch->status = ferry_locate(&place, batch->call, name, pointer, bytes);
        if (batch->status == FERRY_OK) {
            *side = (ferry_copy_side){place.device, (void *)pointer, bytes, place.pinned};
        }
    }
    return batch->status == FERRY_OK;
}

static bool locate_result(ferry_detail_batch *batch, ferry_copy_side *side,
                          ferry_detail_array out) {
    if (!check_pointer(batch, out) || !locate(batch, side, out.name, out.pointer, out.elem_size)) {
        return false;
    }
    ferry_note_range(&batch->accesses, ferry_flat_box(out.pointer, out.elem_size), true);
    return true;
}

static const ferry_workspace *workspace_of(ferry_detail_batch *batch) {
    const ferry_workspace *workspace =
        batch->status == FERRY_OK ? ferry_hold_workspace(batch->call, batch->queue, &batch->scratch)
                                  : NULL;
    if (workspace == NULL && batch->status == FERRY_OK) {
        batch->status = ferry_failed_status();
    }
    return workspace;
}

ferry_detail_workspace ferry_detail_batch_workspace(ferry_detail_batch *batch) {
    const ferry_workspace *workspace = workspace_of(batch);
    return workspace != NULL ? workspace->on_device : (ferry_detail_workspace){0};
}

ferry_detail_alarm ferry_detail_batch_alarm(ferry_detail_batch *batch, ferry_status status,
                                            const char *message) {
    if (batch->status != FERRY_OK) {
        return (ferry_detail_alarm){0};
    }
    ferry_alarm_cell *alarm = ferry_make_alarm(batch->call, batch->queue);
    if (alarm == NULL) {
        batch->status = ferry_failed_status();
        return (ferry_detail_alarm){0};
    }
    static _Atomic uint32_t calls;
    while (batch->number == 0) {
        batch->number = ++calls;
    }
    atomic_store_explicit(&batch->queue->alarm, alarm, memory_order_release);
    return (ferry_detail_alarm){(uintptr_t)alarm,
                                ferry_alarm_word(batch->queue, batch->call, status, message),
                                batch->number};
}

uintptr_t ferry_detail_batch_result(ferry_detail_batch *batch, ferry_detail_array out) {
    ferry_copy_side to;
    if (!locate_result(batch, &to, out)) {
        return 0;
    }
    size_t index = batch->result_count++;
    batch->results[index] = out.pointer;
    const ferry_device *device = batch->queue->device;
    if (to.device == device || to.pinned ||
        (device->kind != FERRY_DEVICE_GPU && to.device->kind != FERRY_DEVICE_GPU)) {
        return (uintptr_t)out.pointer;
    }
    const ferry_workspace *workspace = workspace_of(batch);
    if (workspace == NULL) {
        return 0;
    }
    ferry_copy_side slot = {ferry_host_device(),
                            workspace->results + (index * ferry_result_slot_bytes), 0, true};
    ferry_command *delivery = ferry_copy_command(batch->call, to, slot, out.elem_size, 1);
    if (delivery == NULL) {
        batch->status = FERRY_ERR_NO_MEMORY;
        return 0;
    }
    delivery->next = batch->deliveries;
    batch->deliveries = delivery;
    return (uintptr_t)slot.pointer;
}

void ferry_detail_batch_store(ferry_detail_batch *batch, ferry_detail_array out,
                              const void *value) {
    ferry_copy_side to;
    if (locate_result(batch, &to, out)) {
        add_made_step(batch, ferry_store_command(batch->call, to, value, out.elem_size));
    }
}

void *ferry_detail_batch_scratch(ferry_detail_batch *batch, size_t count, size_t elem_size) {
    size_t bytes = 0;
    if (batch->status == FERRY_OK) {
        batch->status = ferry_checked_bytes(&bytes, batch->call, count, elem_size);
    }
    if (batch->status != FERRY_OK) {
        return NULL;
    }
    void *memory = ferry_hold_scratch(batch->call, batch->queue, bytes, &batch->scratch);
    if (memory == NULL) {
        batch->status = ferry_failed_status();
    }
    return memory;
}

static ferry_launch_request request_for(const ferry_detail_batch *batch) {
    return (ferry_launch_request){.call = batch->call,
                                  .queue = batch->queue,
                                  .device = ferry_queue_device(batch->queue),
                                  .addresses = {batch->results[0], batch->results[1]},
                                  .pointers_are = "the context"};
}

static void add_launch(ferry_detail_batch *batch, ferry_detail_kernel *kernel, const void *packet,
                       ferry_range range, bool is_light) {
    if (batch->status != FERRY_OK) {
        return;
    }
    ferry_launch_request request = request_for(batch);
    request.accesses = &batch->accesses;
    request.kernel = kernel;
    request.packet = packet;
    request.range = range;
    request.serial_below = is_light ? SIZE_MAX : 0;
    ferry_command *step = NULL;
    ferry_status status = ferry_launch_prepare(&step, &request);
    add_step(batch, status, step);
}

void ferry_detail_batch_groups(ferry_detail_batch *batch, ferry_detail_kernel *kernel,
                               const void *packet, size_t groups, size_t shared_bytes) {
    ferry_range range =
        ferry_range_groups(ferry_range_1d(groups), ferry_range_1d(kernel->max_group_size));
    range.shared_bytes = shared_bytes;
    add_launch(batch, kernel, packet, range, false);
}

void ferry_detail_batch_cores(ferry_detail_batch *batch, ferry_detail_kernel *kernel,
                              const void *packet, size_t count, bool is_light) {
    add_launch(batch, kernel, packet, ferry_range_1d(count), is_light);
}

void ferry_detail_batch_zero(ferry_detail_batch *batch, void *memory, size_t bytes) {
    if (batch->status == FERRY_OK && bytes > 0) {
        ferry_command *step = NULL;
        ferry_status status =
            ferry_prepare_pattern(&step, request_for(batch), memory, bytes, "", 1);
        add_step(batch, status, step);
    }
}

void ferry_detail_batch_copy(ferry_detail_batch *batch, void *dst, const void *src, size_t bytes) {
    ferry_copy_side to;
    ferry_copy_side from;
    if (bytes > 0 && dst != src && locate(batch, &to, "out", dst, bytes) &&
        locate(batch, &from, "in", src, bytes)) {
        add_made_step(batch, ferry_copy_command(batch->call, to, from, bytes, 1));
    }
}

ferry_status ferry_detail_batch_submit(ferry_detail_batch *batch) {
    FERRY_CALL_ON(batch->queue);
    for (ferry_command *step = batch->steps; step != NULL; step = step->next) {
        step->alarm_call = batch->number;
    }
    *(batch->steps == NULL ? &batch->steps : &batch->last_step->next) = batch->deliveries;
    if (batch->status == FERRY_OK && batch->steps != NULL) {
        return ferry_submit_audited(batch->queue, batch->steps, batch->scratch, batch->accesses);
    }
    ferry_forget_accesses(batch->accesses);
    ferry_command_discard(batch->steps);
    ferry_command_discard(batch->scratch);
    return batch->status != FERRY_OK ? ferry_raise(ferry_thread_failure()) : FERRY_OK;
}
