/* Loads the driver, and makes calls in a context without changing the caller's. */
#include "backend/cuda/driver.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

struct ferry_cuda_driver ferry_cuda_driver;

static const char *trouble; /* why the driver cannot be used, or NULL */
static bool has_gpus = true;
static _Thread_local size_t shortages;
static _Thread_local result last_result;

const char *ferry_cuda_error_of(result code) {
    const char *text = NULL;
    if (code != success && ferry_cuda_driver.cuGetErrorString(code, &text) != success) {
        text = "an unknown driver error";
    }
    return text;
}

static void bind(void *library, void *slot, const char *name) {
    void *symbol = dlsym(library, name);
    memcpy(slot, (void *)&symbol, sizeof symbol);
    if (symbol == NULL) {
        trouble = "the NVIDIA driver is too old; install one for CUDA 12 or later";
    }
}

static void load_driver(void) {
    enum { only_a_stub = 34, no_device = 100 };
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        trouble =
            "libcuda.so.1 was not found; install NVIDIA's driver, or expose it to the container";
        has_gpus = access("/dev/nvidia0", F_OK) == 0;
        return;
    }
#define BIND(name, ...) bind(library, (void *)&ferry_cuda_driver.name, #name);
    DRIVER_FUNCTIONS(BIND)
    result code = ferry_cuda_driver.cuInit != NULL ? ferry_cuda_driver.cuInit(0) : only_a_stub;
    has_gpus = code != only_a_stub && code != no_device;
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

ferry_cuda_caller ferry_cuda_enter_to_issue(const ferry_cuda_context *context) {
    native_context previous = NULL;
    ferry_cuda_driver.cuCtxGetCurrent(&previous);
    bool switches = context == NULL || previous != context->native;
    if (switches && context != NULL) {
        ferry_cuda_driver.cuCtxSetCurrent(context->native);
    }
    return (ferry_cuda_caller){.context = previous, .restores_context = switches};
}

/* In CUDA's default mode, an allocation or a wait would spoil any capture of the program's. */
ferry_cuda_caller ferry_cuda_enter(const ferry_cuda_context *context) {
    enum { capture_relaxed = 2 };
    if (context == NULL && ferry_cuda_load_driver() != NULL) {
        return (ferry_cuda_caller){0};
    }
    ferry_cuda_caller caller = ferry_cuda_enter_to_issue(context);
    caller.capture_mode = capture_relaxed;
    caller.restores_mode =
        ferry_cuda_driver.cuThreadExchangeStreamCaptureMode(&caller.capture_mode) == success;
    return caller;
}

void ferry_cuda_leave(ferry_cuda_caller caller) {
    if (caller.restores_mode) {
        ferry_cuda_driver.cuThreadExchangeStreamCaptureMode(&caller.capture_mode);
    }
    if (caller.restores_context) {
        ferry_cuda_driver.cuCtxSetCurrent(caller.context);
    }
}

/* The errors after which the driver refuses all further work. */
static bool is_fault(result code) {
    enum {
        memory_corrupt = 214,
        link_corrupt = 220,
        contained = 226,
        bad_address = 700,
        timeout = 702,
        assertion = 710,
        bad_stack = 714,
        launch_failed = 719,
        tensor_memory_leak = 721,
        client_terminated = 810,
        external_device = 911
    };
    return code == memory_corrupt || code == link_corrupt || code == contained ||
           code == bad_address || code == timeout || code == assertion ||
           (code >= bad_stack && code <= launch_failed) || code == tensor_memory_leak ||
           code == client_terminated || code == external_device;
}

result ferry_cuda_conclude(ferry_cuda_context *context, ferry_cuda_caller caller, result code) {
    ferry_cuda_leave(caller);
    if (code != success) {
        last_result = code;
        shortages += code == out_of_memory;
        if (is_fault(code)) {
            context->fault = code;
        }
    }
    return code;
}

const char *ferry_cuda_fault(const ferry_cuda_context *context) {
    return ferry_cuda_error_of(context->fault);
}

size_t ferry_cuda_shortages(void) {
    return shortages;
}

const char *ferry_cuda_take_refusal(void) {
    result code = last_result;
    last_result = success;
    return code != out_of_memory ? ferry_cuda_error_of(code) : NULL;
}
