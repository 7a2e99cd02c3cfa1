#include "algo/nesting.h"
#include "algo/scratch.h"
#include "algo/workspace.h"
#include "base/process.h"
#include "base/settings.h"
#include "copy/copy.h"
#include "copy/fill_kernels.h"
#include "device/device.h"
#include "memory/alloc.h"
#include "queue/uses.h"

#include <ferry/detail/algo/common/builder.h>
#include <ferry/detail/item.h>
#include <omp.h>
#include <stdarg.h>
#include <stdio.h>

void ferry_detail_builder_begin(ferry_detail_builder *builder, const char *call,
                                ferry_queue *queue) {
    if (ferry_begin_nested(builder)) {
        return;
    }
    *builder = (ferry_detail_builder){
        .name = call, .queue = queue, .compute_units = 1, .warp_width = 32, .threads = 1};
    if (queue == NULL) {
        builder->status = ferry_fail_null(call, "queue");
        return;
    }
    builder->status = ferry_check_process(call);
    const ferry_device *device = ferry_queue_device(queue);
    builder->on_groups =
        device->kind == FERRY_DEVICE_GPU || ferry_settings_get()->cpu_runs_gpu_algorithms;
    builder->warp_width = device->warp_width;
    builder->max_shared_bytes = ferry_queue_stream(queue)->backend->max_shared_bytes(device);
    if (device->kind == FERRY_DEVICE_GPU) {
        builder->compute_units = (uint32_t)device->compute_units;
        builder->architecture = device->architecture;
    } else {
        /* So the tests at the two widths meet both columns of the tables. */
        builder->architecture = builder->warp_width == 32 ? 90 : 0;
        builder->threads = (size_t)omp_get_max_threads();
    }
}

void ferry_detail_builder_fail(ferry_detail_builder *builder, ferry_status status,
                               const char *format, ...) {
    if (builder->status != FERRY_OK) {
        return;
    }
    char text[ferry_message_bytes];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    builder->status = ferry_fail(status, builder->name, "%s", text);
}

/* A kernel's arguments may have the pointer as an integer, where a graph would not find it. */
static void note_use(ferry_detail_builder *builder, const void *pointer) {
    if (builder->status != FERRY_OK || !ferry_queue_is_recording(builder->queue)) {
        return;
    }
    ferry_command *use = ferry_uses_command(builder->name, &pointer, 1);
    if (use == NULL) {
        builder->status = FERRY_ERR_NO_MEMORY;
        return;
    }
    use->next = builder->scratch;
    builder->scratch = use;
}

/* Returns whether the call is still good. */
static bool check_pointer(ferry_detail_builder *builder, ferry_detail_array array) {
    if (builder->status == FERRY_OK && array.pointer == NULL) {
        builder->status = ferry_fail_null(builder->name, array.name);
    }
    if ((uintptr_t)array.pointer % array.alignment != 0) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "%s %p is misaligned; use a multiple of %zu", array.name,
                                  array.pointer, array.alignment);
    }
    return builder->status == FERRY_OK;
}

static void check_extent(ferry_detail_builder *builder, ferry_detail_array array, size_t n) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(n, array.elem_size, &bytes)) {
        ferry_detail_builder_fail(
            builder, FERRY_ERR_ARGUMENT,
            "n is %zu, so the size of %s overflows; check for a negative size", n, array.name);
    }
    if (check_pointer(builder, array)) {
        builder->status = ferry_check_array(ferry_queue_device(builder->queue), builder->name,
                                            array.name, array.pointer, bytes);
    }
}

static void check_array(ferry_detail_builder *builder, ferry_detail_array array, size_t n,
                        bool writes) {
    if (builder->outer != NULL) {
        return;
    }
    if (array.name != NULL && n > 0) {
        check_extent(builder, array, n);
        note_use(builder, array.pointer);
    }
    if (array.name != NULL && builder->status == FERRY_OK) {
        ferry_note_range(&builder->accesses, ferry_flat_box(array.pointer, n * array.elem_size),
                         writes);
    }
}

void ferry_detail_builder_check(ferry_detail_builder *builder, ferry_detail_array array, size_t n) {
    check_array(builder, array, n, false);
}

void ferry_detail_builder_check_output(ferry_detail_builder *builder, ferry_detail_array array,
                                       size_t n) {
    check_array(builder, array, n, true);
}

