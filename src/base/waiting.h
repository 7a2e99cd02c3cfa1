/* How long threads spin before they sleep. */
#ifndef FERRY_BASE_WAITING_H
#define FERRY_BASE_WAITING_H

#include <ferry/device.h>
#include <ferry/queue.h>

void ferry_store_wait_mode(ferry_wait_mode mode, size_t cores);
ferry_wait_mode ferry_current_wait_mode(void);

/* For a thread that waits for work on that kind of device. */
uint64_t ferry_wait_spin_ns(ferry_device_kind kind);
/* For one of Ferry's threads that has run out of work. It is short in every mode. */
uint64_t ferry_idle_spin_ns(void);

#endif
