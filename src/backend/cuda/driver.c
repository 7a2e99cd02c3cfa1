#include "backend/cuda/driver.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

struct ferry_cuda_driver ferry_cuda_driver;

static const char *trouble; /* why the driver cannot be used, or NULL */
static bool has_gpus = true;

const char *ferry_cuda_error_of(CUresult code) {
    const char *text = code == CUDA_ERROR_OUT_OF_MEMORY ? ferry_out_of_memory : NULL;
    if (code != CUDA_SUCCESS && text == NULL &&
        ferry_cuda_driver.cuGetErrorString(code, &text) != CUDA_SUCCESS) {
        text = "an unknown driver error";
    }
    return text;
}

static void bind(void *library, void *slot, const char *name, bool is_needed) {
    void *symbol = dlsym(library, name);
    memcpy(slot, (void *)&symbol, sizeof symbol);
    if (symbol == NULL && is_needed) {
        trouble = "the NVIDIA driver is too old; install one for CUDA 12 or later";
    }
}

static void load_driver(void) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        trouble =
            "libcuda.so.1 was not found; install NVIDIA's driver, or expose it to the container";
        has_gpus = access("/dev/nvidia0", F_OK) == 0;
        return;
    }
#define BIND(name) bind(library, (void *)&ferry_cuda_driver.name, FERRY_DETAIL_STRING(name), true);
#define BIND_NEWER(name) bind(library, (void *)&ferry_cuda_driver.name, #name, false);
    DRIVER_FUNCTIONS(BIND)
    NEWER_DRIVER_FUNCTIONS(BIND_NEWER)
    CUresult code =
        ferry_cuda_driver.cuInit != NULL ? ferry_cuda_driver.cuInit(0) : CUDA_ERROR_STUB_LIBRARY;
    has_gpus = code != CUDA_ERROR_STUB_LIBRARY && code != CUDA_ERROR_NO_DEVICE;
    if (trouble == NULL) {
        trouble = ferry_cuda_error_of(code);
    }
}

const char *ferry_cuda_load_driver(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_driver);
    return trouble;
}

bool ferry_cuda_has_gpus(void) {
    (void)ferry_cuda_load_driver();
    return has_gpus;
}

static void leave(const ferry_saved_context *saved) {
    if (saved->restores_mode) {
        CUstreamCaptureMode mode = (CUstreamCaptureMode)saved->mode;
        ferry_cuda_driver.cuThreadExchangeStreamCaptureMode(&mode);
    }
    if (saved->restores_context) {
        ferry_cuda_driver.cuCtxSetCurrent(saved->context);
    }
}

ferry_saved_context ferry_cuda_enter_to_issue(const ferry_device *device) {
    CUcontext previous = NULL;
    ferry_cuda_driver.cuCtxGetCurrent(&previous);
    bool switches = device == NULL || previous != context_of(device)->native;
    if (switches && device != NULL) {
        ferry_cuda_driver.cuCtxSetCurrent(context_of(device)->native);
    }
    return (ferry_saved_context){.leave = leave, .context = previous, .restores_context = switches};
}

/* In CUDA's default mode, an allocation or a wait would spoil any capture of the program's. */
ferry_saved_context ferry_cuda_enter(const ferry_device *device) {
    if (device == NULL && ferry_cuda_load_driver() != NULL) {
        return (ferry_saved_context){0};
    }
    ferry_saved_context saved = ferry_cuda_enter_to_issue(device);
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    saved.restores_mode =
        ferry_cuda_driver.cuThreadExchangeStreamCaptureMode(&mode) == CUDA_SUCCESS;
    saved.mode = (int)mode;
    return saved;
}

/* The errors after which the driver refuses all further work. */
static bool is_fault(CUresult code) {
    /* CUDA 12.6's header lacks these two, which a newer driver may return. */
    enum { contained = 226, tensor_memory_leak = 721 };
    return code == CUDA_ERROR_ECC_UNCORRECTABLE || code == CUDA_ERROR_NVLINK_UNCORRECTABLE ||
           code == CUDA_ERROR_ILLEGAL_ADDRESS || code == CUDA_ERROR_LAUNCH_TIMEOUT ||
           code == CUDA_ERROR_ASSERT ||
           (code >= CUDA_ERROR_HARDWARE_STACK_ERROR && code <= CUDA_ERROR_LAUNCH_FAILED) ||
           code == CUDA_ERROR_MPS_CLIENT_TERMINATED || code == CUDA_ERROR_EXTERNAL_DEVICE ||
           (int)code == contained || (int)code == tensor_memory_leak;
}

CUresult ferry_cuda_conclude(const ferry_device *device, const ferry_saved_context *saved,
                             CUresult code) {
    leave(saved);
    if (code != CUDA_SUCCESS && is_fault(code)) {
        context_of(device)->fault = code;
    }
    return code;
}
