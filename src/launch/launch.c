#include "launch/launch.h"

#include "device/device.h"
#include "launch/cpu.h"
#include "launch/geometry.h"
#include "launch/kernel.h"
#include "memory/place.h"
#include "queue/queue.h"

#include <omp.h>
#include <stdalign.h>
#include <string.h>

typedef struct launch_command {
    ferry_command base;
    const ferry_detail_kernel *kernel;
    const ferry_device *device;
    ferry_geometry geometry;
    size_t shared_bytes;
    ferry_cpu_options cpu;
    char arguments[]; /* the packet, after its grid */
} launch_command;

typedef union any_packet {
    alignas(ferry_detail_max_packet_alignment) uint64_t words[ferry_detail_max_packet_words];
    ferry_detail_grid grid;
} any_packet;

static size_t argument_bytes(const ferry_detail_kernel *kernel) {
    return kernel->packet_bytes - sizeof(ferry_detail_grid);
}

static ferry_status run_piece(const launch_command *launch, const any_packet *piece) {
    if (launch->device->kind != FERRY_DEVICE_GPU) {
        return ferry_run_on_cpu(launch->base.call, launch->device, launch->kernel, piece,
                                launch->shared_bytes, &launch->cpu);
    }
    const ferry_detail_grid *grid = &piece->grid;
    ferry_detail_gpu_launch gpu = {.device = launch->device->omp_number,
                                   .blocks = grid->x.tiles * grid->y.tiles * grid->z.tiles,
                                   .threads = grid->x.tile * grid->y.tile * grid->z.tile,
                                   .shared_bytes = (uint32_t)launch->shared_bytes,
                                   .words = piece->words};
    launch->kernel->gpu_region(&gpu);
    return FERRY_OK;
}

static ferry_status run_launch(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    const launch_command *launch = (const launch_command *)command;
    any_packet piece = {{0}};
    memcpy((char *)&piece + sizeof piece.grid, launch->arguments, argument_bytes(launch->kernel));
    piece.grid = ferry_first_piece(&launch->geometry);
    ferry_status status = FERRY_OK;
    do {
        status = run_piece(launch, &piece);
    } while (status == FERRY_OK && ferry_next_piece(&piece.grid, &launch->geometry));
    return status;
}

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

static ferry_status check_pointers(const ferry_launch_request *request) {
    const ferry_detail_layout *layout = ferry_kernel_layout(request->kernel);
    if (layout == NULL) {
        return ferry_fail_host_memory(request->call);
    }
    for (size_t i = 0; i < layout->count; i++) {
        ferry_pointer_field field = layout->pointers[i];
        const void *pointer = NULL;
        memcpy((void *)&pointer, (const char *)request->packet + field.offset, sizeof pointer);
        const char *objection =
            ferry_pointer_objection(request->device, pointer, field.member != NULL);
        if (objection != NULL) {
            return refuse_pointer(request, field, pointer, objection);
        }
    }
    return FERRY_OK;
}

/* libomptarget would cut a group down to what the registers allow, in silence, and abort on too
 * much shared memory. */
static ferry_status check_gpu_limits(const ferry_launch_request *request, size_t group_size) {
    const ferry_device *device = request->device;
    const ferry_native_kernel *native = ferry_kernel_on(request->kernel, device);
    if (native == NULL) {
        return ferry_fail_host_memory(request->call);
    }
    if (native->function == NULL) {
        if (group_size > ferry_safe_group_size && request->kernel->max_group_size == 0) {
            return ferry_fail(
                FERRY_ERR_LIMIT, request->call,
                "range.local has %zu items, and Ferry cannot tell whether the kernel's "
                "registers allow more than %d, since %s; give it launch bounds",
                group_size, ferry_safe_group_size, native->why_unknown);
        }
        return FERRY_OK;
    }
    if (group_size > native->limits.max_group_size) {
        return ferry_fail(
            FERRY_ERR_LIMIT, request->call,
            "range.local has %zu items, but the kernel's registers allow %zu on %s; use "
            "a smaller group, or launch bounds",
            group_size, native->limits.max_group_size, device->name);
    }
    if (request->range.shared_bytes + native->limits.static_shared_bytes >
        device->max_shared_bytes) {
        return ferry_fail(FERRY_ERR_LIMIT, request->call,
                          "range.shared_bytes is %zu, and the kernel has %zu of its own; use at "
                          "most %zu in all on %s",
                          request->range.shared_bytes, native->limits.static_shared_bytes,
                          device->max_shared_bytes, device->name);
    }
    return FERRY_OK;
}

static ferry_status check_launch(ferry_shape *shape, const ferry_launch_request *request) {
    const ferry_detail_kernel *kernel = request->kernel;
    size_t bound =
        kernel->max_group_size != 0 ? kernel->max_group_size : ferry_detail_max_group_size;
    ferry_status status =
        ferry_read_range(shape, request->call, request->device, &request->range,
                         bound < ferry_safe_group_size ? bound : ferry_safe_group_size);
    if (status != FERRY_OK) {
        return status;
    }
    if (shape->group_size > bound) {
        return ferry_fail(FERRY_ERR_LIMIT, request->call,
                          "range.local has %zu items; use at most the kernel's launch bound of %zu",
                          shape->group_size, bound);
    }
    if (kernel->cooperative && request->device->cuda != NULL) {
        status = check_gpu_limits(request, shape->group_size);
    }
    return status == FERRY_OK && shape->items > 0 ? check_pointers(request) : status;
}

ferry_status ferry_launch_prepare(ferry_command **command, const ferry_launch_request *request) {
    static const ferry_command_type type = {.run = run_launch};
    const ferry_detail_kernel *kernel = request->kernel;
    const ferry_device *device = request->device;
    ferry_shape shape;
    *command = NULL;
    ferry_status status = check_launch(&shape, request);
    if (status != FERRY_OK || shape.items == 0) {
        return status;
    }
    bool on_gpu = device->kind == FERRY_DEVICE_GPU;
    launch_command *launch =
        ferry_command_create(request->call, &type, on_gpu ? ferry_lane_device : ferry_lane_team,
                             sizeof *launch + argument_bytes(kernel));
    if (launch == NULL) {
        return FERRY_ERR_NO_MEMORY;
    }
    launch->kernel = kernel;
    launch->device = device;
    launch->geometry = ferry_plan_pieces(&shape, device, kernel->cooperative);
    launch->shared_bytes = kernel->cooperative ? request->range.shared_bytes : 0;
    launch->cpu = (ferry_cpu_options){.threads = on_gpu || shape.items < request->serial_below
                                                     ? 1
                                                     : (size_t)omp_get_max_threads(),
                                      .stack_bytes = device->stack_bytes,
                                      .warp_width = device->warp_width};
    memcpy(launch->arguments, (const char *)request->packet + sizeof(ferry_detail_grid),
           argument_bytes(kernel));
    *command = &launch->base;
    return FERRY_OK;
}

ferry_status ferry_detail_launch(const char *call, ferry_queue *queue, ferry_detail_kernel *kernel,
                                 const ferry_range *range, const void *packet) {
    if (queue == NULL) {
        return ferry_fail_null(call, "queue");
    }
    const ferry_launch_request request = {
        .call = call, .device = queue->device, .kernel = kernel, .range = *range, .packet = packet};
    ferry_command *command = NULL;
    ferry_status status = ferry_launch_prepare(&command, &request);
    return command != NULL ? ferry_queue_submit(queue, command, NULL) : status;
}
