/* Device and pinned memory, and what the driver knows of an address. */
#include "backend/cuda/driver.h"

enum { pinned_for_all_contexts = 1, pinned_for_kernels = 2 };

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

ferry_cuda_memory ferry_cuda_memory_at(ferry_cuda_context *context, const void *pointer) {
    enum { type_of = 2, address_of = 3, managed = 8, ordinal_of = 9, start_of = 11, size_of = 12 };
    static const int attributes[] = {type_of, address_of, managed, ordinal_of, start_of, size_of};
    ferry_cuda_memory memory = {0};
    unsigned type = 0;
    unsigned is_managed = 0;
    const void *address = NULL;
    void *values[] = {&type,           (void *)&address,      &is_managed,
                      &memory.ordinal, (void *)&memory.begin, &memory.bytes};
    ferry_cuda_caller caller = ferry_cuda_enter_to_issue(context);
    result code = ferry_cuda_driver.cuPointerGetAttributes(sizeof values / sizeof *values,
                                                           attributes, values, pointer);
    ferry_cuda_leave(caller);
    if (code != success) {
        return (ferry_cuda_memory){0};
    }
    if (is_managed != 0 || (type == memory_host && address == pointer)) {
        memory.kind = ferry_cuda_pinned;
    } else if (type == memory_device) {
        memory.kind = ferry_cuda_device;
    }
    memory.is_reachable = address != NULL;
    return memory;
}

bool ferry_cuda_is_pinned(ferry_cuda_context *context, const void *pointer, size_t bytes) {
    ferry_cuda_memory memory = ferry_cuda_memory_at(context, pointer);
    size_t offset = (uintptr_t)pointer - (uintptr_t)memory.begin;
    return memory.kind == ferry_cuda_pinned && offset < memory.bytes &&
           bytes <= memory.bytes - offset;
}

bool ferry_cuda_reaches(ferry_cuda_context *context, const void *pointer) {
    return context->reaches_pageable || ferry_cuda_memory_at(context, pointer).is_reachable;
}

const char *ferry_cuda_pin(ferry_cuda_context *context, void *pointer, size_t bytes) {
    result code =
        IN_CONTEXT(context, cuMemHostRegister_v2(pointer, bytes,
                                                 pinned_for_all_contexts | pinned_for_kernels));
    if (code == success && !ferry_cuda_is_pinned(context, pointer, bytes)) {
        ferry_cuda_unpin(context, pointer);
        return "kernels would see it at another address";
    }
    return ferry_cuda_error_of(code);
}

void ferry_cuda_unpin(ferry_cuda_context *context, void *pointer) {
    IN_CONTEXT(context, cuMemHostUnregister(pointer));
}

size_t ferry_cuda_free_memory(ferry_cuda_context *context) {
    size_t available = 0;
    size_t total = 0;
    return IN_CONTEXT(context, cuMemGetInfo_v2(&available, &total)) == success ? available : 0;
}
