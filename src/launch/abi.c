#include "launch/abi.h"

#include "base/wrap.h"
#include "constructs/command.h"
#include "constructs/device_work.h"
#include "device/device.h"
#include "launch/binaries.h"
#include "launch/twins.h"
#include "queue/queue.h"

#include <ferry/detail/kernel/gpu_args.h>
#include <string.h>

enum { known_arguments_version = 3 };

typedef struct kernel_arguments {
    uint32_t version, count;
    void **bases, **values;
    const int64_t *sizes, *types;
    void **names, **mappers;
    uint64_t iterations, flags;
} kernel_arguments;

enum { is_nowait = 0x1 };

/* What a region would have launched. */
typedef struct captured_launch {
    const void *region;
    size_t args_words;
    bool understood;
    size_t parameter_words, first_args_word;
} captured_launch;

static _Thread_local captured_launch *capturing;

int ferry_on_kernel(const omp_location *location, int64_t device, int32_t teams, int32_t threads,
                    void *region, kernel_arguments *arguments) FERRY_WRAPPER(__tgt_target_kernel);
int ferry_real_kernel(const omp_location *location, int64_t device, int32_t teams, int32_t threads,
                      void *region, kernel_arguments *arguments) FERRY_REAL(__tgt_target_kernel);

static uint64_t tag_of(size_t word) {
    return UINT64_C(0xFE44000000000000) + word;
}

/* A kernel's parameters are a pointer that only reductions use, then the region's arguments. These
 * must all be plain values, with the argument block's words in order among them. */
static bool read_parameters(captured_launch *seen, const kernel_arguments *arguments) {
    enum { plain_parameter = 0x120 };
    if (arguments->version != known_arguments_version ||
        arguments->count >= ferry_max_parameter_words) {
        return false;
    }
    size_t matched = 0;
    for (size_t i = 0; i < arguments->count; i++) {
        if ((arguments->types[i] & plain_parameter) != plain_parameter) {
            return false;
        }
        if (matched == 0) {
            seen->first_args_word = 1 + i;
        }
        if (seen->first_args_word + matched == 1 + i &&
            (uintptr_t)arguments->values[i] == tag_of(matched)) {
            matched++;
        }
    }
    seen->parameter_words = 1 + arguments->count;
    return matched >= seen->args_words;
}

/* Ferry's own regions are on their queues' timelines, if anywhere. */
static void begin_work(ferry_device_work *work, const omp_location *location, const void *region) {
    work->is_timed = false;
    if (ferry_times_device_work()) {
        *work = (ferry_device_work){
            .kind = "target", .location = location, .region = ferry_region_name(region)};
        if (work->region == NULL || (strstr(work->region, "ferry_detail_") == NULL &&
                                     strstr(work->region, "_ferry_probe") == NULL)) {
            ferry_device_work_begin(work);
        }
    }
}

static bool has_private_copy(const kernel_arguments *arguments) {
    bool found = false;
    for (size_t i = 0; i < arguments->count; i++) {
        found |= (arguments->types[i] & (is_private | is_literal)) == is_private;
    }
    return found;
}

static int run_region(const omp_location *location, int64_t device, int32_t teams, int32_t threads,
                      void *region, kernel_arguments *arguments) {
    /* A construct that is a command has a worker to itself, and must have ended when it returns. */
    const ferry_command *command = ferry_running_target_construct();
    if (command != NULL && command->type->recordable && has_private_copy(arguments)) {
        ferry_refuse_construct(
            ferry_queue_of_host_function(),
            "a graph cannot replay a firstprivate array, struct or complex number, "
            "which LLVM reads only now; map it, or pass its parts as scalars");
        return 0;
    }
    if (command != NULL) {
        arguments->flags &= ~(uint64_t)is_nowait;
    } else if ((arguments->flags & is_nowait) == 0) {
        ferry_follow_default_queue(device);
    }
    ferry_device_work work;
    begin_work(&work, location, region);
    ferry_map_list list = {arguments->count, arguments->values, arguments->sizes, arguments->types,
                           arguments->mappers};
    const ferry_twin_list twins = ferry_enter_twins(device, arguments->bases, list);
    arguments->types = list.types = twins.types != NULL ? twins.types : list.types;
    ferry_before_mapping(device, list);
    int failed = ferry_real_kernel(location, device, teams, threads, region, arguments);
    ferry_leave_twins(twins, failed == 0);
    ferry_device_work_end(&work, failed == 0);
    return failed;
}

int ferry_on_kernel(const omp_location *location, int64_t device, int32_t teams, int32_t threads,
                    void *region, kernel_arguments *arguments) {
    region = ferry_region_for(region, __builtin_return_address(0));
    if (capturing == NULL) {
        return run_region(location, device, teams, threads, region, arguments);
    }
    capturing->region = region;
    capturing->understood = read_parameters(capturing, arguments);
    return 0;
}

/* Runs the region on the host, where it is empty, in case no wrapper is there to stop it. */
static captured_launch capture_launch(const ferry_detail_kernel *kernel) {
    uint64_t words[ferry_detail_max_args_words];
    for (size_t word = 0; word < ferry_detail_max_args_words; word++) {
        words[word] = tag_of(word);
    }
    ferry_detail_gpu_launch launch = {ferry_host_device()->omp_number, 1, 1, 0, words};
    captured_launch seen = {.args_words = FERRY_DETAIL_GPU_ARGS_WORDS(kernel->args_bytes)};
    capturing = &seen;
    kernel->gpu_region(&launch);
    capturing = NULL;
    return seen;
}

ferry_entry_point ferry_find_entry_point(const ferry_detail_kernel *kernel) {
    captured_launch seen = capture_launch(kernel);
    ferry_entry_point entry = {.parameter_words = seen.parameter_words,
                               .first_args_word = seen.first_args_word};
    if (seen.region == NULL) {
        entry.unknown_because = ferry_not_wrapped;
    } else if (!seen.understood) {
        entry.unknown_because =
            "it was compiled for an OpenMP runtime interface that Ferry does not know";
    } else {
        entry.unknown_because = ferry_find_image(&entry, seen.region);
    }
    return entry;
}
