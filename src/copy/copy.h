/* Flat copies, for other parts of the runtime. */
#ifndef FERRY_COPY_COPY_H
#define FERRY_COPY_COPY_H

#include "copy/direct.h"

/* ferry_copy(), in the name of `call`. */
ferry_status ferry_copy_bytes(const char *call, ferry_queue *queue, void *dst, const void *src,
                              size_t bytes);

#endif
