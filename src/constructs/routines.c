/* The wrappers of OpenMP's memory routines, its clock and dlopen(). A GPU's pool gives way to
 * allocations, and memory becomes known that no driver can tell from the host's. */
#include "backend/routines.h"
#include "memory/openmp.h"
#include "memory/pool/room.h"
#include "regions/catalogue.h"
#include "regions/libomptarget.h"
#include "regions/mappings.h"
#include "regions/room.h"
#include "regions/running.h"

#include <omp.h>

void *ferry_on_target_alloc(size_t bytes, int number) FERRY_WRAPPER(omp_target_alloc);
void ferry_on_target_free(void *pointer, int number) FERRY_WRAPPER(omp_target_free);
void *ferry_on_mapped_ptr(const void *host, int number) FERRY_WRAPPER(omp_get_mapped_ptr);

#define ASSOCIATION const void *host, const void *twin, size_t bytes, size_t offset, int number
int ferry_on_associate(ASSOCIATION) FERRY_WRAPPER(omp_target_associate_ptr);
int ferry_real_associate(ASSOCIATION) FERRY_REAL(omp_target_associate_ptr);
int ferry_on_disassociate(const void *host, int number) FERRY_WRAPPER(omp_target_disassociate_ptr);
int ferry_real_disassociate(const void *host, int number) FERRY_REAL(omp_target_disassociate_ptr);
double ferry_on_clock(void) FERRY_WRAPPER(omp_get_wtime);
double ferry_real_clock(void) FERRY_REAL(omp_get_wtime);
void *ferry_on_open(const char *path, int flags) FERRY_WRAPPER(dlopen);
void *ferry_real_open(const char *path, int flags) FERRY_REAL(dlopen);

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
    ferry_reveal_twin(number, host);
    void *twin = ferry_real_mapped_ptr(host, number);
    if (ferry_notes_openmp_memory && twin != NULL) {
        ferry_note_openmp_mapping(number, host);
    }
    return twin;
}

int ferry_on_associate(ASSOCIATION) {
    /* For a pair that is mapped already it succeeds, and changes nothing. */
    bool is_new = ferry_takes_regions() && ferry_look_up(host, number) == NULL;
    int error = ferry_real_associate(host, twin, bytes, offset, number);
    if (error == 0 && is_new) {
        ferry_note_association(number, host, (char *)twin + offset, bytes);
    }
    return error;
}

int ferry_on_disassociate(const void *host, int number) {
    ferry_forget_association(number, host);
    return ferry_real_disassociate(host, number);
}

double ferry_on_clock(void) {
    ferry_finish_regions();
    return ferry_real_clock();
}

/* The library may have constructs that Ferry does not see. dlopen() searches the paths of whatever
 * file it returns to, and Arm has no direct tail call of a weak function. */
void *ferry_on_open(const char *path, int flags) {
    ferry_finish_regions();
    void *(*volatile real)(const char *, int) = ferry_real_open;
    __attribute__((musttail)) return real(path, flags);
}
