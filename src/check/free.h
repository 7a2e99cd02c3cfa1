/* In the checking mode a free is a command, which may be refused, and which poisons the block. */
#ifndef FERRY_CHECK_FREE_H
#define FERRY_CHECK_FREE_H

#include <ferry/queue.h>

ferry_status ferry_free_checked(const char *call, ferry_queue *queue, void *pointer);

#endif
