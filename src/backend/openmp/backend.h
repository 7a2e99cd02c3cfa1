/* The back end that calls OpenMP alone. Its streams serve any device. The rest of it serves CPU
 * devices, and any GPU that has no back end of its own. */
#ifndef FERRY_BACKEND_OPENMP_BACKEND_H
#define FERRY_BACKEND_OPENMP_BACKEND_H

#include "backend/stream.h"

extern const ferry_device_backend ferry_openmp_backend;
extern const ferry_stream_backend ferry_openmp_streams;

#endif
