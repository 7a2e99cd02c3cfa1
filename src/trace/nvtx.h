/* Ranges for NVIDIA's profilers. Without NVTX's headers the build has none. */
#ifndef FERRY_TRACE_NVTX_H
#define FERRY_TRACE_NVTX_H

#include "trace/trace.h"

/* Whether a profiler is listening. The others are only for then. */
extern bool ferry_nvtx_is_on;

void ferry_nvtx_push(const ferry_operation *operation);
void ferry_nvtx_pop(void);

#endif
