#include "device/cuda.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The driver's ABI is stable, and declaring the little that is used spares users its headers. */
typedef int result;
typedef struct native_context *native_context;

enum {
    success = 0,
    out_of_memory = 2,
    not_found = 500,
    not_ready = 600,
    device_max_shared = 8,
    device_multiprocessors = 16,
    device_major = 75,
    device_minor = 76,
    device_reaches_pageable = 88,
    device_max_shared_on_request = 97,
    pointer_memory_type = 2,
    pointer_device_address = 3,
    pointer_ordinal = 9,
    function_max_threads = 0,
    function_static_shared = 1,
    function_max_dynamic_shared = 8,
    pinned_for_all_contexts = 1,
    pinned_for_kernels = 2,
    stream_non_blocking = 1,
    event_sleeps = 1,
    capture_relaxed = 2,
    memory_host = 1,
    memory_unified = 4,
    schedule_spin = 1,
    schedule_sleep = 4,
    schedule_mask = 7
};

typedef struct copy_side {
    size_t x, y;
    int memory_type;
    const void *host, *address, *array;
    size_t pitch;
} copy_side;

typedef struct copy_2d {
    copy_side src, dst;
    size_t width, height;
} copy_2d;

/* clang-format off */
#define DRIVER_FUNCTIONS(apply)                                                                    \
    apply(cuInit, unsigned)                                                                        \
    apply(cuGetErrorString, result, const char **)                                                 \
    apply(cuDeviceGet, int *, int)                                                                 \
    apply(cuDeviceGetName, char *, int, int)                                                       \
    apply(cuDeviceGetAttribute, int *, int, int)                                                   \
    apply(cuDeviceTotalMem_v2, size_t *, int)                                                      \
    apply(cuDevicePrimaryCtxRetain, native_context *, int)                                         \
    apply(cuDevicePrimaryCtxGetState, int, unsigned *, int *)                                      \
    apply(cuDevicePrimaryCtxSetFlags_v2, int, unsigned)                                            \
    apply(cuCtxGetCurrent, native_context *)                                                       \
    apply(cuCtxSetCurrent, native_context)                                                         \
    apply(cuCtxSynchronize, void)                                                                  \
    apply(cuMemGetInfo_v2, size_t *, size_t *)                                                     \
    apply(cuMemAlloc_v2, void **, size_t)                                                          \
    apply(cuMemFree_v2, void *)                                                                    \
    apply(cuMemHostAlloc, void **, size_t, unsigned)                                               \
    apply(cuMemFreeHost, void *)                                                                   \
    apply(cuMemHostRegister_v2, void *, size_t, unsigned)                                          \
    apply(cuMemHostUnregister, void *)                                                             \
    apply(cuMemsetD8Async, void *, unsigned char, size_t, ferry_cuda_stream *)                     \
    apply(cuMemcpyAsync, void *, const void *, size_t, ferry_cuda_stream *)                        \
    apply(cuMemcpy2DAsync_v2, const copy_2d *, ferry_cuda_stream *)                                \
    apply(cuPointerGetAttribute, void *, int, const void *)                                        \
    apply(cuModuleLoadData, ferry_cuda_module **, const void *)                                    \
    apply(cuModuleGetFunction, ferry_cuda_function **, ferry_cuda_module *, const char *)          \
    apply(cuModuleGetGlobal_v2, void **, size_t *, ferry_cuda_module *, const char *)              \
    apply(cuFuncGetAttribute, int *, int, ferry_cuda_function *)                                   \
    apply(cuFuncSetAttribute, ferry_cuda_function *, int, int)                                     \
    apply(cuStreamCreate, ferry_cuda_stream **, unsigned)                                          \
    apply(cuStreamDestroy_v2, ferry_cuda_stream *)                                                 \
    apply(cuStreamSynchronize, ferry_cuda_stream *)                                                \
    apply(cuStreamQuery, ferry_cuda_stream *)                                                      \
    apply(cuStreamWaitEvent, ferry_cuda_stream *, ferry_cuda_event *, unsigned)                    \
    apply(cuEventCreate, ferry_cuda_event **, unsigned)                                            \
    apply(cuEventRecord, ferry_cuda_event *, ferry_cuda_stream *)                                  \
    apply(cuEventQuery, ferry_cuda_event *)                                                        \
    apply(cuEventSynchronize, ferry_cuda_event *)                                                  \
    apply(cuEventElapsedTime, float *, ferry_cuda_event *, ferry_cuda_event *)                     \
    apply(cuEventDestroy_v2, ferry_cuda_event *)                                                   \
    apply(cuStreamBeginCapture_v2, ferry_cuda_stream *, int)                                       \
    apply(cuStreamEndCapture, ferry_cuda_stream *, void **)                                        \
    apply(cuGraphInstantiateWithFlags, ferry_cuda_graph **, void *, unsigned long long)            \
    apply(cuGraphLaunch, ferry_cuda_graph *, ferry_cuda_stream *)                                  \
    apply(cuGraphDestroy, void *)                                                                  \
    apply(cuGraphExecDestroy, ferry_cuda_graph *)                                                  \
    apply(cuLaunchKernel, ferry_cuda_function *, unsigned, unsigned, unsigned, unsigned, unsigned, \
          unsigned, unsigned, ferry_cuda_stream *, void **, void **)
