/* Copies by the host's cores, within memory that they reach. */
#ifndef FERRY_COPY_HOST_H
#define FERRY_COPY_HOST_H

#include "copy/transfer.h"
#include "queue/command.h"

/* Does all the transfers, with the team of CPU kernels if they are large. Returns NULL with
 * FERRY_ERR_NO_MEMORY. */
ferry_command *ferry_host_command(const char *call, const ferry_transfer *transfers, size_t count);

/* Whether it is too small to gain from a team, or from stores that pass the cache. */
bool ferry_suits_plain_copy(const ferry_transfer *transfer);

#endif
