/* Sets the wait mode, for Ferry and for the drivers. */
#include "base/waiting.h"
#include "base/call.h"
#include "base/settings.h"
#include "device/device.h"

#include <pthread.h>

static void apply(ferry_wait_mode mode) {
    ferry_store_wait_mode(mode, ferry_host_device()->compute_units);
    for (size_t index = 0; index < ferry_device_count(); index++) {
        const ferry_device *device = ferry_device_get(index);
        if (device->backend->set_spinning != NULL) {
            device->backend->set_spinning(device, mode != FERRY_WAIT_SLEEP);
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
