#include "launch/check.h"

#include "backend/image.h"
#include "base/system.h"
#include "device/device.h"
#include "launch/abi.h"
#include "memory/place.h"
#include "queue/queue.h"

static ferry_status refuse_pointer(const ferry_launch_request *request, ferry_pointer_field field,
                                   const void *pointer, const char *objection) {
    if (request->pointers_are != NULL) {
        return ferry_fail(FERRY_ERR_ARGUMENT, request->call, "%s (%p), from %s, %s", field.member,
                          pointer, request->pointers_are, objection);
    }
    bool in_struct = field.member != NULL;
    return ferry_fail(FERRY_ERR_ARGUMENT, request->call, "%s%sargument %u after the range (%p) %s",
                      in_struct ? field.member : "", in_struct ? " in " : "", field.argument,
                      pointer, objection);
}

/* Whether the GPU's code has a call through a pointer. Only the first launch looks. */
static bool calls_pointers(ferry_detail_kernel *kernel, const ferry_device *gpu) {
    enum { not_known, no, yes };
    int answer = __atomic_load_n(&kernel->calls_pointers, __ATOMIC_RELAXED);
    if (answer == not_known) {
        const ferry_entry_point entry = ferry_find_entry_point(kernel, gpu);
        ferry_image image;
        bool is_readable = entry.unknown_because == NULL &&
                           ferry_open_image(&image, entry.image, entry.image_bytes);
        answer = is_readable && ferry_image_has_note(&image, "ferry_calls_pointers_", entry.name)
                     ? yes
                     : no;
        __atomic_store_n(&kernel->calls_pointers, answer, __ATOMIC_RELAXED);
    }
    return answer == yes;
}

static const char *objection_to(const ferry_launch_request *request, ferry_pointer_field field,
                                const void *pointer) {
    if (pointer != NULL && request->device->kind == FERRY_DEVICE_GPU &&
        calls_pointers(request->kernel, request->device) && ferry_is_host_code(pointer)) {
        return "is a function of the host, which a GPU cannot call; pass a number instead, and "
               "choose the function in the kernel";
    }
    return field.is_function
               ? NULL
               : ferry_pointer_objection(request->device, pointer, field.member != NULL);
}

static ferry_status check_pointers(const ferry_launch_request *request,
                                   const ferry_detail_layout *layout) {
    for (size_t i = 0; i < layout->count; i++) {
        ferry_pointer_field field = layout->pointers[i];
        const void *pointer = ferry_pointer_in(request->arguments, field);
        const char *objection = objection_to(request, field, pointer);
        if (objection != NULL) {
            return refuse_pointer(request, field, pointer, objection);
        }
    }
    return FERRY_OK;
}

/* libomptarget would abort, or cut the group down in silence. */
static ferry_status check_group_size(const ferry_launch_request *request,
                                     const ferry_checked_launch *checked) {
    const ferry_gpu_kernel *on_gpu = checked->on_gpu;
    size_t size = checked->shape.group_size;
    size_t bound = request->kernel->max_group_size;
    if (bound != 0 && size > bound) {
        return ferry_fail(FERRY_ERR_LIMIT, request->call,
                          "range.local has %zu items; use at most the kernel's launch bound of %zu",
                          size, bound);
    }
    if (on_gpu == NULL || !request->kernel->cooperative) {
        return FERRY_OK;
    }
    size_t limit = on_gpu->loaded.max_group_size;
    if (limit == 0 && (bound == 0 || request->kernel->sized) && size > ferry_safe_group_size) {
        return ferry_fail(FERRY_ERR_LIMIT, request->call,
                          "range.local has %zu items, and Ferry cannot tell whether the kernel's "
                          "registers allow more than %d (%s); give it launch bounds",
                          size, ferry_safe_group_size, on_gpu->fallback_reason);
    }
    if (limit != 0 && size > limit) {
        return ferry_fail(
            FERRY_ERR_LIMIT, request->call,
            "range.local has %zu items, but the kernel's registers allow %zu on %s; use "
            "a smaller group, or launch bounds",
            size, limit, request->device->name);
    }
    return FERRY_OK;
}