/* clang-format on */

#define DECLARE(name, ...) result (*name)(__VA_ARGS__);
static struct {
    DRIVER_FUNCTIONS(DECLARE)
} driver;

static const char *trouble; /* why the driver cannot be used, or NULL */

struct ferry_cuda_context {
    native_context native;
    int device;
    bool reaches_pageable;
    _Atomic result fault;
};

static atomic_bool any_fault;
static _Thread_local size_t shortages;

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

/* A thread that had no context keeps this one, which saves time. */
void *ferry_cuda_enter(const ferry_cuda_context *context) {
    native_context previous = NULL;
    driver.cuCtxGetCurrent(&previous);
    if (previous == context->native) {
        return NULL;
    }
    driver.cuCtxSetCurrent(context->native);
    return previous;
}

void ferry_cuda_leave(void *previous) {
    if (previous != NULL) {
        driver.cuCtxSetCurrent(previous);
    }
}

/* The errors after which the driver refuses all further work. */
static bool is_fault(result code) {
    enum {
        memory_corrupt = 214,
        link_corrupt = 220,
        bad_address = 700,
        timeout = 702,
        assertion = 710,
        bad_stack = 714,
        launch_failed = 719
    };
    return code == memory_corrupt || code == link_corrupt || code == bad_address ||
           code == timeout || code == assertion || (code >= bad_stack && code <= launch_failed);
}

static result conclude(ferry_cuda_context *context, void *previous, result code) {
    ferry_cuda_leave(previous);
    if (code == out_of_memory) {
        shortages++;
    } else if (is_fault(code)) {
        context->fault = code;
        any_fault = true;
    }
    return code;
}

#define IN_CONTEXT(context, call)                                                                  \
    __extension__({                                                                                \
        void *previous = ferry_cuda_enter(context);                                                \
        conclude(context, previous, driver.call);                                                  \
    })

static const char *error_of(result code) {
    return code == success ? NULL : describe(code);
}

const char *ferry_cuda_fault(const ferry_cuda_context *context) {
    return error_of(context->fault);
}

bool ferry_cuda_any_fault(void) {
    return any_fault;
}

size_t ferry_cuda_shortages(void) {
    return shortages;
}

void ferry_cuda_wait(ferry_cuda_context *context) {
    IN_CONTEXT(context, cuCtxSynchronize());
}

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
    return error_of(describe_gpu(gpu, &device, 0));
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

void *ferry_cuda_alloc(ferry_cuda_context *context, size_t bytes, bool pinned) {
    void *pointer = NULL;
    result code =
        pinned ? IN_CONTEXT(context, cuMemHostAlloc(&pointer, bytes, pinned_for_all_contexts))
               : IN_CONTEXT(context, cuMemAlloc_v2(&pointer, bytes));
    return code == success ? pointer : NULL;
}

