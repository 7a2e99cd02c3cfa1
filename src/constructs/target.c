/* The wrapper of launches. It sees Ferry's kernels too, when libomptarget runs them. */
#include "constructs/command.h"
#include "constructs/device_work.h"
#include "constructs/twins.h"
#include "launch/binaries.h"
#include "queue/queue.h"
#include "regions/attachments.h"
#include "regions/blocking.h"
#include "regions/claims.h"
#include "regions/grid.h"
#include "regions/mappings.h"
#include "regions/room.h"

#define LAUNCH_PARAMETERS                                                                          \
    const omp_location *location, int64_t device, int32_t teams, int32_t threads, void *region,    \
        ferry_kernel_arguments *arguments
#define LAUNCH_ARGUMENTS location, device, teams, threads, region, arguments

int ferry_on_kernel(LAUNCH_PARAMETERS) FERRY_WRAPPER(__tgt_target_kernel);
int ferry_real_kernel(LAUNCH_PARAMETERS) FERRY_REAL(__tgt_target_kernel);

enum { is_nowait = 0x1 };

/* Ferry's own regions are on their queues' timelines, if anywhere. */
static void begin_work(ferry_device_work *work, const omp_location *location, const void *region) {
    work->is_timed = false;
    if (ferry_times_device_work()) {
        *work = (ferry_device_work){
            .kind = "target", .location = location, .region = ferry_region_name(region)};
        if (!ferry_is_own_region(work->region)) {
            ferry_device_work_begin(work);
        }
    }
}

static bool has_private_copy(const ferry_kernel_arguments *arguments) {
    bool found = false;
    for (size_t i = 0; i < arguments->count; i++) {
        found |= ferry_is_private_copy(arguments->types[i]);
    }
    return found;
}

static int leave_to_libomptarget(int number, LAUNCH_PARAMETERS) {
    const ferry_map_list list = ferry_maps_of(arguments);
    ferry_reveal_twins(number, &list, 0);
    ferry_before_mapping(number, list);
    return ferry_real_kernel(LAUNCH_ARGUMENTS);
}

static int launch(const ferry_device_work *work, int number, LAUNCH_PARAMETERS) {
    const ferry_program_region *known =
        ferry_takes_regions() && !ferry_is_forked() ? ferry_load_region(region, number) : NULL;
    if (known == NULL || known->device == NULL) {
        ferry_print_bad_setting(region);
        return leave_to_libomptarget(number, LAUNCH_ARGUMENTS);
    }
    ferry_note_running_region(known, location);
    ferry_claim claim = {.number = known->number, .list = ferry_maps_of(arguments)};
    const char *obstacle = "it has nowait, and no token";
    if ((arguments->flags & is_nowait) != 0) {
        ferry_claim_for_good(&claim.list);
    } else {
        obstacle = ferry_run_region(known, location, arguments,
                                    work->is_timed || ferry_running_target_construct() != NULL);
    }
    if (work->is_timed && obstacle != NULL) {
        ferry_trace_note_fallback(work->span.name, "LLVM launched it", obstacle);
    } else if (work->is_timed && ferry_runs_original(known)) {
        ferry_trace_note_fallback(work->span.name, "it has LLVM's device runtime",
                                  known->facts.obstacle);
    }
    if (obstacle == NULL) {
        return 0;
    }
    ferry_begin_claim(&claim);
    int failed = leave_to_libomptarget(number, LAUNCH_ARGUMENTS);
    ferry_end_claim(&claim);
    return failed;
}

int ferry_on_kernel(LAUNCH_PARAMETERS) {
    region = ferry_region_for(region, __builtin_return_address(0));
    if (ferry_is_intercepted(device, region, arguments)) {
        return 0;
    }
    /* A construct that is a command has a worker to itself, and must have ended when it returns. */
    const ferry_command *command = ferry_running_target_construct();
    if (command != NULL && command->type->recordable && has_private_copy(arguments)) {
        ferry_refuse_construct(
            ferry_queue_of_host_function(),
            "a graph cannot replay a firstprivate array, struct or complex number, "
            "which LLVM reads only now; map it, or pass its parts as scalars");
        return 0;
    }
    const int number = ferry_construct_device(device);
    if (command != NULL) {
        arguments->flags &= ~(uint64_t)is_nowait;
    } else if ((arguments->flags & is_nowait) == 0) {
        ferry_follow_default_queue(number);
    }
    ferry_device_work work;
    begin_work(&work, location, region);
    int64_t types[ferry_most_entries];
    arguments->types =
        ferry_without_idle_attachments(types, number, arguments->bases, ferry_maps_of(arguments));
    const ferry_twin_list twins =
        ferry_enter_twins(number, arguments->bases, ferry_maps_of(arguments));
    arguments->types = twins.types != NULL ? twins.types : arguments->types;
    int failed = launch(&work, number, LAUNCH_ARGUMENTS);
    ferry_leave_twins(twins, failed == 0);
    ferry_device_work_end(&work, failed == 0);
    return failed;
}
