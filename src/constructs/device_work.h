/* What Ferry does around the program's own target regions and data movements. */
#ifndef FERRY_CONSTRUCTS_DEVICE_WORK_H
#define FERRY_CONSTRUCTS_DEVICE_WORK_H

#include "base/libomp.h"
#include "trace/range.h"

/* A construct's `number` is OpenMP's for the device, or -1 for the default. */
int ferry_construct_device(int64_t number);

/* Waits for the work that is in the default queue of that device, unless the caller is Ferry. */
void ferry_follow_default_queue(int64_t number);

typedef struct ferry_device_work {
    const char *kind;             /* the directive or the routine */
    const omp_location *location; /* may be NULL */
    const char *region;           /* the name that Clang gave it, or NULL */
    size_t bytes;
    bool is_timed;
    ferry_span span;
} ferry_device_work;

void ferry_describe_work(char *text, size_t capacity, const ferry_device_work *work);

/* Whether the next two would do anything. */
bool ferry_times_device_work(void);

/* They enclose the work. The caller has set the first four members. A region that has not run
 * goes on to run on the host, where Ferry does not see it. */
void ferry_device_work_begin(ferry_device_work *work);
void ferry_device_work_end(const ferry_device_work *work, bool has_run);

#endif
