#include "backend/openmp/allocation.h"

#include "backend/routines.h"

/* The standard way to pinned memory is an allocator with omp_atk_pinned, which LLVM 19 ignores.
 * These are weak, since a build without offload targets neither links nor calls them. */
__attribute__((weak)) void *llvm_omp_target_alloc_host(size_t bytes, int device);
__attribute__((weak)) void llvm_omp_target_free_host(void *pointer, int device);

void *ferry_omp_alloc(const ferry_device *device, size_t bytes, bool pinned) {
    return (pinned ? llvm_omp_target_alloc_host : ferry_real_target_alloc)(bytes,
                                                                           device->omp_number);
}

void ferry_omp_free(const ferry_device *device, void *memory, bool pinned) {
    (pinned ? llvm_omp_target_free_host : ferry_real_target_free)(memory, device->omp_number);
}
