/* The driver's functions, and calls of them in a device's context. */
#ifndef FERRY_BACKEND_CUDA_DRIVER_H
#define FERRY_BACKEND_CUDA_DRIVER_H

#include "backend/cuda/backend.h"

#include <cuda.h>

/* clang-format off */
#define DRIVER_FUNCTIONS(apply) \
    apply(cuInit) apply(cuGetErrorString) apply(cuDeviceGet) apply(cuDeviceGetName) \
    apply(cuDeviceGetAttribute) apply(cuDeviceTotalMem) apply(cuDevicePrimaryCtxRetain) \
    apply(cuDevicePrimaryCtxRelease) apply(cuDevicePrimaryCtxGetState) \
    apply(cuDevicePrimaryCtxSetFlags) apply(cuCtxGetCurrent) apply(cuCtxSetCurrent) \
    apply(cuDeviceCanAccessPeer) apply(cuCtxEnablePeerAccess) apply(cuCtxDisablePeerAccess) \
    apply(cuThreadExchangeStreamCaptureMode) apply(cuPointerGetAttributes) apply(cuMemGetInfo) \
    apply(cuMemAlloc) apply(cuMemFree) apply(cuMemHostAlloc) apply(cuMemFreeHost) \
    apply(cuMemHostRegister) apply(cuMemHostUnregister) apply(cuMemsetD8Async) \
    apply(cuMemcpyAsync) apply(cuMemcpy2DAsync) apply(cuModuleLoadData) \
    apply(cuModuleGetFunction) apply(cuModuleGetGlobal) apply(cuFuncGetAttribute) \
    apply(cuFuncSetAttribute) apply(cuStreamCreate) apply(cuStreamDestroy) \
    apply(cuStreamSynchronize) apply(cuStreamQuery) apply(cuStreamWaitEvent) \
    apply(cuEventCreate) apply(cuEventRecord) apply(cuEventQuery) apply(cuEventSynchronize) \
    apply(cuEventElapsedTime) apply(cuEventDestroy) apply(cuGraphCreate) \
    apply(cuGraphAddKernelNode) apply(cuGraphAddMemcpyNode) apply(cuGraphInstantiateWithFlags) \
    apply(cuGraphLaunch) apply(cuGraphDestroy) apply(cuGraphExecDestroy) apply(cuLaunchKernelEx)

/* These came with CUDA 12.3, and are NULL with an older driver. */
#if CUDA_VERSION >= 12030
#define NEWER_DRIVER_FUNCTIONS(apply) apply(cuGraphAddDependencies_v2)
#else
#define NEWER_DRIVER_FUNCTIONS(apply)
#endif
/* clang-format on */

/* cuda.h's macros give each name its version. */
#define DECLARE_DRIVER_FUNCTION(name) __typeof__(name) *(name);

extern struct ferry_cuda_driver {
    DRIVER_FUNCTIONS(DECLARE_DRIVER_FUNCTION)
    NEWER_DRIVER_FUNCTIONS(DECLARE_DRIVER_FUNCTION)
} ferry_cuda_driver;

/* A GPU's primary context, which is libomptarget's too. */
typedef struct ferry_cuda_context {
    CUcontext native;
    CUdevice device;
    int ordinal;
    bool reaches_pageable;
    size_t max_shared_bytes; /* for a kernel that asks for them */
    _Atomic CUresult fault;
} ferry_cuda_context;

static inline ferry_cuda_context *context_of(const ferry_device *device) {
    return device->context;
}

/* Loads the driver, once. Returns NULL, or why it cannot be used. */
const char *ferry_cuda_load_driver(void);
/* Whether there is an NVIDIA GPU for this process, even if the driver does not work. */
bool ferry_cuda_has_gpus(void);

/* The driver's words for a result, or NULL for success. */
const char *ferry_cuda_error_of(CUresult code);

/* The table's `enter`; and the same for a call that only adds to a stream, which no capture
 * minds. */
ferry_saved_context ferry_cuda_enter(const ferry_device *device);
ferry_saved_context ferry_cuda_enter_to_issue(const ferry_device *device);

/* Leaves the context, and notes a fault. Returns `code`. */
CUresult ferry_cuda_conclude(const ferry_device *device, const ferry_saved_context *saved,
                             CUresult code);

#define CALL_DRIVER(enter, device, call)                                                           \
    __extension__({                                                                                \
        const ferry_saved_context saved = enter(device);                                           \
        ferry_cuda_conclude(device, &saved, ferry_cuda_driver.call);                               \
    })
#define IN_CONTEXT(device, call) CALL_DRIVER(ferry_cuda_enter, device, call)
#define ISSUE_IN_CONTEXT(device, call) CALL_DRIVER(ferry_cuda_enter_to_issue, device, call)

#endif
