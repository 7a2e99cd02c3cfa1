#include "backend/cpu.h"

#include "base/settings.h"
#include "base/system.h"

#include <omp.h>

void ferry_describe_cpu(ferry_device *device) {
    enum { shared_bytes = 256 << 10 };
    ferry_system_model(device->model, sizeof device->model);
    device->memory_total = ferry_system_memory_total();
    device->compute_units = (size_t)omp_get_num_procs();
    device->max_shared_bytes = shared_bytes;
    device->warp_width = ferry_settings_get()->cpu_warp_width;
}
