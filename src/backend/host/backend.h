/* The back end of OpenMP's initial device, which needs no libomptarget. */
#ifndef FERRY_BACKEND_HOST_BACKEND_H
#define FERRY_BACKEND_HOST_BACKEND_H

#include "backend/stream.h"

extern const ferry_device_backend ferry_host_backend;
extern const ferry_stream_backend ferry_host_streams;

#endif
