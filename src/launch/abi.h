/* libomptarget's private interface. abi.c holds all that Ferry knows of it, and sees it through the
 * linker's --wrap, which the CMake target sets. */
#ifndef FERRY_LAUNCH_ABI_H
#define FERRY_LAUNCH_ABI_H

#include <ferry/detail/launch.h>

/* The GPU code of a kernel. */
typedef struct ferry_entry_point {
    const void *image; /* an ELF file for NVIDIA GPUs */
    size_t image_bytes;
    uint64_t image_id; /* never used again, unlike its address */
    const char *name;
} ferry_entry_point;

/* Returns NULL, or why it is not known. */
const char *ferry_find_entry_point(ferry_entry_point *entry, const ferry_detail_kernel *kernel);

#endif
