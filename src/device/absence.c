/* Says why a device is missing. */
#include "base/settings.h"
#include "device/device.h"

#include <stdio.h>

static void explain_missing_gpu(char *text, size_t capacity) {
    const char *built_for = FERRY_DETAIL_GPU_ARCH;
    if (ferry_vendor_backends[0] != NULL) {
        ferry_vendor_backends[0]->explain_absence(text, capacity);
    } else if (built_for[0] != '\0') {
        (void)snprintf(text, capacity,
                       "OpenMP offers none; check that the driver works, that no variable such as "
                       "CUDA_VISIBLE_DEVICES hides the GPU, and that it runs code for %s",
                       built_for);
    } else {
        (void)snprintf(text, capacity, "this build has no GPU code; build the gpu preset");
    }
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