void ferry_cuda_free(ferry_cuda_context *context, void *pointer, bool pinned) {
    (void)(pinned ? IN_CONTEXT(context, cuMemFreeHost(pointer))
                  : IN_CONTEXT(context, cuMemFree_v2(pointer)));
}

bool ferry_cuda_is_pinned(ferry_cuda_context *context, const void *pointer) {
    unsigned type = 0;
    const void *address = NULL;
    return IN_CONTEXT(context, cuPointerGetAttribute(&type, pointer_memory_type, pointer)) ==
               success &&
           IN_CONTEXT(context, cuPointerGetAttribute((void *)&address, pointer_device_address,
                                                     pointer)) == success &&
           type == memory_host && address == pointer;
}

const char *ferry_cuda_pin(ferry_cuda_context *context, void *pointer, size_t bytes) {
    result code =
        IN_CONTEXT(context, cuMemHostRegister_v2(pointer, bytes,
                                                 pinned_for_all_contexts | pinned_for_kernels));
    if (code == success && !ferry_cuda_is_pinned(context, pointer)) {
        ferry_cuda_unpin(context, pointer);
        return "kernels would see it at another address";
    }
    return error_of(code);
}

void ferry_cuda_unpin(ferry_cuda_context *context, void *pointer) {
    IN_CONTEXT(context, cuMemHostUnregister(pointer));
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
    /* Beyond 48 KiB, shared memory must be asked for. */
    int dynamic = (int)attribute_of(context->device, device_max_shared_on_request) - shared;
    if (IN_CONTEXT(context, cuFuncSetAttribute(function, function_max_dynamic_shared, dynamic)) !=
        success) {
        return NULL;
    }
    *limits = (ferry_cuda_function_limits){(size_t)threads, (size_t)shared};
    return function;
}

bool ferry_cuda_set_variable(ferry_cuda_context *context, ferry_cuda_module *module,
                             const char *name, const void *value, size_t bytes) {
    void *address = NULL;
    size_t size = 0;
    ferry_cuda_stream *stream = NULL;
    result code = IN_CONTEXT(context, cuModuleGetGlobal_v2(&address, &size, module, name));
    if (code != success || size != bytes || ferry_cuda_stream_create(context, &stream) != NULL) {
        return code == not_found;
    }
    bool written = IN_CONTEXT(context, cuMemcpyAsync(address, value, bytes, stream)) == success &&
                   ferry_cuda_stream_wait(context, stream) == NULL;
    ferry_cuda_stream_destroy(context, stream);
    return written;
}

const char *ferry_cuda_stream_create(ferry_cuda_context *context, ferry_cuda_stream **stream) {
    return error_of(IN_CONTEXT(context, cuStreamCreate(stream, stream_non_blocking)));
}

void ferry_cuda_stream_destroy(ferry_cuda_context *context, ferry_cuda_stream *stream) {
    IN_CONTEXT(context, cuStreamDestroy_v2(stream));
}

const char *ferry_cuda_stream_wait(ferry_cuda_context *context, ferry_cuda_stream *stream) {
    return error_of(IN_CONTEXT(context, cuStreamSynchronize(stream)));
}

bool ferry_cuda_stream_is_busy(ferry_cuda_context *context, ferry_cuda_stream *stream) {
    return IN_CONTEXT(context, cuStreamQuery(stream)) == not_ready;
}

const char *ferry_cuda_issue_launch(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                    ferry_cuda_launch *launch) {
    /* One block of parameters is quicker than a pointer to each. */
    enum { block_address = 1, block_size = 2 };
    void *options[] = {(void *)block_address, launch->parameters, (void *)block_size,
                       &launch->parameter_bytes, NULL};
    return error_of(IN_CONTEXT(
        context, cuLaunchKernel(launch->function, launch->blocks[0], launch->blocks[1],
                                launch->blocks[2], launch->threads[0], launch->threads[1],
                                launch->threads[2], launch->shared_bytes, stream, NULL, options)));
}

