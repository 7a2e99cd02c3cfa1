#include "backend/cuda/peers.h"

#include "backend/openmp/memory.h"
#include "device/device.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool tried[ferry_max_devices][ferry_max_devices];

/* libomptarget enables access at its own first copy, and fails if that has been done. So it gets a
 * copy to make, and Ferry does only what it has left undone. */
static void join(ferry_copy_side from, ferry_copy_side to) {
    if (ferry_cuda_can_join(from.device->cuda, to.device->cuda)) {
        (void)ferry_omp_copy(to, from, 1, 1);
        (void)ferry_cuda_join(from.device->cuda, to.device->cuda);
    }
}

static void give_back(ferry_copy_side side) {
    if (side.pointer != NULL) {
        ferry_cuda_free(side.device->cuda, side.pointer, false);
    }
}

void ferry_join_gpus(const ferry_device *one, const ferry_device *other) {
    if (one == other || tried[one->index][other->index]) {
        return;
    }
    pthread_mutex_lock(&lock);
    if (!tried[one->index][other->index]) {
        ferry_copy_side a = {.device = one, .pointer = ferry_cuda_alloc(one->cuda, 1, false)};
        ferry_copy_side b = {.device = other, .pointer = ferry_cuda_alloc(other->cuda, 1, false)};
        if (a.pointer != NULL && b.pointer != NULL) {
            join(a, b);
            join(b, a);
        }
        give_back(a);
        give_back(b);
        tried[one->index][other->index] = tried[other->index][one->index] = true;
    }
    pthread_mutex_unlock(&lock);
}
