/* Finds whether a kernel can reach a variable of the program's. */
#ifndef FERRY_BACKEND_CUDA_VARIABLES_H
#define FERRY_BACKEND_CUDA_VARIABLES_H

#include <stdbool.h>
#include <stddef.h>

/* The variable through which libomptarget sets up OpenMP's device runtime in a module. */
static const char ferry_environment_symbol[] = "__omp_rtl_device_environment";

typedef enum ferry_search_result {
    ferry_uses_no_variable,
    ferry_may_use_variable, /* of the program's, whose name is then in `*variable` */
    ferry_image_not_understood,
    ferry_search_lacks_memory
} ferry_search_result;

/* If it `has_pointers` that are set, what it finds through those does not count. */
ferry_search_result ferry_search_for_variable(const char **variable, const void *image,
                                              size_t bytes, const char *kernel, bool has_pointers);

#endif
