/* The wrappers of OpenMP's memory routines. A GPU's pool gives way to them, and memory becomes
 * known that no driver can tell from the host's. */
#include "backend/routines.h"
#include "memory/openmp.h"
#include "memory/pool/room.h"
#include "regions/room.h"

#include <omp.h>

void *ferry_on_target_alloc(size_t bytes, int number) FERRY_WRAPPER(omp_target_alloc);
void ferry_on_target_free(void *pointer, int number) FERRY_WRAPPER(omp_target_free);
void *ferry_on_mapped_ptr(const void *host, int number) FERRY_WRAPPER(omp_get_mapped_ptr);

void *ferry_on_target_alloc(size_t bytes, int number) {
    const ferry_device *gpu = ferry_caching_gpu(number);
    if (gpu != NULL) {
        ferry_make_room(gpu, bytes);
    }
    void *pointer = ferry_real_target_alloc(bytes, number);
    if (ferry_notes_openmp_memory && pointer != NULL) {
        ferry_note_openmp_allocation(number, pointer, bytes);
    }
    return pointer;
}

void ferry_on_target_free(void *pointer, int number) {
    if (ferry_notes_openmp_memory && pointer != NULL) {
        ferry_note_openmp_free(pointer);
    }
    ferry_real_target_free(pointer, number);
}

void *ferry_on_mapped_ptr(const void *host, int number) {
    void *twin = ferry_real_mapped_ptr(host, number);
    if (ferry_notes_openmp_memory && twin != NULL) {
        ferry_note_openmp_mapping(number, host);
    }
    return twin;
}
