/* How a kernel error reaches an event on the stream engine, where the event is recorded before the
 * kernels ahead of it have run. */
#ifndef FERRY_QUEUE_PENDING_ERROR_H
#define FERRY_QUEUE_PENDING_ERROR_H

#include "queue/kernel_error.h"

/* A view of a queue's kernel error, which keeps the word once the queue has cleared it or is
 * gone. */
typedef struct ferry_pending_error ferry_pending_error;

/* A reference to the queue's pending error, or NULL if memory has run out. The queue's lock is
 * held. */
ferry_pending_error *ferry_queue_pending_error(ferry_queue *queue);

/* The rest accept a NULL pending error. */
void ferry_pending_error_release(ferry_pending_error *pending_error);

/* The queue gives up its pending error, which keeps `word`. */
void ferry_pending_error_end(ferry_pending_error **pending_error, uint64_t word);

/* No kernel error comes from the first `position` commands. */
void ferry_pending_error_note_quiet(ferry_pending_error *pending_error, uint64_t position);

/* Whether the first `position` commands are known to raise no kernel error. */
bool ferry_pending_error_is_quiet(const ferry_pending_error *pending_error, uint64_t position);

/* Whether one of them has raised it, and if so the failure. */
bool ferry_pending_error_failure(const ferry_pending_error *pending_error, uint64_t position,
                                 ferry_failure *failure);

#endif