void ferry_detail_builder_check_apart(ferry_detail_builder *builder, ferry_detail_array a,
                                      size_t a_count, ferry_detail_array b, size_t b_count,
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
        ferry_detail_builder_fail(builder, FERRY_ERR_OVERLAP,
                                  "%s %p overlaps %s %p; use separate arrays%s", a.name, a.pointer,
                                  b.name, b.pointer, remedies[allowed]);
    }
}

/* A NULL step that comes with FERRY_OK has nothing to do. */
static void add_step(ferry_detail_builder *builder, ferry_status status, ferry_command *step) {
    builder->status = status;
    if (step != NULL) {
        *(builder->steps == NULL ? &builder->steps : &builder->last_step->next) = step;
        builder->last_step = step;
    }
}

static void add_made_step(ferry_detail_builder *builder, ferry_command *step) {
    add_step(builder, step != NULL ? FERRY_OK : FERRY_ERR_NO_MEMORY, step);
}

static bool locate(ferry_detail_builder *builder, ferry_copy_side *side, const char *name,
                   const void *pointer, size_t bytes) {
    ferry_place place;
    if (builder->status == FERRY_OK) {
        builder->status = ferry_locate(&place, builder->name, name, pointer, bytes);
        if (builder->status == FERRY_OK) {
            *side = (ferry_copy_side){
                .device = place.device, .pointer = (void *)pointer, .pinned = place.pinned};
        }
    }
    return builder->status == FERRY_OK;
}

static bool locate_result(ferry_detail_builder *builder, ferry_copy_side *side,
                          ferry_detail_array out) {
    if (!check_pointer(builder, out) ||
        !locate(builder, side, out.name, out.pointer, out.elem_size)) {
        return false;
    }
    ferry_note_range(&builder->accesses, ferry_flat_box(out.pointer, out.elem_size), true);
    note_use(builder, out.pointer);
    return builder->status == FERRY_OK;
}

static const ferry_workspace *workspace_of(ferry_detail_builder *builder) {
    const ferry_workspace *workspace =
        builder->status == FERRY_OK
            ? ferry_hold_workspace(builder->name, builder->queue, &builder->scratch)
            : NULL;
    if (workspace == NULL && builder->status == FERRY_OK) {
        builder->status = ferry_failed_status();
    }
    return workspace;
}

ferry_detail_workspace ferry_detail_builder_workspace(ferry_detail_builder *builder) {
    const ferry_workspace *workspace = workspace_of(builder);
    return workspace != NULL ? workspace->on_device : (ferry_detail_workspace){0};
}

ferry_detail_kernel_error ferry_detail_builder_kernel_error(ferry_detail_builder *builder,
                                                            ferry_status status,
                                                            const char *message) {
    if (builder->status != FERRY_OK) {
        return (ferry_detail_kernel_error){0};
    }
    ferry_kernel_error_cell *kernel_error = ferry_make_kernel_error(builder->name, builder->queue);
    if (kernel_error == NULL) {
        builder->status = ferry_failed_status();
        return (ferry_detail_kernel_error){0};
    }
    static _Atomic uint32_t calls;
    while (builder->number == 0) {
        builder->number = ++calls;
    }
    ferry_queue_attach_error_cell(builder->queue, kernel_error);
    return (ferry_detail_kernel_error){
        (uintptr_t)kernel_error,
        ferry_kernel_error_word(builder->queue, builder->name, status, message), builder->number};
}

uintptr_t ferry_detail_builder_result(ferry_detail_builder *builder, ferry_detail_array out) {
    ferry_copy_side to;
    if (!locate_result(builder, &to, out)) {
        return 0;
    }
    if (builder->outer != NULL && to.device == ferry_queue_device(builder->queue)) {
        return (uintptr_t)out.pointer;
    }
    size_t index = builder->result_count++;
    const ferry_device *device = ferry_queue_device(builder->queue);
    if (to.device == device || to.pinned ||
        (device->kind != FERRY_DEVICE_GPU && to.device->kind != FERRY_DEVICE_GPU)) {
        return (uintptr_t)out.pointer;
    }
    const ferry_workspace *workspace = workspace_of(builder);
    if (workspace == NULL) {
        return 0;
    }
    ferry_copy_side slot = {.device = ferry_host_device(),
                            .pointer = workspace->results + (index * ferry_result_slot_bytes),
                            .pinned = true};
    ferry_command *delivery =
        ferry_copy_command(builder->name, builder->queue, to, slot, out.elem_size);
    if (delivery == NULL) {
        builder->status = FERRY_ERR_NO_MEMORY;
        return 0;
    }
    delivery->next = builder->deliveries;
    builder->deliveries = delivery;
    return (uintptr_t)slot.pointer;
}

