/* How long threads spin before they sleep. */
#ifndef FERRY_DEVICE_WAITING_H
#define FERRY_DEVICE_WAITING_H

#include <ferry/queue.h>

/* Applies $FERRY_WAIT, once, unless the program has chosen a mode itself. */
void ferry_waiting_start(void);

ferry_wait_mode ferry_current_wait_mode(void);

/* For a thread that waits for work on `device`. */
uint64_t ferry_wait_spin_ns(const ferry_device *device);

/* For one of Ferry's threads that has run out of work. It is short in every mode. */
uint64_t ferry_idle_spin_ns(void);

#endif
