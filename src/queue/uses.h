/* A command that does nothing, and shows a graph the arrays that its neighbours cannot name. */
#ifndef FERRY_QUEUE_USES_H
#define FERRY_QUEUE_USES_H

#include "queue/command.h"

/* It copies `pointers`. Returns NULL with FERRY_ERR_NO_MEMORY. */
ferry_command *ferry_uses_command(const char *call, const void *const *pointers, size_t count);

#endif
