/* Reads the ELF image of a GPU's code. */
#ifndef FERRY_LAUNCH_IMAGE_H
#define FERRY_LAUNCH_IMAGE_H

#include <stdbool.h>
#include <stddef.h>

bool ferry_is_nvidia_image(const void *image, size_t bytes);

/* Whether `kernel` is sure to use no variable of the program's. If not, `*variable` is the name of
 * one that it may use, or NULL if the image is not understood. */
bool ferry_kernel_is_stateless(const char **variable, const void *image, size_t bytes,
                               const char *kernel);

#endif
