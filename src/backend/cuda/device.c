/* Finds and describes GPUs. */
#include "backend/cuda/parts.h"
#include "backend/image.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ferry_device *devices[ferry_max_devices]; /* by the driver's numbers */

ferry_device *ferry_cuda_device(int ordinal) {
    return ordinal >= 0 && ordinal < ferry_max_devices ? devices[ordinal] : NULL;
}

static size_t attribute_of(CUdevice device, CUdevice_attribute attribute) {
    int value = 0;
    ferry_cuda_driver.cuDeviceGetAttribute(&value, attribute, device);
    return (size_t)value;
}

/* 90 for sm_90. */
static size_t architecture_of(CUdevice device) {
    return (10 * attribute_of(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)) +
           attribute_of(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

static bool has_code_for(CUdevice device) {
    bool found = false;
    for (const char *at = strchr(FERRY_DETAIL_GPU_ARCH, '_'); at != NULL;
         at = strchr(at + 1, '_')) {
        found |=
            ferry_runs_on((uint32_t)strtoul(at + 1, NULL, 10), (uint32_t)architecture_of(device));
    }
    return found;
}

static CUresult retain_context(ferry_cuda_context *context) {
    CUresult code = ferry_cuda_driver.cuDeviceGet(&context->device, context->ordinal);
    return code == CUDA_SUCCESS
               ? ferry_cuda_driver.cuDevicePrimaryCtxRetain(&context->native, context->device)
               : code;
}

/* OpenMP numbers the GPUs that it has code for, in the driver's order. */
static bool lacks_room(int omp_number) {
    enum { room_for_code = 32 << 20 };
    ferry_cuda_context context = {0};
    for (int earlier = 0;; context.ordinal++) {
        if (ferry_cuda_load_driver() != NULL ||
            ferry_cuda_driver.cuDeviceGet(&context.device, context.ordinal) != CUDA_SUCCESS) {
            return false;
        }
        if (has_code_for(context.device) && earlier++ == omp_number) {
            break;
        }
    }
    if (retain_context(&context) != CUDA_SUCCESS) {
        return false;
    }
    bool is_full = ferry_cuda_free_memory(&(ferry_device){.context = &context}) < room_for_code;
    ferry_cuda_driver.cuDevicePrimaryCtxRelease(context.device);
    return is_full;
}

/* OpenMP does not say which of the driver's GPUs a device is, but its memory does. */
static ferry_open_result open_device(ferry_device *device, void *memory) {
    int ordinal = ferry_cuda_load_driver() == NULL ? ferry_cuda_ordinal_of(memory) : -1;
    ferry_cuda_context *context = ordinal >= 0 ? calloc(1, sizeof *context) : NULL;
    if (context == NULL) {
        return ferry_not_served;
    }
    context->ordinal = ordinal;
    if (retain_context(context) != CUDA_SUCCESS) {
        free(context);
        return ferry_not_served;
    }
    if (!has_code_for(context->device)) {
        ferry_cuda_driver.cuDevicePrimaryCtxRelease(context->device);
        free(context);
        return ferry_has_no_code;
    }
    device->context = context;
    return ferry_opened;
}

static void describe(ferry_device *device) {
    ferry_cuda_context *context = context_of(device);
    CUdevice gpu = context->device;
    ferry_cuda_driver.cuDeviceGetName(device->model, sizeof device->model, gpu);
    ferry_cuda_driver.cuDeviceTotalMem(&device->memory_total, gpu);
    device->compute_units = attribute_of(gpu, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    device->max_shared_bytes = attribute_of(gpu, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
    context->max_shared_bytes =
        attribute_of(gpu, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
    context->reaches_pageable = attribute_of(gpu, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS) != 0;
    if (context->ordinal < ferry_max_devices) {
        devices[context->ordinal] = device;
    }
}

static void explain_absence(char *text, size_t capacity) {
    ferry_cuda_context first = {0};
    const char *trouble = ferry_cuda_load_driver();
    trouble = trouble != NULL
                  ? trouble
                  : ferry_cuda_error_of(ferry_cuda_driver.cuDeviceGet(&first.device, 0));
    if (trouble != NULL) {
        (void)snprintf(text, capacity, "%s%s", trouble,
                       getenv("CUDA_VISIBLE_DEVICES") != NULL
                           ? "; check CUDA_VISIBLE_DEVICES, which is set"
                           : "");
        return;
    }
    char model[128] = "";
    ferry_cuda_driver.cuDeviceGetName(model, sizeof model, first.device);
    if (!has_code_for(first.device)) {
        (void)snprintf(
            text, capacity,
            "%s is present, but this build has code only for %s; add sm_%zu to FERRY_GPU_ARCH",
            model, FERRY_DETAIL_GPU_ARCH, architecture_of(first.device));
        return;
    }
    trouble = ferry_cuda_error_of(retain_context(&first));
    if (trouble != NULL) {
        (void)snprintf(text, capacity,
                       "%s is present, but its driver gives no context (%s); see whether another "
                       "process has it",
                       model, trouble);
        return;
    }
    ferry_cuda_driver.cuDevicePrimaryCtxRelease(first.device);
    (void)snprintf(text, capacity,
                   "%s is present, but OpenMP did not load its code; build with a CUDA toolkit "
                   "that is no newer than the driver",
                   model);
}

static const char *fault(const ferry_device *device) {
    return ferry_cuda_error_of(context_of(device)->fault);
}

static bool is_reset(const ferry_device *device) {
    unsigned flags = 0;
    int active = 0;
    ferry_cuda_driver.cuDevicePrimaryCtxGetState(context_of(device)->device, &flags, &active);
    return active == 0;
}

static void set_spinning(const ferry_device *device, bool spinning) {
    unsigned flags = 0;
    int active = 0;
    ferry_cuda_driver.cuDevicePrimaryCtxGetState(context_of(device)->device, &flags, &active);
    flags &= ~(unsigned)CU_CTX_SCHED_MASK;
    flags |= spinning ? CU_CTX_SCHED_SPIN : CU_CTX_SCHED_BLOCKING_SYNC;
    ferry_cuda_driver.cuDevicePrimaryCtxSetFlags(context_of(device)->device, flags);
}

const ferry_device_backend ferry_cuda_backend = {
    .name = "cuda",
    .streams = &ferry_cuda_streams,
    .open = open_device,
    .has_cuda_pointers = true,
    .describe = describe,
    .allocate = ferry_cuda_allocate,
    .free = ferry_cuda_free,
    .free_memory = ferry_cuda_free_memory,
    .copy = ferry_cuda_copy,
    .set = ferry_cuda_set,
    .reaches = ferry_cuda_reaches,
    .mapped = ferry_cuda_mapped,
    .associate = ferry_cuda_associate,
    .disassociate = ferry_cuda_disassociate,
    .load_kernel = ferry_cuda_load_kernel,
    .has_gpus = ferry_cuda_has_gpus,
    .explain_absence = explain_absence,
    .lacks_room = lacks_room,
    .pin = ferry_cuda_pin,
    .unpin = ferry_cuda_unpin,
    .classify = ferry_cuda_classify,
    .connect = ferry_cuda_connect,
    .fault = fault,
    .is_reset = is_reset,
    .set_spinning = set_spinning,
    .enter = ferry_cuda_enter,
};