const char *ferry_cuda_issue_copy(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                  const ferry_cuda_copy *copy) {
    if (copy->count == 1) {
        return error_of(
            IN_CONTEXT(context, cuMemcpyAsync(copy->dst, copy->src, copy->run, stream)));
    }
    const copy_2d box = {
        {.memory_type = memory_unified, .address = copy->src, .pitch = copy->src_pitch},
        {.memory_type = memory_unified, .address = copy->dst, .pitch = copy->dst_pitch},
        copy->run,
        copy->count};
    return error_of(IN_CONTEXT(context, cuMemcpy2DAsync_v2(&box, stream)));
}

const char *ferry_cuda_issue_set(ferry_cuda_context *context, ferry_cuda_stream *stream, void *dst,
                                 unsigned char value, size_t bytes) {
    return error_of(IN_CONTEXT(context, cuMemsetD8Async(dst, value, bytes, stream)));
}

const char *ferry_cuda_issue_wait(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                  ferry_cuda_event *event) {
    return error_of(IN_CONTEXT(context, cuStreamWaitEvent(stream, event, 0)));
}

const char *ferry_cuda_issue_event(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                   ferry_cuda_event **event, bool sleeps) {
    ferry_cuda_event *made = NULL;
    result code = IN_CONTEXT(context, cuEventCreate(&made, sleeps ? event_sleeps : 0));
    if (code != success) {
        return describe(code);
    }
    code = IN_CONTEXT(context, cuEventRecord(made, stream));
    if (code != success) {
        ferry_cuda_event_destroy(context, made);
        return describe(code);
    }
    *event = made;
    return NULL;
}

bool ferry_cuda_event_is_pending(ferry_cuda_context *context, ferry_cuda_event *event) {
    return IN_CONTEXT(context, cuEventQuery(event)) == not_ready;
}

const char *ferry_cuda_event_wait(ferry_cuda_context *context, ferry_cuda_event *event) {
    return error_of(IN_CONTEXT(context, cuEventSynchronize(event)));
}

const char *ferry_cuda_event_elapsed(ferry_cuda_context *context, double *seconds,
                                     ferry_cuda_event *start, ferry_cuda_event *end) {
    float milliseconds = 0;
    result code = IN_CONTEXT(context, cuEventElapsedTime(&milliseconds, start, end));
    *seconds = (double)milliseconds / 1e3;
    return error_of(code);
}

void ferry_cuda_event_destroy(ferry_cuda_context *context, ferry_cuda_event *event) {
    IN_CONTEXT(context, cuEventDestroy_v2(event));
}

const char *ferry_cuda_capture_begin(ferry_cuda_context *context, ferry_cuda_stream *stream) {
    return error_of(IN_CONTEXT(context, cuStreamBeginCapture_v2(stream, capture_relaxed)));
}

ferry_cuda_graph *ferry_cuda_capture_end(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                         bool wanted) {
    void *description = NULL;
    if (IN_CONTEXT(context, cuStreamEndCapture(stream, &description)) != success) {
        return NULL;
    }
    ferry_cuda_graph *graph = NULL;
    bool made = wanted &&
                IN_CONTEXT(context, cuGraphInstantiateWithFlags(&graph, description, 0)) == success;
    IN_CONTEXT(context, cuGraphDestroy(description));
    return made ? graph : NULL;
}

const char *ferry_cuda_graph_launch(ferry_cuda_context *context, ferry_cuda_stream *stream,
                                    ferry_cuda_graph *graph) {
    return error_of(IN_CONTEXT(context, cuGraphLaunch(graph, stream)));
}

void ferry_cuda_graph_destroy(ferry_cuda_context *context, ferry_cuda_graph *graph) {
    IN_CONTEXT(context, cuGraphExecDestroy(graph));
}
