#include "backend/openmp/memory.h"

#include "device/device.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

/* Weak, since a build without offload targets neither links nor calls them. */
#if !FERRY_DETAIL_HAVE_OFFLOAD
#pragma weak llvm_omp_target_alloc_host
#pragma weak llvm_omp_target_free_host
#pragma weak omp_target_memcpy
#pragma weak omp_target_memcpy_rect
#pragma weak omp_target_associate_ptr
#pragma weak omp_target_disassociate_ptr
#endif

/* LLVM's extensions, which omp.h does not declare. */
void *llvm_omp_target_alloc_host(size_t bytes, int device);
void llvm_omp_target_free_host(void *pointer, int device);

/* libomptarget leaves the context of the last GPU that it has used current. */
static ferry_cuda_caller enter(const ferry_device *device) {
    return device->cuda != NULL ? ferry_cuda_enter(NULL) : (ferry_cuda_caller){0};
}

static void leave(const ferry_cuda_caller *caller) {
    ferry_cuda_leave(*caller);
}

#define KEEP_CONTEXT(device)                                                                       \
    __attribute__((cleanup(leave), unused)) const ferry_cuda_caller caller = enter(device)

void *ferry_omp_alloc(const ferry_device *device, size_t bytes, bool pinned) {
    if (device->kind == FERRY_DEVICE_HOST) {
        return malloc(bytes);
    }
    KEEP_CONTEXT(device);
    return pinned ? llvm_omp_target_alloc_host(bytes, device->omp_number)
                  : ferry_real_target_alloc(bytes, device->omp_number);
}

void ferry_omp_free(const ferry_device *device, void *pointer, bool pinned) {
    KEEP_CONTEXT(device);
    if (device->kind == FERRY_DEVICE_HOST) {
        free(pointer);
    } else if (pinned) {
        llvm_omp_target_free_host(pointer, device->omp_number);
    } else {
        ferry_real_target_free(pointer, device->omp_number);
    }
}

void *ferry_omp_mapped(const ferry_device *device, const void *host) {
    if (device->kind == FERRY_DEVICE_HOST) {
        return NULL;
    }
    KEEP_CONTEXT(device);
    /* With unified shared memory, all that is not mapped stands for itself. */
    void *twin = ferry_real_mapped_ptr(host, device->omp_number);
    return twin != host ? twin : NULL;
}

/* libomptarget would stage a copy between a GPU and a CPU device, whose memory is the host's. */
static int number_for_copy(const ferry_device *device, const ferry_device *other) {
    bool as_host = device->kind == FERRY_DEVICE_CPU && other->kind == FERRY_DEVICE_GPU;
    return (as_host ? ferry_host_device() : device)->omp_number;
}

bool ferry_omp_copy(ferry_copy_side dst, ferry_copy_side src, size_t run, size_t count) {
    if (dst.device->kind == FERRY_DEVICE_HOST && src.device->kind == FERRY_DEVICE_HOST) {
        for (size_t i = 0; i < count; i++) {
            memcpy((char *)dst.pointer + (i * dst.pitch), (char *)src.pointer + (i * src.pitch),
                   run);
        }
        return true;
    }
    KEEP_CONTEXT(dst.device->cuda != NULL ? dst.device : src.device);
    int to = number_for_copy(dst.device, src.device);
    int from = number_for_copy(src.device, dst.device);
    if (count == 1) {
        return omp_target_memcpy(dst.pointer, src.pointer, run, 0, 0, to, from) == 0;
    }
    const size_t volume[] = {count, run};
    const size_t origin[] = {0, 0};
    const size_t dst_shape[] = {count, dst.pitch};
    const size_t src_shape[] = {count, src.pitch};
    return omp_target_memcpy_rect(dst.pointer, src.pointer, 1, 2, volume, origin, origin, dst_shape,
                                  src_shape, to, from) == 0;
}

bool ferry_omp_associate(const ferry_device *device, const void *host, void *twin, size_t bytes) {
    KEEP_CONTEXT(device);
    return omp_target_associate_ptr(host, twin, bytes, 0, device->omp_number) == 0;
}

void ferry_omp_disassociate(const ferry_device *device, const void *host) {
    KEEP_CONTEXT(device);
    (void)omp_target_disassociate_ptr(host, device->omp_number);
}
