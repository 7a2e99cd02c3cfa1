/* Device and pinned memory, and what the driver knows of an address. */
#include "backend/cuda/parts.h"
#include "backend/openmp/backend.h"

/* Unlike libomptarget's, the driver's calls neither print nor abort when they fail. */
const char *ferry_cuda_allocate(void **memory, const ferry_device *device, size_t bytes,
                                bool pinned) {
    void *on_host = NULL;
    CUdeviceptr on_device = 0;
    CUresult code =
        pinned ? IN_CONTEXT(device, cuMemHostAlloc(&on_host, bytes, CU_MEMHOSTALLOC_PORTABLE))
               : IN_CONTEXT(device, cuMemAlloc(&on_device, bytes));
    *memory = NULL;
    if (code == CUDA_SUCCESS) {
        *memory = pinned ? on_host : (void *)on_device;
    }
    return ferry_cuda_error_of(code);
}

void ferry_cuda_free(const ferry_device *device, void *memory, bool pinned) {
    (void)(pinned ? IN_CONTEXT(device, cuMemFreeHost(memory))
                  : IN_CONTEXT(device, cuMemFree((CUdeviceptr)memory)));
}

size_t ferry_cuda_free_memory(const ferry_device *device) {
    size_t available = 0;
    size_t total = 0;
    return IN_CONTEXT(device, cuMemGetInfo(&available, &total)) == CUDA_SUCCESS ? available : 0;
}

/* libomptarget leaves the context of the last GPU that it has used current. */
#define KEEP_CONTEXT()                                                                             \
    __attribute__((cleanup(ferry_leave_device), unused)) const ferry_saved_context kept =          \
        ferry_cuda_enter(NULL)

bool ferry_cuda_copy(const ferry_strided_copy *copy) {
    KEEP_CONTEXT();
    return ferry_openmp_backend.copy(copy);
}

void *ferry_cuda_mapped(const ferry_device *device, const void *host) {
    KEEP_CONTEXT();
    return ferry_openmp_backend.mapped(device, host);
}

bool ferry_cuda_associate(const ferry_device *device, const void *host, void *twin, size_t bytes) {
    KEEP_CONTEXT();
    return ferry_openmp_backend.associate(device, host, twin, bytes);
}

void ferry_cuda_disassociate(const ferry_device *device, const void *host) {
    KEEP_CONTEXT();
    ferry_openmp_backend.disassociate(device, host);
}

bool ferry_cuda_set(const ferry_device *device, void *memory, unsigned char value, size_t bytes) {
    CUstream stream = NULL;
    if (IN_CONTEXT(device, cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING)) != CUDA_SUCCESS) {
        KEEP_CONTEXT();
        return ferry_device_fault(device) == NULL &&
               ferry_openmp_backend.set(device, memory, value, bytes);
    }
    bool is_set = IN_CONTEXT(device, cuMemsetD8Async((CUdeviceptr)memory, value, bytes, stream)) ==
                      CUDA_SUCCESS &&
                  IN_CONTEXT(device, cuStreamSynchronize(stream)) == CUDA_SUCCESS;
    IN_CONTEXT(device, cuStreamDestroy(stream));
    return is_set;
}

typedef struct attributes {
    unsigned type, is_managed;
    int ordinal;
    const void *address; /* at which the context's kernels reach it, or NULL */
    char *begin;
    size_t bytes;
} attributes;

static attributes attributes_of(const ferry_device *device, const void *pointer) {
    CUpointer_attribute wanted[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE,      CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
        CU_POINTER_ATTRIBUTE_IS_MANAGED,       CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    attributes found = {0};
    void *values[] = {&found.type,    (void *)&found.address, &found.is_managed,
                      &found.ordinal, (void *)&found.begin,   &found.bytes};
    const ferry_saved_context saved = ferry_cuda_enter_to_issue(device);
    CUresult code = ferry_cuda_driver.cuPointerGetAttributes(sizeof values / sizeof *values, wanted,
                                                             values, (CUdeviceptr)pointer);
    ferry_leave_device(&saved);
    return code == CUDA_SUCCESS ? found : (attributes){0};
}

int ferry_cuda_ordinal_of(const void *pointer) {
    attributes found = attributes_of(NULL, pointer);
    return found.type == CU_MEMORYTYPE_DEVICE ? found.ordinal : -1;
}

ferry_memory_class ferry_cuda_classify(const ferry_device *device, const void *pointer) {
    attributes found = attributes_of(device, pointer);
    if (found.is_managed != 0 || (found.type == CU_MEMORYTYPE_HOST && found.address == pointer)) {
        return (ferry_memory_class){ferry_class_pinned, NULL, found.begin, found.bytes};
    }
    if (found.type == CU_MEMORYTYPE_DEVICE) {
        return (ferry_memory_class){ferry_class_device, ferry_cuda_device(found.ordinal),
                                    found.begin, found.bytes};
    }
    return (ferry_memory_class){.kind = ferry_class_pageable};
}

bool ferry_cuda_reaches(const ferry_device *device, const void *pointer) {
    return context_of(device)->reaches_pageable || attributes_of(device, pointer).address != NULL;
}

const char *ferry_cuda_pin(const ferry_device *device, void *memory, size_t bytes) {
    CUresult code = IN_CONTEXT(
        device, cuMemHostRegister(memory, bytes,
                                  CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP));
    if (code == CUDA_SUCCESS &&
        !ferry_class_is_pinned(ferry_cuda_classify(device, memory), memory, bytes)) {
        ferry_cuda_unpin(device, memory);
        return "kernels would see it at another address";
    }
    return ferry_cuda_error_of(code);
}

void ferry_cuda_unpin(const ferry_device *device, void *memory) {
    IN_CONTEXT(device, cuMemHostUnregister(memory));
}
