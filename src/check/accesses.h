/* What each operation reads and writes. queue/checker.h says what these do.
 *
 * An operation is refused if it races, and the guards of what it may write are looked at before and
 * after it. Both are done by commands, so that a graph does them at each replay. */
#ifndef FERRY_CHECK_ACCESSES_H
#define FERRY_CHECK_ACCESSES_H

#include "queue/checker.h"

void ferry_add_range(ferry_accesses **list, ferry_byte_box box, bool writes);
void ferry_note_indexed(ferry_accesses *list, const void *pointer, bool writes);
void ferry_note_pointer(ferry_accesses **list, const void *pointer, bool writes);
void ferry_note_end(ferry_accesses **list, const void *pointer);
void ferry_forget_accesses(ferry_accesses *list);
ferry_status ferry_submit_checked(ferry_queue *queue, ferry_command *first, ferry_command *holders,
                                  ferry_accesses *list);

ferry_status ferry_check_end(const char *call, const ferry_queue *queue, const void *pointer);
void ferry_check_note_free(ferry_queue *queue);
void ferry_check_note_allocation(const char *call, ferry_queue *queue, const void *pointer);

#endif
