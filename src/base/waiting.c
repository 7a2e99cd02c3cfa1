#include "base/waiting.h"

#include <stdatomic.h>

/* Waking a sleeper takes tens of microseconds, which is 1% of the first of these. Work on a CPU
 * needs the cores itself. */
enum { gpu_spin_ns = 5000000, cpu_spin_ns = 50000, idle_spin_ns = 100000 };

static _Atomic ferry_wait_mode wait_mode;
static atomic_bool may_spin;

void ferry_store_wait_mode(ferry_wait_mode mode, size_t cores) {
    wait_mode = mode;
    may_spin = mode != FERRY_WAIT_SLEEP && cores > 1;
}

ferry_wait_mode ferry_current_wait_mode(void) {
    return wait_mode;
}

uint64_t ferry_wait_spin_ns(ferry_device_kind kind) {
    if (wait_mode == FERRY_WAIT_SPIN) {
        return UINT64_MAX;
    }
    if (!may_spin) {
        return 0;
    }
    return kind == FERRY_DEVICE_GPU ? gpu_spin_ns : cpu_spin_ns;
}

uint64_t ferry_idle_spin_ns(void) {
    return may_spin ? idle_spin_ns : 0;
}
