/* Copies between a GPU and memory that it cannot reach, in chunks through pinned memory. */
#ifndef FERRY_COPY_STAGED_H
#define FERRY_COPY_STAGED_H

#include "copy/transfer.h"
#include "queue/command.h"

/* How many threads a copy that this one enqueues may have. */
size_t ferry_threads_for_staging(void);

/* Returns NULL with FERRY_ERR_NO_MEMORY. */
ferry_command *ferry_staged_command(const char *call, const ferry_transfer *transfer);

#endif
