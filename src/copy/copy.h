/* Copies and fills as commands, for calls that have checked their own arguments. */
#ifndef FERRY_COPY_COPY_H
#define FERRY_COPY_COPY_H

#include "device/openmp.h"
#include "memory/place.h"
#include "queue/command.h"

/* `count` runs of `run` bytes. Returns NULL with FERRY_ERR_NO_MEMORY. */
ferry_command *ferry_copy_command(const char *call, ferry_copy_side dst, ferry_copy_side src,
                                  size_t run, size_t count);

/* Copies a value that the command keeps. Returns NULL with FERRY_ERR_NO_MEMORY. */
ferry_command *ferry_store_command(const char *call, ferry_copy_side dst, const void *value,
                                   size_t bytes);

/* ferry_copy(), in the name of `call`. */
ferry_status ferry_copy_bytes(const char *call, ferry_queue *queue, void *dst, const void *src,
                              size_t bytes);

#endif
