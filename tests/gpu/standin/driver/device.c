/* Devices and their primary contexts. */
#include "parts.h"
#include "standin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct CUctx_st contexts[GPUS];
static _Thread_local CUcontext current;
static _Thread_local CUstreamCaptureMode capture_mode;
static atomic_bool capturing, capture_is_spoilt;

CUcontext current_context(void) {
    return current;
}

CUdevice device_of(CUcontext context) {
    return (CUdevice)(context - contexts);
}

bool standin_capture(bool is_capturing) {
    capturing = is_capturing;
    return atomic_exchange(&capture_is_spoilt, false);
}

static bool spoils_a_capture(const char *name) {
    static const char *const parts[] = {"Alloc", "Free", "egister", "Synchronize", "Query", "Load"};
    bool is_forbidden = false;
    for (size_t i = 0; capturing && i < sizeof parts / sizeof *parts; i++) {
        is_forbidden |= strstr(name, parts[i]) != NULL;
    }
    return is_forbidden && capture_mode != CU_STREAM_CAPTURE_MODE_RELAXED;
}

CUresult admit(const char *name, CUcontext context) {
    CUresult refusal = log_call(name);
    if (refusal != CUDA_SUCCESS) {
        return refusal;
    }
    if (spoils_a_capture(name)) {
        capture_is_spoilt = true;
        return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
    }
    return context ? context->fault : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuInit(unsigned flags) {
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    require(flags == 0, "a start without flags");
    if (visible && (*visible == '\0' || *visible == '-')) {
        return CUDA_ERROR_NO_DEVICE;
    }
    return is_in_state("broken") ? CUDA_ERROR_SYSTEM_DRIVER_MISMATCH : CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char **text) {
    *text = error == CUDA_ERROR_ILLEGAL_ADDRESS ? "a stray access" : "the stand-in declines";
    *text = error == CUDA_ERROR_OUT_OF_MEMORY ? "out of memory" : *text;
    return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version) {
    *version = CUDA_VERSION;
    return CUDA_SUCCESS;
}

CUresult cuMemGetAllocationGranularity(size_t *bytes, const CUmemAllocationProp *kind,
                                       CUmemAllocationGranularity_flags option) {
    (void)kind, (void)option;
    *bytes = 2 << 20;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int *count) {
    *count = GPUS;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    *device = ordinal;
    return ordinal >= 0 && ordinal < GPUS ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuDeviceGetName(char *name, int capacity, CUdevice device) {
    snprintf(name, (size_t)capacity, "Stand-in %d", device);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device) {
    *uuid = (CUuuid){{(char)device}};
    return CUDA_SUCCESS;
}

uint32_t architecture_of(CUdevice device) {
    const char *asked = getenv(device == 0 ? "STANDIN_ARCHITECTURE_0" : "STANDIN_ARCHITECTURE_1");
    return asked ? (uint32_t)strtoul(asked, NULL, 10) : ARCHITECTURE;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    int architecture = (int)architecture_of(device);
    const int values[CU_DEVICE_ATTRIBUTE_MAX] = {
        [CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR] = architecture / 10,
        [CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR] = architecture % 10,
        [CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT] = 2,
        [CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR] = 2048,
        [CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X] = INT32_MAX,
        [CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X] = 1024,
        [CU_DEVICE_ATTRIBUTE_WARP_SIZE] = 32,
        [CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK] = SHARED_BYTES,
        [CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN] = SHARED_BYTES_ON_REQUEST};
    require(device < GPUS && attribute < CU_DEVICE_ATTRIBUTE_MAX, "a known device and attribute");
    *value = values[attribute];
    return CUDA_SUCCESS;
}

CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
    *can = device != peer;
    return CUDA_SUCCESS;
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
    ENTER();
    require(peer != current && flags == 0, "another GPU as a peer");
    return atomic_exchange(&current->has_peer, true) ? CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED
                                                     : CUDA_SUCCESS;
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
    ENTER();
    require(peer != current, "another GPU as a peer");
    return atomic_exchange(&current->has_peer, false) ? CUDA_SUCCESS
                                                      : CUDA_ERROR_PEER_ACCESS_NOT_ENABLED;
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode) {
    CUstreamCaptureMode wanted = *mode;
    *mode = capture_mode;
    capture_mode = wanted;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    if (device == 0 && is_in_state("no_context")) {
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    *context = &contexts[device];
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
    return contexts[device].fault;
}

static atomic_uint context_flags[GPUS];

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active) {
    *flags = context_flags[device];
    *active = *flags != 0;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
    context_flags[device] = flags;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *context) {
    *context = current;
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
    current = context;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetLimit(size_t *value, CUlimit limit) {
    *value = limit == CU_LIMIT_STACK_SIZE ? 1 << 10 : 1 << 20;
    return CUDA_SUCCESS;
}
