/* GPUs, their contexts and their modules. */
#include "backend/cuda/driver.h"

#include <stdlib.h>

enum {
    not_found = 500,
    device_max_shared = 8,
    device_multiprocessors = 16,
    device_major = 75,
    device_minor = 76,
    device_reaches_pageable = 88,
    device_max_shared_on_request = 97,
    function_max_threads = 0,
    function_static_shared = 1,
    function_max_dynamic_shared = 8,
    schedule_spin = 1,
    schedule_sleep = 4,
    schedule_mask = 7
};

static size_t attribute_of(int device, int attribute) {
    int value = 0;
    ferry_cuda_driver.cuDeviceGetAttribute(&value, attribute, device);
    return (size_t)value;
}

static result describe_gpu(ferry_cuda_gpu *gpu, int *device, int ordinal) {
    result code = ferry_cuda_driver.cuDeviceGet(device, ordinal);
    if (code != success) {
        return code;
    }
    *gpu = (ferry_cuda_gpu){
        .architecture =
            (int)((10 * attribute_of(*device, device_major)) + attribute_of(*device, device_minor)),
        .compute_units = attribute_of(*device, device_multiprocessors),
        .max_shared_bytes = attribute_of(*device, device_max_shared),
        .max_shared_bytes_on_request = attribute_of(*device, device_max_shared_on_request)};
    ferry_cuda_driver.cuDeviceGetName(gpu->model, sizeof gpu->model, *device);
    return ferry_cuda_driver.cuDeviceTotalMem_v2(&gpu->memory_total, *device);
}

const char *ferry_cuda_describe(ferry_cuda_gpu *gpu, int ordinal) {
    int device = 0;
    const char *trouble = ferry_cuda_load_driver();
    return trouble != NULL ? trouble : ferry_cuda_error_of(describe_gpu(gpu, &device, ordinal));
}

const char *ferry_cuda_open(ferry_cuda_context **opened, int ordinal) {
    ferry_cuda_context *context = calloc(1, sizeof *context);
    result code =
        context != NULL ? ferry_cuda_driver.cuDeviceGet(&context->device, ordinal) : out_of_memory;
    if (code == success) {
        code = ferry_cuda_driver.cuDevicePrimaryCtxRetain(&context->native, context->device);
    }
    if (code != success) {
        free(context);
        return ferry_cuda_error_of(code);
    }
    context->reaches_pageable = attribute_of(context->device, device_reaches_pageable) != 0;
    *opened = context;
    return NULL;
}

void ferry_cuda_close(ferry_cuda_context *context) {
    ferry_cuda_driver.cuDevicePrimaryCtxRelease_v2(context->device);
    free(context);
}

bool ferry_cuda_is_active(const ferry_cuda_context *context) {
    unsigned flags = 0;
    int active = 0;
    ferry_cuda_driver.cuDevicePrimaryCtxGetState(context->device, &flags, &active);
    return active != 0;
}

bool ferry_cuda_can_join(ferry_cuda_context *context, const ferry_cuda_context *peer) {
    int can = 0;
    return ferry_cuda_driver.cuDeviceCanAccessPeer(&can, context->device, peer->device) ==
               success &&
           can != 0 && ferry_cuda_join(context, peer) &&
           IN_CONTEXT(context, cuCtxDisablePeerAccess(peer->native)) == success;
}

bool ferry_cuda_join(ferry_cuda_context *context, const ferry_cuda_context *peer) {
    return IN_CONTEXT(context, cuCtxEnablePeerAccess(peer->native, 0)) == success;
}

void ferry_cuda_set_spinning(ferry_cuda_context *context, bool spinning) {
    unsigned flags = 0;
    int active = 0;
    ferry_cuda_driver.cuDevicePrimaryCtxGetState(context->device, &flags, &active);
    flags = (flags & ~(unsigned)schedule_mask) | (spinning ? schedule_spin : schedule_sleep);
    ferry_cuda_driver.cuDevicePrimaryCtxSetFlags_v2(context->device, flags);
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
