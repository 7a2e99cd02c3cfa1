/* Copies and GPU launches that block, as a worker or a task makes them. */
#ifndef FERRY_BACKEND_RUN_H
#define FERRY_BACKEND_RUN_H

#include "backend/stream.h"

ferry_status ferry_run_copy(const char *call, const ferry_strided_copy *copy);
ferry_status ferry_run_on_gpu(const ferry_device *device, const ferry_gpu_launch *launch);

/* A flat copy, which notes no failure. Returns whether it worked. */
bool ferry_copy_now(ferry_copy_side dst, ferry_copy_side src, size_t bytes);

/* The status for the text that a back end returned. */
ferry_status ferry_backend_status(const char *call, const ferry_device *device, const char *error);
/* libomptarget would abort on a GPU that has faulted. */
ferry_status ferry_check_unfaulted(const char *call, const ferry_device *device);

#endif
