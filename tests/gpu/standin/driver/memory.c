/* Device and pinned memory, which are both the host's, and copies. */
#include "parts.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TOTAL_BYTES = 1 << 30, ALIGNMENT = 256 };

typedef struct block {
    char *begin;
    size_t bytes;
    CUcontext context;
    bool is_pinned;
    struct block *next;
} block;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static block *blocks;

/* The link to the block that holds the range, or to NULL. The lock is held. */
static block **link_to(const void *pointer, size_t bytes) {
    block **link = &blocks;
    for (; *link; link = &(*link)->next) {
        size_t offset = (uintptr_t)pointer - (uintptr_t)(*link)->begin;
        if (offset < (*link)->bytes && bytes <= (*link)->bytes - offset) {
            break;
        }
    }
    return link;
}

static CUcontext owner_of(const void *pointer, size_t bytes) {
    pthread_mutex_lock(&lock);
    const block *found = *link_to(pointer, bytes);
    CUcontext owner = found ? found->context : NULL;
    pthread_mutex_unlock(&lock);
    return owner;
}

bool is_reachable(const void *pointer, size_t bytes) {
    return owner_of(pointer, bytes) != NULL;
}

/* Linux cannot read a real GPU's memory, which is how Ferry tells a GPU without asking a driver.
 * This takes effect only if the library is preloaded. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int access(const char *path, int mode) {
    if (is_reachable(path, 1)) {
        errno = EFAULT;
        return -1;
    }
    return faccessat(AT_FDCWD, path, mode, 0);
}

static void *add_block(void *memory, size_t bytes, bool is_pinned) {
    block *added = new_zeros(sizeof *added);
    pthread_mutex_lock(&lock);
    *added = (block){memory, bytes, current_context(), is_pinned, blocks};
    blocks = added;
    pthread_mutex_unlock(&lock);
    return memory;
}

static void *aligned_memory(size_t bytes) {
    void *memory = NULL;
    require(posix_memalign(&memory, ALIGNMENT, bytes) == 0, "more memory");
    return memory;
}

void *adopt(void *memory, size_t bytes) {
    return add_block(memory, bytes, false);
}

void *allocate(size_t bytes) {
    return adopt(aligned_memory(bytes), bytes);
}

static size_t free_bytes(void) {
    size_t used = device_of(current_context()) == 0 && is_in_state("full") ? TOTAL_BYTES : 0;
    pthread_mutex_lock(&lock);
    for (const block *each = blocks; each; each = each->next) {
        used += each->context == current_context() && !each->is_pinned ? each->bytes : 0;
    }
    pthread_mutex_unlock(&lock);
    return used < TOTAL_BYTES ? TOTAL_BYTES - used : 0;
}

bool has_room(size_t bytes) {
    return bytes <= free_bytes();
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
    ENTER();
    if (!has_room(bytes)) {
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    *address = (CUdeviceptr)allocate(bytes);
    return CUDA_SUCCESS;
}

CUresult cuMemHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    ENTER();
    require(flags == CU_MEMHOSTALLOC_PORTABLE, "pinned memory that suits every GPU");
    *pointer = add_block(aligned_memory(bytes), bytes, true);
    return CUDA_SUCCESS;
}

CUresult cuMemAllocHost(void **pointer, size_t bytes) {
    return cuMemHostAlloc(pointer, bytes, CU_MEMHOSTALLOC_PORTABLE);
}

CUresult cuMemHostRegister(void *pointer, size_t bytes, unsigned flags) {
    ENTER();
    require(flags == (CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP),
            "pinned memory that suits every GPU's kernels");
    if (is_reachable(pointer, 1) || is_reachable((char *)pointer + bytes - 1, 1)) {
        return CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED;
    }
    add_block(pointer, bytes, true);
    return CUDA_SUCCESS;
}

/* It does not wait for the GPU, so that work which comes too late faults. */
CUresult cuMemHostUnregister(void *pointer) {
    ENTER();
    pthread_mutex_lock(&lock);
    block **link = link_to(pointer, 1);
    block *removed = *link;
    require(removed && removed->begin == pointer, "the start of an allocation to free");
    *link = removed->next;
    pthread_mutex_unlock(&lock);
    free(removed);
    return CUDA_SUCCESS;
}

CUresult cuMemFreeHost(void *pointer) {
    CUresult result = cuMemHostUnregister(pointer);
    if (result == CUDA_SUCCESS) {
        free(pointer);
    }
    return result;
}

