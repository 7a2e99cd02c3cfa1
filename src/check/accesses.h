/* The checking mode's view of an operation: what it reads and writes. With that mode off a list of
 * accesses stays NULL, and these cost a test each.
 *
 * An operation is refused if it races, and the guards of what it may write are looked at before and
 * after it. Both are done by commands, so that a graph does them at each replay.
 */
#ifndef FERRY_CHECK_ACCESSES_H
#define FERRY_CHECK_ACCESSES_H

#include "base/box.h"
#include "queue/command.h"

typedef struct ferry_accesses ferry_accesses;

/* An empty box says only that a pointer into its allocation needs no noting. */
void ferry_note_range(ferry_accesses **list, ferry_byte_box box, bool writes);

/* Says that indices choose which bytes are used, of the range that was noted from `pointer` on. */
void ferry_note_indexed(ferry_accesses *list, const void *pointer, bool writes);

/* All of the pointer's allocation, unless a range in it has been noted. */
void ferry_note_pointer(ferry_accesses **list, const void *pointer, bool writes);

/* The free of an allocation. */
void ferry_note_end(ferry_accesses **list, const void *pointer);

void ferry_forget_accesses(ferry_accesses *list);

/* ferry_queue_submit_holding(), which also uses up the list. */
ferry_status ferry_submit_with_accesses(ferry_queue *queue, ferry_command *first,
                                        ferry_command *holders, ferry_accesses *list);

/* For a call that waits for the queue and then ends the memory at `pointer`. Fails with
 * FERRY_ERR_RACE if another queue may still use it. */
ferry_status ferry_check_end(const char *call, const ferry_queue *queue, const void *pointer);

/* Without the checking mode, a new allocation might be a block that the queue has freed and still
 * uses. So other queues must come after its latest free. Both are for a queue that has a track. */
void ferry_check_note_free(ferry_queue *queue);
void ferry_check_note_allocation(const char *call, ferry_queue *queue, const void *pointer);

#endif
