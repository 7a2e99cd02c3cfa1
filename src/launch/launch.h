/* Checks a launch and makes it a command. */
#ifndef FERRY_LAUNCH_LAUNCH_H
#define FERRY_LAUNCH_LAUNCH_H

#include "queue/checker.h"

#include <ferry/detail/launch.h>

enum { ferry_max_addresses = 2 };

typedef struct ferry_launch_request {
    const char *call;
    const ferry_queue *queue;
    ferry_device *device; /* need not be the queue's */
    ferry_detail_kernel *kernel;
    ferry_range range;
    const void *arguments; /* the kernel's argument block, after its grid */
    const void
        *addresses[ferry_max_addresses]; /* memory that the argument block names by integers */
    size_t serial_below; /* on a CPU, fewer items than this are not worth waking a team for */
    const char
        *pointers_are; /* what errors call the pointers in the argument block; NULL numbers them */
    ferry_accesses **accesses; /* gets those pointers, unless it is NULL */
} ferry_launch_request;

/* Gives no command for an empty range. */
ferry_status ferry_launch_prepare(ferry_command **command, const ferry_launch_request *request);

#endif
