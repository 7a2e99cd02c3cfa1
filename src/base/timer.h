/* Calls that are made about a second later, to give back memory that has gone unused. */
#ifndef FERRY_BASE_TIMER_H
#define FERRY_BASE_TIMER_H

#include <stdbool.h>
#include <stdint.h>

/* It is never freed, and starts as zeros but for `expire`. */
typedef struct ferry_timer {
    void (*expire)(struct ferry_timer *timer);
    uint64_t due_ns; /* 0 while it is not running */
    struct ferry_timer *next;
} ferry_timer;

/* Starts it, unless it is running. Returns false if the system refuses a thread, or the process is
 * exiting. No lock is held when `expire` is called. */
bool ferry_timer_start(ferry_timer *timer);

#endif
