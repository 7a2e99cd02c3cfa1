/* A device, and the table through which a back end serves it.
 *
 * Any thread may make any call. One that returns text gives NULL if it worked, and else the
 * reason, which is `ferry_out_of_memory` itself if memory was short. */
#ifndef FERRY_BACKEND_DEVICE_H
#define FERRY_BACKEND_DEVICE_H

#include <ferry/detail/launch.h>
#include <ferry/device.h>
#include <stdatomic.h>

extern const char ferry_out_of_memory[];

typedef struct ferry_device_backend ferry_device_backend;

struct ferry_device {
    const ferry_device_backend *backend;
    void *context; /* the back end's own */
    ferry_device_kind kind;
    int omp_number;
    size_t index;   /* for ferry_device_get() */
    size_t ordinal; /* the number in its name */
    char name[32];
    char model[128];
    uint32_t architecture; /* of a GPU's image, as FERRY_DETAIL_ARCHITECTURE numbers them */
    size_t resident_warps; /* of a whole GPU; 0 if OpenMP does not say */
    size_t memory_total;   /* 0 if the back end cannot tell */
    size_t compute_units;
    size_t max_group_size;
    size_t max_shared_bytes; /* for a kernel that OpenMP launches */
    size_t max_blocks;       /* in one launch, over all dimensions */

    /* The user may change these at any time. */
    _Atomic size_t max_group_count[3];
    _Atomic size_t stack_bytes;
    _Atomic uint32_t warp_width;
};

/* Far more than any node has. Layers above keep their own state in tables of this size. */
enum { ferry_max_devices = 128 };

typedef enum ferry_open_result {
    ferry_opened,
    ferry_not_served, /* it is another back end's */
    ferry_has_no_code,
    ferry_is_full
} ferry_open_result;

typedef struct ferry_copy_side {
    const ferry_device *device; /* the host, for pinned memory */
    void *pointer;
    size_t pitch, plane_pitch; /* in bytes; each means nothing if its count is 1 */
    bool pinned;
} ferry_copy_side;

/* `planes` planes of `count` runs of `run` bytes. */
typedef struct ferry_strided_copy {
    ferry_copy_side dst, src;
    size_t run, count, planes;
} ferry_strided_copy;

/* What a driver knows of an address. Managed memory counts as pinned, since the host and every GPU
 * reach it. */
typedef struct ferry_memory_class {
    enum { ferry_class_pageable, ferry_class_pinned, ferry_class_device } kind;
    ferry_device *device; /* of device memory; NULL if Ferry cannot use that GPU */
    char *begin;          /* of the allocation */
    size_t bytes;
} ferry_memory_class;

/* The GPU code of a kernel, as libomptarget was given it. */
typedef struct ferry_entry_point {
    const char *unknown_because; /* NULL if the rest is known */
    const void *image;           /* an ELF file */
    size_t image_bytes;
    uint64_t image_id;         /* never used again, unlike its address */
    const void *variable_list; /* the host's FERRY_VARIABLE_LIST for that image, or NULL */
    const char *name;
    size_t parameter_words, first_args_word; /* the other parameters may be zeros */
} ferry_entry_point;

enum { ferry_max_parameter_words = ferry_detail_max_args_words + 8 };

/* A kernel on one GPU. */
typedef struct ferry_loaded_kernel {
    size_t max_group_size; /* that its registers allow; 0 if its limits are not known */
    size_t static_shared_bytes;
    size_t registers; /* of each item; 0 if that is not known */
    void *function;   /* the driver's own handle */
    size_t parameter_words, first_args_word;
    bool may_start_early; /* it waits for the kernel before it by itself */
    const char *obstacle; /* why the driver cannot launch it, or why its limits are not known */
    const char *variable; /* a name that completes `obstacle`, or NULL */
} ferry_loaded_kernel;

/* What a thread had before it entered a device. All zeros restores nothing. */
typedef struct ferry_saved_context {
    void (*leave)(const struct ferry_saved_context *saved);
    void *context;
    int mode;
    bool restores_context, restores_mode;
} ferry_saved_context;

