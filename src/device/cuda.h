/* The CUDA driver, which is loaded at run time. cuda.c holds all that Ferry knows of it.
 *
 * Any thread may make any call; its own current context is left as it was.
 */
#ifndef FERRY_DEVICE_CUDA_H
#define FERRY_DEVICE_CUDA_H

#include <ferry/status.h>

typedef struct ferry_cuda_context ferry_cuda_context;
typedef struct ferry_cuda_module ferry_cuda_module;
typedef struct ferry_cuda_function ferry_cuda_function;

typedef struct ferry_cuda_gpu {
    char model[128];
    int architecture; /* 90 for sm_90 */
    size_t memory_total, compute_units;
    size_t max_shared_bytes, max_shared_bytes_on_request;
} ferry_cuda_gpu;

/* Describes the driver's first GPU. Returns NULL, or else why there is none. */
const char *ferry_cuda_first_gpu(ferry_cuda_gpu *gpu);

/* The primary context of the GPU that holds `memory`, which is libomptarget's too; or NULL. */
ferry_cuda_context *ferry_cuda_open(ferry_cuda_gpu *gpu, const void *memory);

size_t ferry_cuda_free_memory(ferry_cuda_context *context);

/* Whether the driver's waits spin or sleep, for the whole process. */
void ferry_cuda_set_spinning(ferry_cuda_context *context, bool spinning);

/* Whether a kernel can reach `pointer`, as far as the driver says. */
bool ferry_cuda_reaches(ferry_cuda_context *context, const void *pointer);

typedef struct ferry_cuda_function_limits {
    size_t max_group_size, static_shared_bytes;
} ferry_cuda_function_limits;

/* Each returns NULL if the driver refuses. A module is never unloaded. */
ferry_cuda_module *ferry_cuda_load(ferry_cuda_context *context, const void *image);
ferry_cuda_function *ferry_cuda_find(ferry_cuda_context *context, ferry_cuda_module *module,
                                     const char *name, ferry_cuda_function_limits *limits);

#endif