/* libomptarget would abort. */
static ferry_status check_shared_size(const ferry_launch_request *request,
                                      const ferry_checked_launch *checked) {
    const ferry_device *device = request->device;
    size_t limit = checked->on_stream
                       ? ferry_queue_stream(request->queue)->backend->max_shared_bytes(device)
                       : device->max_shared_bytes;
    size_t own = checked->on_gpu != NULL ? checked->on_gpu->loaded.static_shared_bytes : 0;
    size_t asked = request->range.shared_bytes;
    if (asked <= limit && own <= limit - asked) {
        return FERRY_OK;
    }
    const char *reason = checked->fallback_reason;
    return ferry_fail(FERRY_ERR_LIMIT, request->call,
                      "range.shared_bytes is %zu, beside %zu of the kernel's own; use at most %zu "
                      "in all on %s%s%s",
                      asked, own, limit, device->name, reason != NULL ? ", where " : "",
                      reason != NULL ? reason : "");
}

/* Returns false if memory has run out. */
static bool look_up_kernel(ferry_checked_launch *checked, const ferry_launch_request *request) {
    const ferry_device *device = request->device;
    checked->layout = ferry_kernel_layout(request->kernel);
    if (checked->layout == NULL || device->kind != FERRY_DEVICE_GPU) {
        return checked->layout != NULL;
    }
    const ferry_stream *stream = ferry_queue_stream(request->queue);
    bool has_stream = stream->device == device;
    const ferry_loaded_kernel *loaded = NULL;
    if (request->kernel->cooperative || (has_stream && stream->backend->needs_loaded_kernels)) {
        checked->on_gpu = ferry_kernel_on(request->call, request->kernel, device);
        if (checked->on_gpu == NULL) {
            return false;
        }
        loaded = &checked->on_gpu->loaded;
    }
    checked->on_stream = has_stream && stream->backend->accepts_launch(stream, loaded);
    if (has_stream && !checked->on_stream && loaded != NULL) {
        checked->fallback_reason = checked->on_gpu->fallback_reason;
    }
    return true;
}

static ferry_status read_range(ferry_shape *shape, const ferry_launch_request *request) {
    ferry_range range = request->range;
    size_t bound = request->kernel->max_group_size;
    bool sized = request->kernel->sized && bound != 0;
    if (sized && range.local[0] == 0) {
        range.local[0] = bound;
    }
    size_t preferred = bound != 0 && bound < ferry_safe_group_size ? bound : ferry_safe_group_size;
    ferry_status status =
        ferry_read_range(shape, request->call, request->device, &range, preferred);
    if (status == FERRY_OK && sized &&
        (range.dims != 1 || range.local[0] != bound || range.global[0] % bound != 0)) {
        return ferry_fail(FERRY_ERR_ARGUMENT, request->call,
                          "range has %u dimensions, and %zu items in groups of %zu; use one "
                          "dimension, and whole groups of %zu",
                          range.dims, range.global[0], range.local[0], bound);
    }
    return status;
}

ferry_status ferry_check_launch(ferry_checked_launch *checked,
                                const ferry_launch_request *request) {
    *checked = (ferry_checked_launch){0};
    ferry_status status = read_range(&checked->shape, request);
    if (status != FERRY_OK) {
        return status;
    }
    if (!look_up_kernel(checked, request)) {
        return ferry_fail(
            FERRY_ERR_NO_MEMORY, request->call,
            "there is no memory to load the kernel on %s; free some, trim the pools, and try again",
            request->device->name);
    }
    if (check_group_size(request, checked) != FERRY_OK ||
        check_shared_size(request, checked) != FERRY_OK) {
        return FERRY_ERR_LIMIT;
    }
    return checked->shape.items > 0 ? check_pointers(request, checked->layout) : FERRY_OK;
}
