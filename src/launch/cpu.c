#include "launch/cpu.h"

#include "base/float_mode.h"
#include "base/teams.h"
#include "base/workers.h"
#include "device/device.h"
#include "launch/fiber.h"
#include "launch/group.h"

#include <ferry/detail/item.h>
#include <omp.h>

typedef struct cpu_launch {
    ferry_detail_cpu_launch base;
    const ferry_cpu_options *options;
    ferry_group_job job;
    bool cooperative;
    size_t slots; /* the shares that the work is cut into, one for each thread */
} cpu_launch;

static size_t items_in(const ferry_detail_grid *grid) {
    return (size_t)grid->x.extent * grid->y.extent * grid->z.extent;
}

static void run_items(cpu_launch *launch, size_t slot) {
    ferry_group_job *job = &launch->job;
    if (launch->cooperative) {
        ferry_run_groups(job, slot);
        return;
    }
    size_t each = items_in(job->args) / launch->slots;
    size_t extra = items_in(job->args) % launch->slots;
    ferry_detail_cpu_work work = {
        .sync_point = ferry_refuse_sync, .warp_width = job->warp_width, .job = job};
    work.begin = (slot * each) + ferry_detail_min_size(slot, extra);
    work.end = work.begin + each + (slot < extra);
    job->body(job->args, &work);
}

static void run_slot(cpu_launch *launch, size_t slot) {
    femode_t mode = ferry_use_default_float_mode();
    run_items(launch, slot);
    ferry_restore_float_mode(mode);
}

/* The body is the host's or the device image's own. Slots are shared out by the loop, since a
 * program's omp_get_thread_num() may be another OpenMP runtime's. */
static void run_body(ferry_detail_cpu_launch *base, ferry_detail_cpu_body body) {
    cpu_launch *launch = (cpu_launch *)base;
    launch->job.body = body;
    if (launch->slots == 1) {
        run_slot(launch, 0);
        return;
    }
    /* Changing the size of a team is slow, so spare threads come along. */
#pragma omp parallel for schedule(static, 1) num_threads((int)launch->options->threads)
    for (size_t slot = 0; slot < launch->slots; slot++) {
        ferry_workers_join_team();
        /* Directives in a kernel bind to this team of one, and not to the threads that share the
         * items. */
#pragma omp parallel if (0)
        run_slot(launch, slot);
    }
}

ferry_status ferry_run_on_cpu(const char *call, const ferry_device *device,
                              const ferry_detail_kernel *kernel, const void *args,
                              size_t shared_bytes, const ferry_cpu_options *options) {
    const ferry_detail_grid *grid = args;
    cpu_launch launch = {.base = {run_body},
                         .options = options,
                         .job = {.call = call,
                                 .args = args,
                                 .shared_bytes = shared_bytes,
                                 .warp_width = options->warp_width},
                         .cooperative = kernel->cooperative,
                         .slots = ferry_detail_min_size(options->threads, items_in(grid))};
    if (kernel->cooperative) {
        size_t groups = (size_t)grid->x.tiles * grid->y.tiles * grid->z.tiles;
        size_t group_size = (size_t)grid->x.local * grid->y.local * grid->z.local;
        launch.slots = ferry_detail_min_size(ferry_detail_min_size(options->threads, groups),
                                             ferry_max_stacks / group_size);
        if (!ferry_reserve_stacks(launch.slots * group_size, options->stack_bytes)) {
            return ferry_fail(FERRY_ERR_NO_MEMORY, call,
                              "%zu stacks of %zu bytes do not fit; use "
                              "ferry_device_set_stack_bytes() or fewer threads",
                              launch.slots * group_size, options->stack_bytes);
        }
    }
    ferry_start_team(options->threads);
    if (device->kind == FERRY_DEVICE_HOST) {
        run_body(&launch.base, kernel->host_body);
    } else {
        kernel->cpu_region(device->omp_number, &launch.base);
    }
    if (!launch.job.failed) {
        return FERRY_OK;
    }
    *ferry_thread_failure() = launch.job.failure;
    return launch.job.failure.status;
}
