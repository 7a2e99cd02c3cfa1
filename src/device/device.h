/* What the runtime knows of a device. */
#ifndef FERRY_DEVICE_DEVICE_H
#define FERRY_DEVICE_DEVICE_H

#include "backend/cuda/device.h"

#include <ferry/queue.h>
#include <stdatomic.h>

struct ferry_device {
    ferry_device_kind kind;
    int omp_number;
    size_t index;   /* for ferry_device_get() */
    size_t ordinal; /* the number in its name */
    char name[32];
    char model[128];
    size_t memory_total;
    size_t compute_units;
    size_t max_group_size;
    size_t max_shared_bytes, max_shared_bytes_on_stream;
    size_t max_blocks;        /* in one launch, over all dimensions */
    ferry_cuda_context *cuda; /* NULL unless it is an NVIDIA GPU */
    int cuda_ordinal;

    /* The user may change these at any time. */
    _Atomic size_t max_group_count[3];
    _Atomic size_t stack_bytes;
    _Atomic uint32_t warp_width;
};

/* Far more than any node has. Layers above keep their own state in tables of this size. */
enum { ferry_max_devices = 128 };

ferry_device *ferry_host_device(void);

/* The first GPU, or NULL. */
ferry_device *ferry_first_gpu(void);

/* These two do not start the search for devices. The second gives NULL before it has ended. */
bool ferry_devices_are_known(void);
ferry_device *ferry_discovered_device(int omp_number);

/* By the driver's number. NULL if Ferry cannot use that GPU. */
ferry_device *ferry_gpu_with_ordinal(int ordinal);

/* The device that pins memory for all: the first GPU, or else the host. */
ferry_device *ferry_pinning_device(void);

/* Whether a queue that is made without an engine flag gets a stream. */
bool ferry_device_prefers_streams(const ferry_device *device);

/* What the device says is free now, or 0 if it does not say. */
size_t ferry_device_free_memory(const ferry_device *device);

/* Fills `devices` in the order of ferry_device_get(), and returns their number. */
size_t ferry_discover_devices(ferry_device *devices);

/* OpenMP's number for the first device that was left out for lack of memory, or -1. */
int ferry_full_device(void);

/* Writes why there is no usable device of a kind, and the remedy. */
void ferry_explain_absence(char *text, size_t capacity, ferry_device_kind kind);

#endif
