#include "launch/kernel.h"

#include "launch/abi.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct kernel_state {
    ferry_detail_layout layout;
    _Atomic(ferry_gpu_kernel *) on_gpus;
} kernel_state;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static kernel_state *state_of(ferry_detail_kernel *kernel) {
    void *state = __atomic_load_n(&kernel->state, __ATOMIC_ACQUIRE);
    if (state != NULL) {
        return state;
    }
    kernel_state *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return NULL;
    }
    ferry_read_layout(&made->layout, kernel);
    if (__atomic_compare_exchange_n(&kernel->state, &state, made, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE)) {
        return made;
    }
    free(made);
    return state;
}

const ferry_detail_layout *ferry_kernel_layout(ferry_detail_kernel *kernel) {
    kernel_state *state = state_of(kernel);
    return state != NULL ? &state->layout : NULL;
}

/* Returns NULL if memory has run out, on the host or the GPU. The lock is held. */
static ferry_gpu_kernel *describe(const char *call, const ferry_detail_kernel *kernel,
                                  const ferry_device *device) {
    ferry_gpu_kernel *known = calloc(1, sizeof *known);
    const ferry_entry_point entry = ferry_find_entry_point(kernel, device);
    if (known == NULL || !device->backend->load_kernel(&known->loaded, device, &entry)) {
        free(known);
        return NULL;
    }
    known->device = device;
    const ferry_loaded_kernel *loaded = &known->loaded;
    if (loaded->obstacle != NULL) {
        (void)snprintf(known->fallback_reason, sizeof known->fallback_reason,
                       "%.100s goes through the OpenMP runtime, since %s%s", call, loaded->obstacle,
                       loaded->variable != NULL ? loaded->variable : "");
    }
    return known;
}

static ferry_gpu_kernel *known_on(const kernel_state *state, const ferry_device *device) {
    ferry_gpu_kernel *on_gpu = state->on_gpus;
    while (on_gpu != NULL && on_gpu->device != device) {
        on_gpu = on_gpu->next;
    }
    return on_gpu;
}

const ferry_gpu_kernel *ferry_kernel_on(const char *call, ferry_detail_kernel *kernel,
                                        const ferry_device *device) {
    kernel_state *state = state_of(kernel);
    ferry_gpu_kernel *on_gpu = state != NULL ? known_on(state, device) : NULL;
    if (state == NULL || on_gpu != NULL) {
        return on_gpu;
    }
    pthread_mutex_lock(&lock);
    on_gpu = known_on(state, device);
    if (on_gpu == NULL) {
        on_gpu = describe(call, kernel, device);
        if (on_gpu != NULL) {
            on_gpu->next = state->on_gpus;
            state->on_gpus = on_gpu;
        }
    }
    pthread_mutex_unlock(&lock);
    return on_gpu;
}

bool ferry_load_entry_point(ferry_loaded_kernel *loaded, const ferry_device *device,
                            const ferry_entry_point *entry) {
    pthread_mutex_lock(&lock);
    bool has_memory = device->backend->load_kernel(loaded, device, entry);
    pthread_mutex_unlock(&lock);
    return has_memory;
}
