/* Copies that are left to a GPU's copy engine, on a stream, and else to OpenMP's routines. */
#ifndef FERRY_COPY_DIRECT_H
#define FERRY_COPY_DIRECT_H

#include "backend/openmp/memory.h"
#include "copy/transfer.h"
#include "queue/command.h"

/* Each returns NULL with FERRY_ERR_NO_MEMORY. This one copies `count` runs of `run` bytes. */
ferry_command *ferry_copy_command(const char *call, ferry_copy_side dst, ferry_copy_side src,
                                  size_t run, size_t count);

/* Copies a value that the command keeps. */
ferry_command *ferry_store_command(const char *call, ferry_copy_side dst, const void *value,
                                   size_t bytes);

/* For a transfer of one plane. */
ferry_command *ferry_direct_command(const char *call, const ferry_transfer *transfer);

/* The general path, which suits any two kinds of memory and needs none of its own. It blocks, and
 * takes a call of the driver for each run. */
ferry_status ferry_copy_through_openmp(const char *call, const ferry_transfer *transfer);

#endif
