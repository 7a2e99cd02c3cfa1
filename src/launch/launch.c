#include "launch/launch.h"

#include "backend/gpu_args.h"
#include "base/process.h"
#include "device/device.h"
#include "launch/check.h"
#include "launch/cpu.h"
#include "queue/queue.h"

#include <omp.h>
#include <stdalign.h>
#include <string.h>

typedef struct launch_command {
    ferry_command base;
    const ferry_detail_kernel *kernel;
    const ferry_device *device;
    const ferry_detail_layout *layout;
    const ferry_loaded_kernel *loaded; /* if it has been looked up */
    const void *addresses[ferry_max_addresses];
    ferry_geometry geometry;
    size_t shared_bytes;
    ferry_cpu_options cpu;
    char arguments[]; /* the argument block, after its grid */
} launch_command;

static ferry_status run_on_cpu(const launch_command *launch, const ferry_detail_grid *grid) {
    alignas(
        ferry_detail_max_args_alignment) char args[ferry_detail_max_args_words * sizeof(uint64_t)];
    memcpy(args, grid, sizeof *grid);
    memcpy(args + sizeof *grid, launch->arguments, ferry_argument_bytes(launch->kernel));

    return ferry_run_on_cpu(launch->base.call, launch->device, launch->kernel, args,
                            launch->shared_bytes, &launch->cpu);
}

static ferry_status launch_on_gpu(const launch_command *launch, const ferry_detail_grid *grid,
                                  ferry_stream *stream) {
    const ferry_command *base = &launch->base;
    const ferry_gpu_launch piece = {.call = base->call,
                                    .kernel = launch->kernel,
                                    .loaded = launch->loaded,
                                    .grid = grid,
                                    .arguments = launch->arguments,
                                    .shared_bytes = (uint32_t)launch->shared_bytes,
                                    .call_number = base->call_number,
                                    .stop_flag = stream != NULL ? base->stop_flag : 0};
    return stream != NULL ? ferry_backend_status(base->call, launch->device,
                                                 stream->backend->launch(stream, &piece))
                          : ferry_run_on_gpu(launch->device, &piece);
}

/* Without a stream, it runs each piece to its end. */
static ferry_status issue_launch(ferry_command *command, ferry_queue *queue, ferry_stream *stream) {
    (void)queue;
    const launch_command *launch = (const launch_command *)command;
    ferry_detail_grid grid = ferry_first_piece(&launch->geometry);
    ferry_status status = FERRY_OK;
    do {
        status = launch->device->kind == FERRY_DEVICE_GPU ? launch_on_gpu(launch, &grid, stream)
                                                          : run_on_cpu(launch, &grid);
    } while (status == FERRY_OK && ferry_next_piece(&grid, &launch->geometry));
    return status;
}

static ferry_status run_launch(ferry_command *command, ferry_queue *queue) {
    return issue_launch(command, queue, NULL);
}

static void each_pointer(const ferry_command *command, ferry_pointer_visitor *visit,
                         void *context) {
    const launch_command *launch = (const launch_command *)command;
    for (size_t i = 0; i < launch->layout->count; i++) {
        visit(context, ferry_pointer_in(launch->arguments, launch->layout->pointers[i]));
    }
    for (size_t i = 0; i < ferry_max_addresses; i++) {
        visit(context, launch->addresses[i]);
    }
}

static void note_pointers(ferry_accesses **accesses, const launch_command *launch) {
    for (size_t i = 0; i < launch->layout->count; i++) {
        ferry_pointer_field field = launch->layout->pointers[i];
        ferry_checker.note_pointer(accesses, ferry_pointer_in(launch->arguments, field),
                                   field.may_write);
    }
}

ferry_status ferry_launch_prepare(ferry_command **command, const ferry_launch_request *request) {
    static const ferry_command_type type = {
        .run = run_launch, .issue = issue_launch, .each_pointer = each_pointer, .recordable = true};
    const ferry_detail_kernel *kernel = request->kernel;
    const ferry_device *device = request->device;
    ferry_checked_launch checked;
    *command = NULL;
    if (ferry_check_process(request->call) != FERRY_OK) {
        return FERRY_ERR_NO_DEVICE;
    }
    ferry_status status = ferry_check_launch(&checked, request);
    if (status != FERRY_OK || checked.shape.items == 0) {
        return status;
    }
    ferry_geometry geometry;
    if (!ferry_plan_pieces(&geometry, &checked.shape, device, kernel->cooperative)) {
        return ferry_fail(FERRY_ERR_LIMIT, request->call,
                          "range.local has %zu items, which need more than %zu blocks on %s; raise "
                          "OMP_NUM_TEAMS, or use a smaller group",
                          checked.shape.group_size, device->max_blocks, device->name);
    }
    bool on_gpu = device->kind == FERRY_DEVICE_GPU;
    launch_command *launch =
        ferry_command_create(request->call, &type, on_gpu ? ferry_worker_device : ferry_worker_team,
                             sizeof *launch + ferry_argument_bytes(kernel));
    if (launch == NULL) {
        return FERRY_ERR_NO_MEMORY;
    }
    launch->base.on_stream = checked.on_stream;
    launch->base.fallback_reason = checked.fallback_reason;
    launch->kernel = kernel;
    launch->device = device;
    launch->layout = checked.layout;
    launch->loaded = checked.on_gpu != NULL ? &checked.on_gpu->loaded : NULL;
    memcpy((void *)launch->addresses, (const void *)request->addresses, sizeof launch->addresses);
    launch->geometry = geometry;
    launch->shared_bytes = kernel->cooperative ? request->range.shared_bytes : 0;
    launch->cpu =
        (ferry_cpu_options){.threads = on_gpu || checked.shape.items < request->serial_below
                                           ? 1
                                           : (size_t)omp_get_max_threads(),
                            .stack_bytes = device->stack_bytes,
                            .warp_width = device->warp_width};
    memcpy(launch->arguments, request->arguments, ferry_argument_bytes(kernel));
    if (request->accesses != NULL && ferry_queue_order_of(request->queue) != NULL) {
        note_pointers(request->accesses, launch);
    }
    *command = &launch->base;
    return FERRY_OK;
}

ferry_status ferry_detail_launch(const char *call, ferry_queue *queue, ferry_detail_kernel *kernel,
                                 const ferry_range *range, const void *args) {
    FERRY_CALL_ON(queue);
    if (queue == NULL) {
        return ferry_fail_null(call, "queue");
    }
    ferry_accesses *accesses = NULL;
    const ferry_launch_request request = {.call = call,
                                          .queue = queue,
                                          .device = ferry_queue_device(queue),
                                          .kernel = kernel,
                                          .range = *range,
                                          .arguments =
                                              (const char *)args + sizeof(ferry_detail_grid),
                                          .accesses = &accesses};
    ferry_command *command = NULL;
    ferry_status status = ferry_launch_prepare(&command, &request);
    return command != NULL ? ferry_submit_with_accesses(queue, command, NULL, accesses) : status;
}