CUresult cuMemFree(CUdeviceptr address) {
    return cuMemFreeHost((void *)address);
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device) {
    *bytes = TOTAL_BYTES;
    return device < GPUS ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuMemGetInfo(size_t *available, size_t *total) {
    ENTER();
    *available = free_bytes();
    *total = TOTAL_BYTES;
    return CUDA_SUCCESS;
}

static void read_attribute(void *value, CUpointer_attribute attribute, const block *found,
                           CUdeviceptr address) {
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        *(int *)value = device_of(found->context);
        break;
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        *(unsigned *)value = found->is_pinned ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
        break;
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
        *(CUdeviceptr *)value = address;
        break;
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        *(char **)value = found->begin;
        break;
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
        *(size_t *)value = found->bytes;
        break;
    default:
        require(attribute == CU_POINTER_ATTRIBUTE_IS_MANAGED, "a known pointer attribute");
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): as cuda.h declares it */
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                                CUdeviceptr address) {
    pthread_mutex_lock(&lock);
    const block *found = *link_to((void *)address, 1);
    for (unsigned i = 0; found && i < count; i++) {
        read_attribute(values[i], attributes[i], found, address);
    }
    pthread_mutex_unlock(&lock);
    return CUDA_SUCCESS;
}

static bool copy_rows(const void *argument) {
    const CUDA_MEMCPY2D *copy = argument;
    for (size_t row = 0; row < copy->Height; row++) {
        memcpy((void *)(copy->dstDevice + row * copy->dstPitch),
               (const void *)(copy->srcDevice + row * copy->srcPitch), copy->WidthInBytes);
    }
    return true;
}

/* As with the real driver, pageable memory may hold up the caller. */
CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream) {
    ENTER();
    require(copy->dstMemoryType == CU_MEMORYTYPE_UNIFIED &&
                copy->srcMemoryType == CU_MEMORYTYPE_UNIFIED,
            "unified addresses");
    bool pageable =
        !is_reachable((void *)copy->dstDevice, 1) || !is_reachable((void *)copy->srcDevice, 1);
    submit(stream, copy_rows, copy, sizeof *copy);
    return pageable ? await_mark(end_of(stream)) : CUDA_SUCCESS;
}

CUresult cuGraphAddMemcpyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *before,
                              size_t count, const CUDA_MEMCPY3D *copy, CUcontext context) {
    ENTER_IN(context);
    require(copy->Depth == 1, "a copy of one plane");
    const CUDA_MEMCPY2D plane = {.dstDevice = copy->dstDevice,
                                 .dstPitch = copy->dstPitch,
                                 .srcDevice = copy->srcDevice,
                                 .srcPitch = copy->srcPitch,
                                 .WidthInBytes = copy->WidthInBytes,
                                 .Height = copy->Height};
    submit(next_node(node, graph, before, count, COPY), copy_rows, &plane, sizeof plane);
    return CUDA_SUCCESS;
}

CUresult cuMemcpyAsync(CUdeviceptr dst, CUdeviceptr src, size_t bytes, CUstream stream) {
    const CUDA_MEMCPY2D row = {.dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                               .dstDevice = dst,
                               .srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                               .srcDevice = src,
                               .WidthInBytes = bytes,
                               .Height = 1};
    return cuMemcpy2DAsync(&row, stream);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr dst, CUdeviceptr src, size_t bytes, CUstream stream) {
    return cuMemcpyAsync(dst, src, bytes, stream);
}

CUresult cuMemcpyPeerAsync(CUdeviceptr dst, CUcontext dst_context, CUdeviceptr src,
                           CUcontext src_context, size_t bytes, CUstream stream) {
    require(dst_context != src_context, "two GPUs");
    return cuMemcpyAsync(dst, src, bytes, stream);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr dst, const void *src, size_t bytes, CUstream stream) {
    return cuMemcpyAsync(dst, (CUdeviceptr)src, bytes, stream);
}

CUresult cuMemcpyDtoHAsync(void *dst, CUdeviceptr src, size_t bytes, CUstream stream) {
    return cuMemcpyAsync((CUdeviceptr)dst, src, bytes, stream);
}

typedef struct setting {
    char *memory;
    unsigned value;
    size_t count, size;
} setting;

static bool set_elements(const void *argument) {
    const setting *set = argument;
    bool reachable = is_reachable(set->memory, set->count * set->size);
    for (size_t i = 0; reachable && i < set->count; i++) {
        memcpy(set->memory + i * set->size, &set->value, set->size);
    }
    return reachable;
}

static CUresult submit_setting(CUstream stream, setting set) {
    ENTER();
    submit(stream, set_elements, &set, sizeof set);
    return CUDA_SUCCESS;
}

CUresult cuMemsetD8Async(CUdeviceptr dst, unsigned char value, size_t count, CUstream stream) {
    return submit_setting(stream, (setting){(char *)dst, value, count, sizeof value});
}

CUresult cuMemsetD32Async(CUdeviceptr dst, unsigned value, size_t count, CUstream stream) {
    return submit_setting(stream, (setting){(char *)dst, value, count, sizeof value});
}
