#include "device/waiting.h"

#include "base/call.h"
#include "base/settings.h"
#include "device/device.h"

#include <pthread.h>

/* Waking a sleeper takes tens of microseconds, which is 1% of the first of these. Work on a CPU
 * needs the cores itself. */
enum { gpu_spin_ns = 5000000, cpu_spin_ns = 50000, idle_spin_ns = 100000 };

static _Atomic ferry_wait_mode wait_mode;

static void apply(ferry_wait_mode mode) {
    wait_mode = mode;
    for (size_t index = 0; index < ferry_device_count(); index++) {
        ferry_cuda_context *cuda = ferry_device_get(index)->cuda;
        if (cuda != NULL) {
            ferry_cuda_set_spinning(cuda, mode != FERRY_WAIT_SLEEP);
        }
    }
}

static void apply_setting(void) {
    apply(ferry_settings_get()->wait_mode);
}

void ferry_waiting_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, apply_setting);
}

ferry_status ferry_set_wait_mode(ferry_wait_mode mode) {
    FERRY_CALL();
    if (mode != FERRY_WAIT_AUTO && mode != FERRY_WAIT_SPIN && mode != FERRY_WAIT_SLEEP) {
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__,
                          "mode is %d; use FERRY_WAIT_AUTO, FERRY_WAIT_SPIN or FERRY_WAIT_SLEEP",
                          (int)mode);
    }
    ferry_waiting_start();
    apply(mode);
    return FERRY_OK;
}

ferry_wait_mode ferry_current_wait_mode(void) {
    return wait_mode;
}

static bool may_spin(void) {
    return wait_mode != FERRY_WAIT_SLEEP && ferry_host_device()->compute_units > 1;
}

uint64_t ferry_wait_spin_ns(const ferry_device *device) {
    if (wait_mode == FERRY_WAIT_SPIN) {
        return UINT64_MAX;
    }
    if (!may_spin()) {
        return 0;
    }
    return device->kind == FERRY_DEVICE_GPU ? gpu_spin_ns : cpu_spin_ns;
}

uint64_t ferry_idle_spin_ns(void) {
    return may_spin() ? idle_spin_ns : 0;
}
