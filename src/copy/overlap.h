/* Refuses transfers whose result would depend on the order of their bytes. */
#ifndef FERRY_COPY_OVERLAP_H
#define FERRY_COPY_OVERLAP_H

#include "copy/transfer.h"

/* Fails if a destination shares a byte with any other box. Skips those whose `dst.run` is 0. */
ferry_status ferry_check_overlaps(const char *call, const ferry_transfer *transfers, size_t count);

#endif
