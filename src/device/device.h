/* The devices that Ferry has found. */
#ifndef FERRY_DEVICE_DEVICE_H
#define FERRY_DEVICE_DEVICE_H

#include "backend/stream.h"

ferry_device *ferry_host_device(void);

/* The first GPU, or NULL. */
ferry_device *ferry_first_gpu(void);

/* These two do not start the search for devices. The second gives NULL before it has ended. */
bool ferry_devices_are_known(void);
ferry_device *ferry_discovered_device(int omp_number);

/* The device that pins memory for all: the first GPU, or else the host. */
ferry_device *ferry_pinning_device(void);

/* The streams for a queue that is made with these flags, or NULL if the device has none such. */
const ferry_stream_backend *ferry_streams_for(const ferry_device *device, unsigned flags);

/* The back ends that call a vendor's driver, and then NULL. */
extern const ferry_device_backend *const ferry_vendor_backends[];

/* Applies $FERRY_WAIT, once, unless the program has chosen a mode itself. */
void ferry_waiting_start(void);

/* Fills `devices` in the order of ferry_device_get(), and returns their number. */
size_t ferry_discover_devices(ferry_device *devices);

/* OpenMP's number for the first device that was left out for lack of memory, or -1. */
int ferry_full_device(void);

/* Writes why there is no usable device of a kind, and the remedy. */
void ferry_explain_absence(char *text, size_t capacity, ferry_device_kind kind);

#endif
