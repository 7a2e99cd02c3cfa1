/* What the runtime learns about a kernel at its first launch. */
#ifndef FERRY_LAUNCH_KERNEL_H
#define FERRY_LAUNCH_KERNEL_H

#include "backend/device.h"

#include <ferry/detail/launch.h>
#include <stdatomic.h>

typedef struct ferry_pointer_field {
    uint16_t offset;    /* in the argument block */
    uint8_t argument;   /* counting from 1, after the item */
    bool may_write;     /* its type is not seen to point to const */
    bool is_function;   /* its type is seen to point to a function; a typedef hides that */
    const char *member; /* its name in a struct, or NULL if it is the argument itself */
} ferry_pointer_field;

struct ferry_detail_layout {
    const char *args;
    unsigned argument_count, argument;
    size_t count;
    ferry_pointer_field pointers[ferry_detail_max_args_words];
};

/* Finds the pointers in a kernel's argument block. */
void ferry_read_layout(ferry_detail_layout *layout, const ferry_detail_kernel *kernel);

/* `arguments` is an argument block after its grid. */
const void *ferry_pointer_in(const void *arguments, ferry_pointer_field field);

/* A kernel on one GPU. */
typedef struct ferry_gpu_kernel {
    const ferry_device *device;
    ferry_loaded_kernel loaded;
    char fallback_reason[320]; /* its obstacle in full, or "" */
    struct ferry_gpu_kernel *next;
} ferry_gpu_kernel;

/* Each is worked out once and then kept. They return NULL if memory has run out. */
const ferry_detail_layout *ferry_kernel_layout(ferry_detail_kernel *kernel);
const ferry_gpu_kernel *ferry_kernel_on(const char *call, ferry_detail_kernel *kernel,
                                        const ferry_device *device);

/* The back end's `load_kernel`, for any thread. */
bool ferry_load_entry_point(ferry_loaded_kernel *loaded, const ferry_device *device,
                            const ferry_entry_point *entry);

#endif
