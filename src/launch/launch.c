#include "launch/launch.h"

#include "device/device.h"
#include "launch/abi.h"
#include "launch/check.h"
#include "launch/cpu.h"
#include "queue/queue.h"
#include "queue/teams.h"
#include "queue/workers.h"

#include <ferry/detail/kernel/gpu_args.h>
#include <omp.h>
#include <stdalign.h>
#include <string.h>

typedef struct launch_command {
    ferry_command base;
    const ferry_detail_kernel *kernel;
    const ferry_device *device;
    const ferry_detail_layout *layout;
    const ferry_native_kernel *native; /* if it has been looked up */
    const void *addresses[ferry_max_addresses];
    ferry_geometry geometry;
    size_t shared_bytes;
    ferry_cpu_options cpu;
    char arguments[]; /* the argument block, after its grid */
} launch_command;

static size_t argument_bytes(const ferry_detail_kernel *kernel) {
    return kernel->args_bytes - sizeof(ferry_detail_grid);
}

static uint32_t blocks_of(const ferry_detail_grid *grid) {
    return grid->x.tiles * grid->y.tiles * grid->z.tiles;
}

static uint32_t threads_of(const ferry_detail_grid *grid) {
    return grid->x.tile * grid->y.tile * grid->z.tile;
}

static void write_gpu_args(uint64_t *words, const launch_command *launch,
                           const ferry_detail_grid *grid, int32_t lead, uintptr_t stop_flag) {
    const ferry_detail_kernel *kernel = launch->kernel;
    ferry_detail_near_grid near_grid = ferry_detail_pack_near(grid, kernel->sized, lead);
    ferry_detail_far_grid far_grid = ferry_detail_pack_far(grid);
    near_grid.may_stop = stop_flag != 0;
    far_grid.stop_flag = stop_flag;
    far_grid.call = launch->base.call_number;
    uint64_t *arguments = words + (sizeof near_grid / sizeof *words);
    memcpy(words, &near_grid, sizeof near_grid);
    memcpy(arguments, launch->arguments, argument_bytes(kernel));
    memcpy(arguments + FERRY_DETAIL_ARGUMENT_WORDS(kernel->args_bytes), &far_grid, sizeof far_grid);
}

static ferry_status run_on_cpu(const launch_command *launch, const ferry_detail_grid *grid) {
    alignas(
        ferry_detail_max_args_alignment) char args[ferry_detail_max_args_words * sizeof(uint64_t)];
    memcpy(args, grid, sizeof *grid);
    memcpy(args + sizeof *grid, launch->arguments, argument_bytes(launch->kernel));
    ferry_start_team(launch->cpu.threads);
    return ferry_run_on_cpu(launch->base.call, launch->device, launch->kernel, args,
                            launch->shared_bytes, &launch->cpu);
}

static ferry_status run_on_gpu(const launch_command *launch, const ferry_detail_grid *grid) {
    ferry_status status = ferry_check_unfaulted(launch->base.call, launch->device);
    if (status == FERRY_OK) {
        uint64_t words[ferry_detail_max_args_words] = {0};
        write_gpu_args(words, launch, grid, ferry_detail_folded, 0);
        launch->kernel->gpu_region(
            &(ferry_detail_gpu_launch){launch->device->omp_number, blocks_of(grid),
                                       threads_of(grid), (uint32_t)launch->shared_bytes, words});
    }
    return status;
}

/* Whether the launch can have the piece's own three dimensions. A kernel that has shared memory may
 * be using OpenMP's device runtime, which knows only the first. */
static bool keeps_its_shape(const launch_command *launch, const ferry_detail_grid *grid) {
    return !launch->kernel->cooperative && launch->native->limits.static_shared_bytes == 0 &&
           grid->y.tiles <= ferry_cuda_max_blocks_yz && grid->z.tiles <= ferry_cuda_max_blocks_yz &&
           grid->z.tile <= ferry_cuda_max_threads_z;
}

/* Warps that start at ids which are multiples of their width touch whole cache lines, whatever the
 * range's offset. That may be worth one more block in a long row. */
