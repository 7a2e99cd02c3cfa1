/* Without peer access, copies between two GPUs go through the host and miss their own link. */
#include "backend/cuda/parts.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool tried[ferry_max_devices][ferry_max_devices];

static bool enable_access(const ferry_device *from, const ferry_device *to) {
    return IN_CONTEXT(from, cuCtxEnablePeerAccess(context_of(to)->native, 0)) == CUDA_SUCCESS;
}

/* Whether that would work now, which it does not a second time. */
static bool can_enable_access(const ferry_device *from, const ferry_device *to) {
    int can = 0;
    return ferry_cuda_driver.cuDeviceCanAccessPeer(&can, context_of(from)->device,
                                                   context_of(to)->device) == CUDA_SUCCESS &&
           can != 0 && enable_access(from, to) &&
           IN_CONTEXT(from, cuCtxDisablePeerAccess(context_of(to)->native)) == CUDA_SUCCESS;
}

/* libomptarget enables access at its own first copy, and fails if that has been done. So it gets a
 * copy to make, and Ferry does only what it has left undone. */
static void connect_one_way(ferry_copy_side from, ferry_copy_side to) {
    if (can_enable_access(from.device, to.device)) {
        (void)ferry_cuda_copy(&(ferry_strided_copy){to, from, 1, 1, 1});
        (void)enable_access(from.device, to.device);
    }
}

static ferry_copy_side byte_on(const ferry_device *device) {
    ferry_copy_side side = {.device = device};
    (void)ferry_cuda_allocate(&side.pointer, device, 1, false);
    return side;
}

static void give_back(ferry_copy_side side) {
    if (side.pointer != NULL) {
        ferry_cuda_free(side.device, side.pointer, false);
    }
}

void ferry_cuda_connect(const ferry_device *one, const ferry_device *other) {
    if (tried[one->index][other->index]) {
        return;
    }
    pthread_mutex_lock(&lock);
    if (!tried[one->index][other->index]) {
        ferry_copy_side a = byte_on(one);
        ferry_copy_side b = byte_on(other);
        if (a.pointer != NULL && b.pointer != NULL) {
            connect_one_way(a, b);
            connect_one_way(b, a);
        }
        give_back(a);
        give_back(b);
        tried[one->index][other->index] = tried[other->index][one->index] = true;
    }
    pthread_mutex_unlock(&lock);
}
