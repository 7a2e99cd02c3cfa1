#include "launch/kernel.h"

#include "device/device.h"
#include "launch/abi.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct kernel_state {
    ferry_detail_layout layout;
    _Atomic(ferry_native_kernel *) natives;
} kernel_state;

/* libomptarget keeps its own modules to itself, so an image is loaded once more. */
typedef struct loaded_image {
    uint64_t image_id;
    const ferry_device *device;
    ferry_cuda_module *module;
    struct loaded_image *next;
} loaded_image;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static loaded_image *loaded_images;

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

/* The lock is held. */
static const loaded_image *load(const ferry_entry_point *entry, const ferry_device *device) {
    loaded_image *image = loaded_images;
    while (image != NULL && (image->image_id != entry->image_id || image->device != device)) {
        image = image->next;
    }
    if (image != NULL) {
        return image;
    }
    image = malloc(sizeof *image);
    if (image != NULL) {
        *image = (loaded_image){entry->image_id, device,
                                ferry_cuda_load(device->cuda, entry->image), loaded_images};
        loaded_images = image;
    }
    return image;
}

/* The lock is held. */
static void look_up(ferry_native_kernel *native, const ferry_detail_kernel *kernel) {
    ferry_entry_point entry;
    native->why_unknown = ferry_find_entry_point(&entry, kernel);
    if (native->why_unknown != NULL) {
        return;
    }
    const loaded_image *image = load(&entry, native->device);
    if (image != NULL && image->module != NULL) {
        native->function =
            ferry_cuda_find(native->device->cuda, image->module, entry.name, &native->limits);
    }
    if (native->function == NULL) {
        native->why_unknown = "the driver did not load its code";
    }
}

static ferry_native_kernel *known_on(const kernel_state *state, const ferry_device *device) {
    ferry_native_kernel *native = state->natives;
    while (native != NULL && native->device != device) {
        native = native->next;
    }
    return native;
}

const ferry_native_kernel *ferry_kernel_on(ferry_detail_kernel *kernel,
                                           const ferry_device *device) {
    kernel_state *state = state_of(kernel);
    ferry_native_kernel *native = state != NULL ? known_on(state, device) : NULL;
    if (state == NULL || native != NULL) {
        return native;
    }
    pthread_mutex_lock(&lock);
    native = known_on(state, device);
    if (native == NULL) {
        native = malloc(sizeof *native);
        if (native != NULL) {
            *native = (ferry_native_kernel){.device = device, .next = state->natives};
            look_up(native, kernel);
            state->natives = native;
        }
    }
    pthread_mutex_unlock(&lock);
    return native;
}
