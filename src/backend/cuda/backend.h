/* The back end for NVIDIA GPUs, which loads CUDA's driver at run time. No call changes the
 * current context of its thread. */
#ifndef FERRY_BACKEND_CUDA_BACKEND_H
#define FERRY_BACKEND_CUDA_BACKEND_H

#include "backend/stream.h"

extern const ferry_device_backend ferry_cuda_backend;
extern const ferry_stream_backend ferry_cuda_streams;

#endif
