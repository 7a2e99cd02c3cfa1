#include "launch/kernel.h"

#include "backend/cuda/variables.h"
#include "device/device.h"
#include "launch/abi.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct kernel_state {
    ferry_detail_layout layout;
    _Atomic(ferry_native_kernel *) natives;
} kernel_state;

/* libomptarget keeps its own modules to itself, so an image is loaded once more. That module has
 * its own copy of every variable, so a kernel that uses one must not run from it. */
typedef struct loaded_image {
    uint64_t image_id;
    const ferry_device *device;
    ferry_cuda_module *module;
    bool prepared;
    bool is_settled; /* the driver had the memory to try both */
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
    if (image == NULL) {
        image = malloc(sizeof *image);
        if (image == NULL) {
            return NULL;
        }
        *image =
            (loaded_image){.image_id = entry->image_id, .device = device, .next = loaded_images};
        loaded_images = image;
    }
    if (!image->is_settled) {
        size_t shortages = ferry_cuda_shortages();
        image->module =
            image->module != NULL ? image->module : ferry_cuda_load(device->cuda, entry->image);
        image->prepared = image->module != NULL && ferry_prepare_module(device, image->module);
        image->is_settled = ferry_cuda_shortages() == shortages;
    }
    return image;
}

/* The one reason that is not kept, since it says nothing of the kernel. */
static const char lacks_memory[] = "host memory has run out";

/* Returns NULL, or why the kernel cannot go on a stream, which may end in `*variable`. The lock is
 * held. */
static const char *look_up(ferry_native_kernel *native, const char **variable,
                           const ferry_detail_kernel *kernel) {
    ferry_entry_point entry;
    const char *why_not = ferry_find_entry_point(&entry, kernel);
    if (why_not != NULL) {
        return why_not;
    }
    const loaded_image *image = load(&entry, native->device);
    if (image == NULL) {
        return lacks_memory;
    }
    if (image->module != NULL) {
        native->function =
            ferry_cuda_find(native->device->cuda, image->module, entry.name, &native->limits);
    }
    if (native->function == NULL) {
        return "the driver did not load its code";
    }
    native->parameter_words = entry.parameter_words;
    native->first_args_word = entry.first_args_word;
    if (!image->prepared) {
        return "it has an OpenMP device runtime that Ferry does not know";
    }
    static const char *const reasons[] = {
        [ferry_uses_no_variable] = NULL,
        [ferry_may_use_variable] = "it may use the device variable ",
        [ferry_image_not_understood] = "Ferry cannot tell which variables it uses",
        [ferry_search_lacks_memory] = lacks_memory};
    return reasons[ferry_search_for_variable(variable, entry.image, entry.image_bytes, entry.name)];
}

/* Returns NULL if memory has run out, on the host or the GPU. The lock is held. */
static ferry_native_kernel *describe(const char *call, const ferry_detail_kernel *kernel,
                                     const ferry_device *device) {
    ferry_native_kernel *native = calloc(1, sizeof *native);
    if (native == NULL) {
        return NULL;
    }
    native->device = device;
    const char *variable = NULL;
    size_t shortages = ferry_cuda_shortages();
    const char *why_not = look_up(native, &variable, kernel);
    if (why_not == lacks_memory || ferry_cuda_shortages() != shortages) {
        free(native);
        return NULL;
    }
    if (why_not != NULL) {
        (void)snprintf(native->fallback_reason, sizeof native->fallback_reason,
                       "%.100s goes through the OpenMP runtime, since %s%s", call, why_not,
                       variable != NULL ? variable : "");
    }
    return native;
}

static ferry_native_kernel *known_on(const kernel_state *state, const ferry_device *device) {
    ferry_native_kernel *native = state->natives;
    while (native != NULL && native->device != device) {
        native = native->next;
    }
    return native;
}

const ferry_native_kernel *ferry_kernel_on(const char *call, ferry_detail_kernel *kernel,
                                           const ferry_device *device) {
    kernel_state *state = state_of(kernel);
    ferry_native_kernel *native = state != NULL ? known_on(state, device) : NULL;
    if (state == NULL || native != NULL) {
        return native;
    }
    pthread_mutex_lock(&lock);
    native = known_on(state, device);
    if (native == NULL) {
        native = describe(call, kernel, device);
        if (native != NULL) {
            native->next = state->natives;
            state->natives = native;
        }
    }
    pthread_mutex_unlock(&lock);
    return native;
}
