/* Queues' tokens, which are the addresses that constructs depend on. */
#ifndef FERRY_CONSTRUCTS_TOKEN_H
#define FERRY_CONSTRUCTS_TOKEN_H

#include <ferry/queue.h>

/* Whether the program has ever asked for one. */
bool ferry_tokens_are_in_use(void);

/* NULL for any address but the token of a live queue. */
ferry_queue *ferry_queue_of_token(const void *address);

#endif
