/* The driver's own interface, for the files that implement cuda.h. Its ABI is stable, and declaring
 * the little that is used spares users its headers. */
#ifndef FERRY_BACKEND_CUDA_DRIVER_H
#define FERRY_BACKEND_CUDA_DRIVER_H

#include "backend/cuda/device.h"

#include <stdatomic.h>

typedef int result;
typedef struct native_context *native_context;

enum { success = 0, out_of_memory = 2, memory_host = 1, memory_device = 2, memory_unified = 4 };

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

typedef struct copy_side_3d {
    size_t x, y, z, level;
    int memory_type;
    const void *host, *address, *array, *reserved;
    size_t pitch, height;
} copy_side_3d;

typedef struct copy_3d {
    copy_side_3d src, dst;
    size_t width, height, depth;
} copy_3d;

typedef struct kernel_node {
    ferry_cuda_function *function;
    unsigned blocks[3], threads[3], shared_bytes;
    void **parameters, **options;
} kernel_node;

/* clang-format off */
#define DRIVER_FUNCTIONS(apply)                                                                    \
    apply(cuInit, unsigned)                                                                        \
    apply(cuGetErrorString, result, const char **)                                                 \
    apply(cuDeviceGet, int *, int)                                                                 \
    apply(cuDeviceGetName, char *, int, int)                                                       \
    apply(cuDeviceGetAttribute, int *, int, int)                                                   \
    apply(cuDeviceTotalMem_v2, size_t *, int)                                                      \
    apply(cuDevicePrimaryCtxRetain, native_context *, int)                                         \
    apply(cuDevicePrimaryCtxRelease_v2, int)                                                       \
    apply(cuDevicePrimaryCtxGetState, int, unsigned *, int *)                                      \
    apply(cuDevicePrimaryCtxSetFlags_v2, int, unsigned)                                            \
    apply(cuCtxGetCurrent, native_context *)                                                       \
    apply(cuCtxSetCurrent, native_context)                                                         \
    apply(cuDeviceCanAccessPeer, int *, int, int)                                                  \
    apply(cuCtxEnablePeerAccess, native_context, unsigned)                                         \
    apply(cuCtxDisablePeerAccess, native_context)                                                  \
    apply(cuThreadExchangeStreamCaptureMode, int *)                                                \
    apply(cuPointerGetAttributes, unsigned, const int *, void **, const void *)                    \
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
    apply(cuGraphCreate, void **, unsigned)                                                        \
    apply(cuGraphAddKernelNode, void **, void *, void *const *, size_t, const kernel_node *)       \
    apply(cuGraphAddMemcpyNode, void **, void *, void *const *, size_t, const copy_3d *,           \
          native_context)                                                                          \
    apply(cuGraphInstantiateWithFlags, ferry_cuda_graph **, void *, unsigned long long)            \
    apply(cuGraphLaunch, ferry_cuda_graph *, ferry_cuda_stream *)                                  \
    apply(cuGraphDestroy, void *)                                                                  \
    apply(cuGraphExecDestroy, ferry_cuda_graph *)                                                  \
    apply(cuLaunchKernel, ferry_cuda_function *, unsigned, unsigned, unsigned, unsigned, unsigned, \
          unsigned, unsigned, ferry_cuda_stream *, void **, void **)
/* clang-format on */

#define DECLARE_DRIVER_FUNCTION(name, ...) result (*name)(__VA_ARGS__);
extern struct ferry_cuda_driver {
    DRIVER_FUNCTIONS(DECLARE_DRIVER_FUNCTION)
} ferry_cuda_driver;

struct ferry_cuda_context {
    native_context native;
    int device;
    bool reaches_pageable;
    _Atomic result fault;
};

/* The driver's words for a result, or NULL for success. */
const char *ferry_cuda_error_of(result code);

/* ferry_cuda_enter(), for a call that only adds to a stream, which no capture minds. */
ferry_cuda_caller ferry_cuda_enter_to_issue(const ferry_cuda_context *context);

/* Leaves the context, and notes a fault or a shortage. Returns `code`. */
result ferry_cuda_conclude(ferry_cuda_context *context, ferry_cuda_caller caller, result code);

#define CALL_DRIVER(enter, context, call)                                                          \
    __extension__({                                                                                \
        ferry_cuda_caller caller = enter(context);                                                 \
        ferry_cuda_conclude(context, caller, ferry_cuda_driver.call);                              \
    })
#define IN_CONTEXT(context, call) CALL_DRIVER(ferry_cuda_enter, context, call)
#define ISSUE_IN_CONTEXT(context, call) CALL_DRIVER(ferry_cuda_enter_to_issue, context, call)

#endif
