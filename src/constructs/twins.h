/* A buffer's mapping ends with the call that destroys it, but host functions that were enqueued
 * before that may have target constructs on its array. So in a host function, Ferry itself gives a
 * construct the twins of buffers, and libomptarget is told to pass over those entries. */
#ifndef FERRY_CONSTRUCTS_TWINS_H
#define FERRY_CONSTRUCTS_TWINS_H

#include "regions/maps.h"

#include <stdbool.h>

typedef struct ferry_twin_list {
    int64_t *types; /* to use in place of the construct's own; NULL if it has no buffer's array */
    int number;
    ferry_map_list original;
} ferry_twin_list;

/* Changes `bases` where the construct hands out a device address. The second also does what a
 * construct does on entry for those entries. One of the last two functions must follow. */
ferry_twin_list ferry_find_twins(int64_t number, void **bases, ferry_map_list list);
ferry_twin_list ferry_enter_twins(int64_t number, void **bases, ferry_map_list list);

/* Makes the copies to the host that a region asks for with `always`, if it `has_run`. */
void ferry_leave_twins(ferry_twin_list twins, bool has_run);

/* Makes the copies of a `target update`. */
void ferry_update_twins(ferry_twin_list twins);

#endif
