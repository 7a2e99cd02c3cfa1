#include "device/cuda.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* The driver's ABI is stable, and declaring the little that is used spares users its headers. */
typedef int result;
typedef struct native_context *native_context;

enum {
    success = 0,
    device_max_shared = 8,
    device_multiprocessors = 16,
    device_major = 75,
    device_minor = 76,
    device_reaches_pageable = 88,
    device_max_shared_on_request = 97,
    pointer_device_address = 3,
    pointer_ordinal = 9,
    function_max_threads = 0,
    function_static_shared = 1,
    schedule_spin = 1,
    schedule_sleep = 4,
    schedule_mask = 7
};

#define DRIVER_FUNCTIONS(apply)                                                                    \
    apply(cuInit, unsigned) apply(cuGetErrorString, result, const char **)                         \
        apply(cuDeviceGet, int *, int) apply(cuDeviceGetName, char *, int, int) apply(             \
            cuDeviceGetAttribute, int *, int, int) apply(cuDeviceTotalMem_v2, size_t *, int)       \
            apply(cuDevicePrimaryCtxRetain, native_context *,                                      \
                  int) apply(cuDevicePrimaryCtxGetState, int, unsigned *,                          \
                             int *) apply(cuDevicePrimaryCtxSetFlags_v2, int, unsigned)            \
                apply(cuCtxGetCurrent, native_context *) apply(cuCtxSetCurrent, native_context)    \
                    apply(cuMemGetInfo_v2, size_t *, size_t *)                                     \
                        apply(cuPointerGetAttribute, void *, int, const void *)                    \
                            apply(cuModuleLoadData, ferry_cuda_module **, const void *)            \
                                apply(cuModuleGetFunction, ferry_cuda_function **,                 \
                                      ferry_cuda_module *, const char *)                           \
                                    apply(cuFuncGetAttribute, int *, int, ferry_cuda_function *)

#define DECLARE(name, ...) result (*name)(__VA_ARGS__);
static struct {
    DRIVER_FUNCTIONS(DECLARE)
} driver;

static const char *trouble; /* why the driver cannot be used, or NULL */

struct ferry_cuda_context {
    native_context native;
    int device;
    bool reaches_pageable;
};

static const char *describe(result code) {
    const char *text = NULL;
    return driver.cuGetErrorString(code, &text) == success ? text : "an unknown driver error";
}

static void bind(void *library, void *slot, const char *name) {
    void *symbol = dlsym(library, name);
    memcpy(slot, (void *)&symbol, sizeof symbol);
    if (symbol == NULL) {
        trouble = "the NVIDIA driver is too old; install one for CUDA 12 or later";
    }
}

static void load_driver(void) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        trouble =
            "libcuda.so.1 was not found; install NVIDIA's driver, or expose it to the container";
        return;
    }
#define BIND(name, ...) bind(library, (void *)&driver.name, #name);
    DRIVER_FUNCTIONS(BIND)
    result code = trouble == NULL ? driver.cuInit(0) : success;
    if (code != success) {
        trouble = describe(code);
    }
}

static bool driver_works(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_driver);
    return trouble == NULL;
}

/* Returns what leave() takes. A thread that had no context keeps this one, which saves time. */
static native_context enter(const ferry_cuda_context *context) {
    native_context previous = NULL;
    driver.cuCtxGetCurrent(&previous);
    if (previous == context->native) {
        return NULL;
    }
    driver.cuCtxSetCurrent(context->native);
    return previous;
}

static result leave(native_context previous, result code) {
    if (previous != NULL) {
        driver.cuCtxSetCurrent(previous);
    }
    return code;
}

#define IN_CONTEXT(context, call)                                                                  \
    __extension__({                                                                                \
        native_context previous = enter(context);                                                  \
        leave(previous, driver.call);                                                              \
    })

static size_t attribute_of(int device, int attribute) {
    int value = 0;
    driver.cuDeviceGetAttribute(&value, attribute, device);
    return (size_t)value;
}

static result describe_gpu(ferry_cuda_gpu *gpu, int *device, int ordinal) {
    result code = driver.cuDeviceGet(device, ordinal);
    if (code != success) {
        return code;
    }
    *gpu = (ferry_cuda_gpu){
        .architecture =
            (int)((10 * attribute_of(*device, device_major)) + attribute_of(*device, device_minor)),
        .compute_units = attribute_of(*device, device_multiprocessors),
        .max_shared_bytes = attribute_of(*device, device_max_shared),
        .max_shared_bytes_on_request = attribute_of(*device, device_max_shared_on_request)};
    driver.cuDeviceGetName(gpu->model, sizeof gpu->model, *device);
    return driver.cuDeviceTotalMem_v2(&gpu->memory_total, *device);
}

const char *ferry_cuda_first_gpu(ferry_cuda_gpu *gpu) {
    if (!driver_works()) {
        return trouble;
    }
    int device = 0;
    result code = describe_gpu(gpu, &device, 0);
    return code == success ? NULL : describe(code);
}

ferry_cuda_context *ferry_cuda_open(ferry_cuda_gpu *gpu, const void *memory) {
    int ordinal = 0;
    ferry_cuda_context *context = calloc(1, sizeof *context);
    if (context == NULL || !driver_works() ||
        driver.cuPointerGetAttribute(&ordinal, pointer_ordinal, memory) != success ||
        describe_gpu(gpu, &context->device, ordinal) != success ||
        driver.cuDevicePrimaryCtxRetain(&context->native, context->device) != success) {
        free(context);
        return NULL;
    }
    context->reaches_pageable = attribute_of(context->device, device_reaches_pageable) != 0;
    return context;
}

size_t ferry_cuda_free_memory(ferry_cuda_context *context) {
    size_t available = 0;
    size_t total = 0;
    return IN_CONTEXT(context, cuMemGetInfo_v2(&available, &total)) == success ? available : 0;
}

void ferry_cuda_set_spinning(ferry_cuda_context *context, bool spinning) {
    unsigned flags = 0;
    int active = 0;
    driver.cuDevicePrimaryCtxGetState(context->device, &flags, &active);
    flags = (flags & ~(unsigned)schedule_mask) | (spinning ? schedule_spin : schedule_sleep);
    driver.cuDevicePrimaryCtxSetFlags_v2(context->device, flags);
}

bool ferry_cuda_reaches(ferry_cuda_context *context, const void *pointer) {
    uint64_t address = 0;
    return context->reaches_pageable ||
           IN_CONTEXT(context, cuPointerGetAttribute(&address, pointer_device_address, pointer)) ==
               success;
}

ferry_cuda_module *ferry_cuda_load(ferry_cuda_context *context, const void *image) {
    ferry_cuda_module *module = NULL;
    return IN_CONTEXT(context, cuModuleLoadData(&module, image)) == success ? module : NULL;
}

ferry_cuda_function *ferry_cuda_find(ferry_cuda_context *context, ferry_cuda_module *module,
                                     const char *name, ferry_cuda_function_limits *limits) {
    ferry_cuda_function *function = NULL;
    int threads = 0;
    int shared = 0;
    if (IN_CONTEXT(context, cuModuleGetFunction(&function, module, name)) != success ||
        IN_CONTEXT(context, cuFuncGetAttribute(&threads, function_max_threads, function)) !=
            success ||
        IN_CONTEXT(context, cuFuncGetAttribute(&shared, function_static_shared, function)) !=
            success) {
        return NULL;
    }
    *limits = (ferry_cuda_function_limits){(size_t)threads, (size_t)shared};
    return function;
}