struct ferry_device_backend {
    const char *name;
    const struct ferry_stream_backend *streams; /* that its queues have by default */
    bool has_cuda_pointers;                     /* which other libraries for CUDA can take */

    /* Takes on the OpenMP device that `memory` belongs to, and may set `device->context`. The host,
     * which is always there, lacks it. */
    ferry_open_result (*open)(ferry_device *device, void *memory);
    /* Sets the model and the limits, once the device has its kind and its final address. */
    void (*describe)(ferry_device *device);

    /* Pinned memory is the host's, and kernels reach it at the same address. */
    const char *(*allocate)(void **memory, const ferry_device *device, size_t bytes, bool pinned);
    void (*free)(const ferry_device *device, void *memory, bool pinned);
    /* 0 if it cannot tell. */
    size_t (*free_memory)(const ferry_device *device);
    /* These two block, and return whether they worked. */
    bool (*copy)(const ferry_strided_copy *copy);
    bool (*set)(const ferry_device *device, void *memory, unsigned char value, size_t bytes);
    /* Whether a kernel can follow a pointer that is not known to be the device's own. */
    bool (*reaches)(const ferry_device *device, const void *pointer);

    /* OpenMP's table of mappings. The first gives the twin of a host address, or NULL. The host
     * maps nothing, and lacks the other two. */
    void *(*mapped)(const ferry_device *device, const void *host);
    bool (*associate)(const ferry_device *device, const void *host, void *twin, size_t bytes);
    void (*disassociate)(const ferry_device *device, const void *host);

    /* For GPUs. False only if memory has run out. Calls do not overlap. */
    bool (*load_kernel)(ferry_loaded_kernel *loaded, const ferry_device *device,
                        const ferry_entry_point *entry);

    /* The rest need a driver, and may be NULL. */

    /* Whether the machine has such a GPU, even if it cannot be used; and why it cannot. */
    bool (*has_gpus)(void);
    void (*explain_absence)(char *text, size_t capacity);
    /* Whether the GPU that OpenMP gives that number, if it is one of the back end's, has no room
     * for code. It calls nothing of OpenMP's. */
    bool (*lacks_room)(int omp_number);
    const char *(*pin)(const ferry_device *device, void *memory, size_t bytes);
    void (*unpin)(const ferry_device *device, void *memory);
    /* It knows the memory of all the back end's devices. */
    ferry_memory_class (*classify)(const ferry_device *device, const void *pointer);
    /* Comes before a copy between two of the back end's devices. */
    void (*connect)(const ferry_device *one, const ferry_device *other);
    /* The fault that has ruined the device for good, if a call has met one. */
    const char *(*fault)(const ferry_device *device);
    /* Whether the program has reset it, which destroys its streams. */
    bool (*is_reset)(const ferry_device *device);
    /* Whether the driver's waits spin or sleep, for the whole process. */
    void (*set_spinning)(const ferry_device *device, bool spinning);
    /* Makes the device the driver's current one on this thread, until ferry_leave_device(). With
     * NULL it only notes which one is. */
    ferry_saved_context (*enter)(const ferry_device *device);
};

static inline void *ferry_mapped_on(const ferry_device *device, const void *host) {
    return device->backend->mapped(device, host);
}

static inline const char *ferry_device_fault(const ferry_device *device) {
    return device->backend->fault != NULL ? device->backend->fault(device) : NULL;
}

static inline ferry_saved_context ferry_enter_device(const ferry_device *device) {
    return device->backend->enter != NULL ? device->backend->enter(device)
                                          : (ferry_saved_context){0};
}

static inline void ferry_leave_device(const ferry_saved_context *saved) {
    if (saved->leave != NULL) {
        saved->leave(saved);
    }
}

/* Whether the range was all pinned at once. A driver copies none that spans two registrations. */
static inline bool ferry_class_is_pinned(ferry_memory_class memory, const void *pointer,
                                         size_t bytes) {
    size_t offset = (uintptr_t)pointer - (uintptr_t)memory.begin;
    return memory.kind == ferry_class_pinned && offset < memory.bytes &&
           bytes <= memory.bytes - offset;
}

#endif