void ferry_detail_builder_store(ferry_detail_builder *builder, ferry_detail_array out,
                                const void *value) {
    ferry_copy_side to;
    if (locate_result(builder, &to, out)) {
        add_made_step(builder,
                      ferry_store_command(builder->name, builder->queue, to, value, out.elem_size));
    }
}

void *ferry_detail_builder_scratch(ferry_detail_builder *builder, size_t count, size_t elem_size) {
    size_t bytes = 0;
    if (builder->status == FERRY_OK) {
        builder->status = ferry_checked_bytes(&bytes, builder->name, count, elem_size);
    }
    if (builder->status != FERRY_OK) {
        return NULL;
    }
    if (builder->arena != NULL && bytes <= builder->arena_bytes) {
        char *part = builder->arena;
        bytes =
            ferry_detail_min_size(__builtin_align_up(bytes, ferry_alignment), builder->arena_bytes);
        builder->arena += bytes;
        builder->arena_bytes -= bytes;
        return part;
    }
    void *memory = ferry_hold_scratch(builder->name, builder->queue, bytes, &builder->scratch);
    if (memory == NULL) {
        builder->status = ferry_failed_status();
    }
    return memory;
}

static ferry_launch_request request_for(const ferry_detail_builder *builder) {
    return (ferry_launch_request){.call = builder->name,
                                  .queue = builder->queue,
                                  .device = ferry_queue_device(builder->queue),
                                  .pointers_are = "the context"};
}

static void add_launch(ferry_detail_builder *builder, ferry_detail_kernel *kernel, const void *args,
                       ferry_range range, bool is_light) {
    if (builder->status != FERRY_OK) {
        return;
    }
    ferry_launch_request request = request_for(builder);
    request.accesses = &builder->accesses;
    request.kernel = kernel;
    request.arguments = (const char *)args + sizeof(ferry_detail_grid);
    request.range = range;
    request.serial_below = is_light ? SIZE_MAX : 0;
    ferry_command *step = NULL;
    ferry_status status = ferry_launch_prepare(&step, &request);
    add_step(builder, status, step);
}

void ferry_detail_builder_gpu_step(ferry_detail_builder *builder, ferry_detail_kernel *kernel,
                                   const void *args, size_t groups, size_t shared_bytes) {
    ferry_range range =
        ferry_range_groups(ferry_range_1d(groups), ferry_range_1d(kernel->max_group_size));
    range.shared_bytes = shared_bytes;
    add_launch(builder, kernel, args, range, false);
}

void ferry_detail_builder_cpu_step(ferry_detail_builder *builder, ferry_detail_kernel *kernel,
                                   const void *args, size_t count, bool is_light) {
    add_launch(builder, kernel, args, ferry_range_1d(count), is_light);
}

void ferry_detail_builder_zero(ferry_detail_builder *builder, void *memory, size_t bytes) {
    if (builder->status == FERRY_OK && bytes > 0) {
        ferry_command *step = NULL;
        ferry_status status =
            ferry_prepare_pattern(&step, request_for(builder), memory, bytes, "", 1);
        add_step(builder, status, step);
    }
}

void ferry_detail_builder_copy(ferry_detail_builder *builder, void *dst, const void *src,
                               size_t bytes) {
    ferry_copy_side to;
    ferry_copy_side from;
    if (bytes > 0 && dst != src && locate(builder, &to, "out", dst, bytes) &&
        locate(builder, &from, "in", src, bytes)) {
        add_made_step(builder, ferry_copy_command(builder->name, builder->queue, to, from, bytes));
    }
}

ferry_status ferry_detail_builder_submit(ferry_detail_builder *builder) {
    if (builder->outer != NULL) {
        return ferry_end_nested(builder);
    }
    FERRY_CALL_ON(builder->queue);
    for (ferry_command *step = builder->steps; step != NULL; step = step->next) {
        step->call_number = builder->number;
    }
    *(builder->steps == NULL ? &builder->steps : &builder->last_step->next) = builder->deliveries;
    if (builder->status == FERRY_OK && builder->steps != NULL) {
        return ferry_submit_with_accesses(builder->queue, builder->steps, builder->scratch,
                                          builder->accesses);
    }
    ferry_checker.forget_accesses(builder->accesses);
    ferry_command_discard(builder->steps);
    ferry_command_discard(builder->scratch);
    return builder->status != FERRY_OK ? ferry_raise(ferry_thread_failure()) : FERRY_OK;
}
