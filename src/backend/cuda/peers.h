/* Without peer access, copies between two GPUs go through the host and miss their own link. */
#ifndef FERRY_BACKEND_CUDA_PEERS_H
#define FERRY_BACKEND_CUDA_PEERS_H

#include <ferry/device.h>

/* Comes before a copy between two NVIDIA GPUs. Only the first call for a pair does anything. */
void ferry_join_gpus(const ferry_device *one, const ferry_device *other);

#endif
