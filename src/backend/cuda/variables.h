/* Reads the ELF image of a GPU's code. */
#ifndef FERRY_BACKEND_CUDA_VARIABLES_H
#define FERRY_BACKEND_CUDA_VARIABLES_H

#include <stdbool.h>
#include <stddef.h>

bool ferry_is_nvidia_image(const void *image, size_t bytes);

typedef enum ferry_search_result {
    ferry_uses_no_variable,
    ferry_may_use_variable, /* of the program's, whose name is then in `*variable` */
    ferry_image_not_understood,
    ferry_search_lacks_memory
} ferry_search_result;

ferry_search_result ferry_search_for_variable(const char **variable, const void *image,
                                              size_t bytes, const char *kernel);

/* Whether the kernel has a call through a pointer to a function. */
bool ferry_kernel_calls_pointers(const void *image, size_t bytes, const char *kernel);

#endif
