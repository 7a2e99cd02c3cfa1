/* libomptarget's private interface. abi.c, binaries.c, mapping.c and twins.c hold all that Ferry
 * knows of it, and see it through the linker's --wrap. */
#ifndef FERRY_LAUNCH_ABI_H
#define FERRY_LAUNCH_ABI_H

#include "backend/cuda/device.h"

#include <ferry/detail/launch.h>

/* The GPU code of a kernel. */
typedef struct ferry_entry_point {
    const void *image; /* an ELF file for NVIDIA GPUs */
    size_t image_bytes;
    uint64_t image_id; /* never used again, unlike its address */
    const char *name;
    size_t parameter_words, first_args_word; /* the other parameters may be zeros */
} ferry_entry_point;

enum { ferry_max_parameter_words = ferry_detail_max_args_words + 8 };

/* Returns NULL, or why it is not known. */
const char *ferry_find_entry_point(ferry_entry_point *entry, const ferry_detail_kernel *kernel);

/* Sets up the OpenMP device runtime in a module that libomptarget did not load. */
bool ferry_prepare_module(const ferry_device *device, ferry_cuda_module *module);

/* Whether a symbol of an image only describes a kernel or the device to that runtime. */
bool ferry_is_runtime_description(const char *symbol);

#endif
