/* The accesses that are not known to have finished, in which the checking mode looks for races. */
#ifndef FERRY_CHECK_RACES_H
#define FERRY_CHECK_RACES_H

#include "base/box.h"
#include "check/order.h"

typedef enum ferry_access_kind {
    ferry_access_range,   /* of a copy or an algorithm */
    ferry_access_indexed, /* of an algorithm that uses only some of its range */
    ferry_access_pointer, /* of a kernel, which may use all of the allocation */
    ferry_access_life     /* of the allocation itself, or its free */
} ferry_access_kind;

typedef struct ferry_access {
    const char *call;
    ferry_byte_box box;
    uint64_t serial; /* of its region; 0 for pageable memory */
    ferry_access_kind kind;
    bool writes;
} ferry_access;

/* The order's lock is held for both. The first fails with FERRY_ERR_RACE. */
ferry_status ferry_check_races(const ferry_access *access, const ferry_queue_order *order);
void ferry_record_access(const ferry_access *access, ferry_timestamp timestamp);

#endif
