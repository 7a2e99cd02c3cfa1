/* How an alarm reaches an event on the stream engine, where the event is recorded before the
 * kernels ahead of it have run. */
#ifndef FERRY_QUEUE_PENDING_ERROR_H
#define FERRY_QUEUE_PENDING_ERROR_H

#include "queue/kernel_error.h"

/* A view of a queue's alarm, which keeps the word once the queue has cleared it or is gone. */
typedef struct ferry_watch ferry_watch;

/* A reference to the queue's watch, or NULL if memory has run out. The queue's lock is held. */
ferry_watch *ferry_queue_watch(ferry_queue *queue);

/* The rest accept a NULL watch. */
void ferry_watch_release(ferry_watch *watch);

/* The queue gives up its watch, which keeps `word`. */
void ferry_watch_end(ferry_watch **watch, uint64_t word);

/* No alarm comes from the first `position` commands. */
void ferry_watch_note_quiet(ferry_watch *watch, uint64_t position);

/* Whether the first `position` commands are known to raise no alarm. */
bool ferry_watch_is_quiet(const ferry_watch *watch, uint64_t position);

/* Whether one of them has raised it, and if so the failure. */
bool ferry_watch_failure(const ferry_watch *watch, uint64_t position, ferry_failure *failure);

#endif