static int32_t align_warps(uint32_t *blocks, const ferry_detail_axis *x) {
    enum { warp_width = 32, long_row = 16 };
    uint32_t lead = (uint32_t)(x->first_id % warp_width);
    bool spills = x->extent + lead > x->tiles * x->tile;
    if (x->tile % warp_width != 0 || (spills && x->tiles < long_row)) {
        return 0;
    }
    *blocks += spills;
    return (int32_t)lead;
}

static ferry_status issue_on_gpu(const launch_command *launch, const ferry_detail_grid *grid,
                                 ferry_cuda_stream *stream) {
    const ferry_native_kernel *native = launch->native;
    uint64_t parameters[ferry_max_parameter_words];
    bool folded = !keeps_its_shape(launch, grid);
    ferry_cuda_launch call =
        folded ? (ferry_cuda_launch){.blocks = {blocks_of(grid), 1, 1},
                                     .threads = {threads_of(grid), 1, 1}}
               : (ferry_cuda_launch){.blocks = {grid->x.tiles, grid->y.tiles, grid->z.tiles},
                                     .threads = {grid->x.tile, grid->y.tile, grid->z.tile}};
    call.function = native->function;
    call.shared_bytes = (uint32_t)launch->shared_bytes;
    call.parameters = parameters;
    call.parameter_bytes = native->parameter_words * sizeof *parameters;
    memset(parameters, 0, call.parameter_bytes);
    write_gpu_args(parameters + native->first_args_word, launch, grid,
                   folded ? ferry_detail_folded : align_warps(&call.blocks[0], &grid->x),
                   launch->base.stop_flag);
    return ferry_driver_status(launch->base.call, launch->device,
                               ferry_cuda_issue_launch(launch->device->cuda, stream, &call));
}

/* Without a stream, it runs each piece to its end. */
static ferry_status issue_launch(ferry_command *command, ferry_queue *queue,
                                 ferry_cuda_stream *stream) {
    (void)queue;
    const launch_command *launch = (const launch_command *)command;
    ferry_detail_grid grid = ferry_first_piece(&launch->geometry);
    ferry_status status = FERRY_OK;
    do {
        if (stream != NULL) {
            status = issue_on_gpu(launch, &grid, stream);
        } else {
            status = launch->device->kind == FERRY_DEVICE_GPU ? run_on_gpu(launch, &grid)
                                                              : run_on_cpu(launch, &grid);
        }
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
        ferry_note_pointer(accesses, ferry_pointer_in(launch->arguments, field), field.may_write);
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
                             sizeof *launch + argument_bytes(kernel));
    if (launch == NULL) {
        return FERRY_ERR_NO_MEMORY;
    }
    launch->base.issues_on = checked.on_stream ? device : NULL;
    launch->base.fallback_reason = checked.fallback_reason;
    launch->kernel = kernel;
    launch->device = device;
    launch->layout = checked.layout;
    launch->native = checked.native;
    memcpy((void *)launch->addresses, (const void *)request->addresses, sizeof launch->addresses);
    launch->geometry = geometry;
    launch->shared_bytes = kernel->cooperative ? request->range.shared_bytes : 0;
    launch->cpu =
        (ferry_cpu_options){.threads = on_gpu || checked.shape.items < request->serial_below
                                           ? 1
                                           : (size_t)omp_get_max_threads(),
                            .stack_bytes = device->stack_bytes,
                            .warp_width = device->warp_width};
    memcpy(launch->arguments, (const char *)request->args + sizeof(ferry_detail_grid),
           argument_bytes(kernel));
    if (request->accesses != NULL && request->queue->queue_order != NULL) {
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
                                          .device = queue->device,
                                          .kernel = kernel,
                                          .range = *range,
                                          .args = args,
                                          .accesses = &accesses};
    ferry_command *command = NULL;
    ferry_status status = ferry_launch_prepare(&command, &request);
    return command != NULL ? ferry_submit_with_accesses(queue, command, NULL, accesses) : status;
}
