/* Chooses among the back ends. A new vendor's needs only a place in this list. */
#include "backend/openmp/backend.h"
#include "base/settings.h"
#include "device/device.h"

#if FERRY_DETAIL_HAVE_CUDA
#include "backend/cuda/backend.h"
#endif

const ferry_device_backend *const ferry_vendor_backends[] = {
#if FERRY_DETAIL_HAVE_CUDA
    &ferry_cuda_backend,
#endif
    NULL};

const ferry_stream_backend *ferry_streams_for(const ferry_device *device, unsigned flags) {
    const ferry_stream_backend *own = device->backend->streams;
    if ((flags & FERRY_QUEUE_STREAM_ENGINE) != 0) {
        return own->engine == FERRY_ENGINE_STREAM ? own : NULL;
    }
    bool wants_tasks =
        (flags & FERRY_QUEUE_TASK_ENGINE) != 0 || !ferry_settings_get()->prefers_streams;
    return wants_tasks ? &ferry_openmp_streams : own;
}
