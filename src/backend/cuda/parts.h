/* The functions of the two tables that have files of their own. */
#ifndef FERRY_BACKEND_CUDA_PARTS_H
#define FERRY_BACKEND_CUDA_PARTS_H

#include "backend/cuda/driver.h"

/* memory.c */
const char *ferry_cuda_allocate(void **memory, const ferry_device *device, size_t bytes,
                                bool pinned);
void ferry_cuda_free(const ferry_device *device, void *memory, bool pinned);
size_t ferry_cuda_free_memory(const ferry_device *device);
bool ferry_cuda_copy(const ferry_strided_copy *copy);
bool ferry_cuda_set(const ferry_device *device, void *memory, unsigned char value, size_t bytes);
bool ferry_cuda_reaches(const ferry_device *device, const void *pointer);
void *ferry_cuda_mapped(const ferry_device *device, const void *host);
bool ferry_cuda_associate(const ferry_device *device, const void *host, void *twin, size_t bytes);
void ferry_cuda_disassociate(const ferry_device *device, const void *host);
const char *ferry_cuda_pin(const ferry_device *device, void *memory, size_t bytes);
void ferry_cuda_unpin(const ferry_device *device, void *memory);
ferry_memory_class ferry_cuda_classify(const ferry_device *device, const void *pointer);
/* The driver's number for the GPU that holds `pointer`, or -1. It needs no context. */
int ferry_cuda_ordinal_of(const void *pointer);

/* device.c: the device that has such a number, or NULL. */
ferry_device *ferry_cuda_device(int ordinal);

/* peers.c */
void ferry_cuda_connect(const ferry_device *one, const ferry_device *other);

/* modules.c */
bool ferry_cuda_load_kernel(ferry_loaded_kernel *loaded, const ferry_device *device,
                            const ferry_entry_point *entry);

/* pointers.c: sets the module's pointers to libomptarget's variables. Returns whether it could. */
bool ferry_cuda_share_variables(const ferry_device *device, CUmodule module, const void *host_list);

/* A stream that records a graph has no handle. */
typedef struct ferry_cuda_stream {
    ferry_stream base;
    CUstream handle;
    CUgraph graph;
    CUgraphNode last_node, last_kernel;
} ferry_cuda_stream;

/* operations.c */
const char *ferry_cuda_issue_launch(ferry_stream *stream, const ferry_gpu_launch *launch);
const char *ferry_cuda_launch_words(ferry_stream *stream, const ferry_word_launch *launch,
                                    const uint64_t *words);
bool ferry_cuda_accepts_copy(const ferry_stream *stream, const ferry_strided_copy *copy);
bool ferry_cuda_is_fast_at(const ferry_strided_copy *copy, size_t word_bytes);
const char *ferry_cuda_issue_copy(ferry_stream *stream, const char *call,
                                  const ferry_strided_copy *copy, bool takes_source);

#endif
