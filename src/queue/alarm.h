/* Alarms: failures that kernels report, by storing a word in pinned memory.
 *
 * The word names the failure, and the position of the queue when the call was made. The queue looks
 * at it whenever it knows that kernels have finished. */
#ifndef FERRY_QUEUE_ALARM_H
#define FERRY_QUEUE_ALARM_H

#include "base/status.h"

#include <ferry/queue.h>
#include <stdatomic.h>

typedef _Atomic uint64_t ferry_alarm_cell;

/* The word for a call that is about to be submitted. Both strings must be literals. */
uint64_t ferry_alarm_word(ferry_queue *queue, const char *call, ferry_status status,
                          const char *message);

/* Gives the failure that a word names, and returns how many commands are known to precede it. */
uint64_t ferry_alarm_decode(ferry_failure *failure, uint64_t word);

/* Fails the queue if a kernel has raised its alarm, or that of an event for which its stream has
 * waited. The first `finished` commands have left the stream. The lock is held. */
void ferry_queue_check_alarms(ferry_queue *queue, uint64_t finished);

/* For a queue that has finished for good, before its cell is freed. */
void ferry_queue_disarm(ferry_queue *queue);

#endif
