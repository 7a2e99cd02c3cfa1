/* The loops with which one thread of the host copies runs. */
#ifndef FERRY_COPY_RUNS_H
#define FERRY_COPY_RUNS_H

#include "base/box.h"

enum { ferry_cache_line = 64 };

/* `past_cache` writes straight to memory, which suits long runs only. */
void ferry_copy_on_host(const ferry_byte_box *dst, const ferry_byte_box *src, bool past_cache);

/* A hint to move these bytes from this core's cache to the one that all share. */
void ferry_demote(const char *begin, size_t bytes);

#endif
