#include "launch/abi.h"

#include "device/device.h"
#include "launch/binaries.h"

#include <ferry/detail/kernel/gpu_args.h>

typedef struct interception {
    ferry_launch_taker *take;
    void *context;
} interception;

static _Thread_local interception intercepting;

void ferry_intercept_launch(void (*function)(void *context), ferry_launch_taker *take,
                            void *context) {
    intercepting = (interception){take, context};
    function(context);
    intercepting.take = NULL;
}

bool ferry_is_intercepted(int64_t device, const void *region,
                          const ferry_kernel_arguments *arguments) {
    const interception own = intercepting;
    if (own.take != NULL) {
        own.take(own.context, device, region, arguments);
    }
    return own.take != NULL;
}

/* What one of Ferry's kernels would have launched. */
typedef struct captured_launch {
    const ferry_detail_kernel *kernel;
    const void *region;
    size_t args_words;
    bool understood;
    size_t parameter_words, first_args_word;
} captured_launch;

static uint64_t tag_of(size_t word) {
    return UINT64_C(0xFE44000000000000) + word;
}

/* A kernel's parameters are the region's arguments, and a pointer that only reductions use. They
 * must all be plain values, with the argument block's words in order among them. */
static bool read_parameters(captured_launch *seen, const ferry_kernel_arguments *arguments) {
    enum { plain_parameter = 0x120 };
    if (arguments->version != ferry_known_arguments_version ||
        arguments->count >= ferry_max_parameter_words) {
        return false;
    }
    size_t matched = 0;
    for (size_t i = 0; i < arguments->count; i++) {
        if ((arguments->types[i] & plain_parameter) != plain_parameter) {
            return false;
        }
        if (matched == 0) {
            seen->first_args_word = ferry_first_argument_word + i;
        }
        if (seen->first_args_word + matched == ferry_first_argument_word + i &&
            (uintptr_t)arguments->values[i] == tag_of(matched)) {
            matched++;
        }
    }
    seen->parameter_words = ferry_first_argument_word + arguments->count;
    return matched >= seen->args_words;
}

static void capture(void *context, int64_t device, const void *region,
                    const ferry_kernel_arguments *arguments) {
    (void)device;
    captured_launch *seen = context;
    seen->region = region;
    seen->understood = read_parameters(seen, arguments);
}

/* Runs the region on the host, where it is empty, in case no wrapper is there to stop it. */
static void launch_with_tags(void *context) {
    uint64_t words[ferry_detail_max_args_words];
    for (size_t word = 0; word < ferry_detail_max_args_words; word++) {
        words[word] = tag_of(word);
    }
    ferry_detail_gpu_launch launch = {ferry_host_device()->omp_number, 1, 1, 0, words};
    ((const captured_launch *)context)->kernel->gpu_region(&launch);
}

ferry_entry_point ferry_find_entry_point(const ferry_detail_kernel *kernel,
                                         const ferry_device *gpu) {
    captured_launch seen = {.kernel = kernel,
                            .args_words = FERRY_DETAIL_GPU_ARGS_WORDS(kernel->args_bytes)};
    ferry_intercept_launch(launch_with_tags, capture, &seen);
    ferry_entry_point entry = {.parameter_words = seen.parameter_words,
                               .first_args_word = seen.first_args_word};
    if (seen.region == NULL) {
        entry.unknown_because = ferry_not_wrapped;
    } else if (!seen.understood) {
        entry.unknown_because =
            "it was compiled for an OpenMP runtime interface that Ferry does not know";
    } else {
        entry.unknown_because = ferry_find_image(&entry, seen.region, gpu);
    }
    return entry;
}
