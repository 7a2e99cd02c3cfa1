/* Copies that are left to a back end: on the queue's stream if that accepts them, else on a
 * worker. */
#ifndef FERRY_COPY_DIRECT_H
#define FERRY_COPY_DIRECT_H

#include "copy/transfer.h"
#include "queue/command.h"

ferry_strided_copy ferry_strided_copy_of(const ferry_transfer *transfer);

/* Each returns NULL with FERRY_ERR_NO_MEMORY. */
ferry_command *ferry_direct_command(const char *call, const ferry_queue *queue,
                                    const ferry_transfer *transfer);
ferry_command *ferry_copy_command(const char *call, const ferry_queue *queue, ferry_copy_side dst,
                                  ferry_copy_side src, size_t bytes);
/* Copies a value that the command keeps. */
ferry_command *ferry_store_command(const char *call, const ferry_queue *queue, ferry_copy_side dst,
                                   const void *value, size_t bytes);

#endif
