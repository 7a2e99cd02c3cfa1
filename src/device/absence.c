/* Says why a device is missing. */
#include "base/settings.h"
#include "device/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void explain_missing_gpu(char *text, size_t capacity) {
    const char *built_for = FERRY_DETAIL_GPU_ARCH;
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    ferry_cuda_gpu gpu;
    const char *trouble = ferry_cuda_describe(&gpu, 0);
    char present[16];
    if (trouble != NULL) {
        (void)snprintf(text, capacity, "%s%s", trouble,
                       visible != NULL ? "; check CUDA_VISIBLE_DEVICES, which is set" : "");
        return;
    }
    (void)snprintf(present, sizeof present, "sm_%d", gpu.architecture);
    if (strcmp(present, built_for) != 0) {
        (void)snprintf(text, capacity,
                       "%s is present, but this build has %s%s; build the gpu preset with "
                       "-DFERRY_GPU_ARCH=%s",
                       gpu.model, built_for[0] == '\0' ? "no GPU code" : "code only for ",
                       built_for, present);
        return;
    }
    ferry_cuda_context *context = NULL;
    trouble = ferry_cuda_open(&context, 0);
    if (trouble != NULL) {
        (void)snprintf(text, capacity,
                       "%s is present, but its driver gives no context (%s); see whether another "
                       "process has it",
                       gpu.model, trouble);
        return;
    }
    ferry_cuda_close(context);
    (void)snprintf(text, capacity,
                   "%s is present, but OpenMP did not load its code; build with a CUDA 12 root",
                   gpu.model);
}

void ferry_explain_absence(char *text, size_t capacity, ferry_device_kind kind) {
    if (ferry_variable_is("OMP_TARGET_OFFLOAD", "disabled")) {
        (void)snprintf(text, capacity, "OMP_TARGET_OFFLOAD is DISABLED; unset it, or use \"host\"");
    } else if (kind == FERRY_DEVICE_GPU && ferry_full_device() >= 0) {
        (void)snprintf(text, capacity,
                       "the memory of OpenMP's device %d was full when Ferry started; end the "
                       "process that fills it",
                       ferry_full_device());
    } else if (kind == FERRY_DEVICE_GPU) {
        explain_missing_gpu(text, capacity);
    } else if (FERRY_DETAIL_HAVE_OFFLOAD && !FERRY_DETAIL_HAVE_CPU_DEVICES) {
        (void)snprintf(text, capacity,
                       "a GPU build has none unless it is configured with -DFERRY_CPU_DEVICES=ON; "
                       "use \"host\"");
    } else if (FERRY_DETAIL_HAVE_OFFLOAD) {
        (void)snprintf(text, capacity,
                       "OpenMP offers none; link LLVM's OpenMP runtime ahead of any other");
    } else {
        (void)snprintf(text, capacity, "this build has no offload targets; use \"host\"");
    }
}
