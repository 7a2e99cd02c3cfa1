/* Calls of the CUDA driver, as a program's own would be. Any thread may make them. */
#ifndef TEST_GPU_SUPPORT_DRIVER_H
#define TEST_GPU_SUPPORT_DRIVER_H

#include <ferry/cuda.h>

/* A function of the driver that the process has loaded, or NULL. */
void *driver_function(const char *name);

/* cuda.h makes some names macros for those of later versions. */
#define DRIVER(name) ((__typeof__(name) *)driver_function(FERRY_DETAIL_STRING(name)))

typedef struct cell_setting {
    uint32_t *cells;
    size_t count;
    uint32_t value;
} cell_setting;

/* Puts a cell_setting on the stream. It suits ferry_enqueue_cuda(). */
ferry_status set_cells_on_stream(struct CUstream_st *stream, void *setting);

#endif
