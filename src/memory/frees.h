/* The frees that are still in queues, for an allocation that finds no room. One list serves all
 * devices, since CPU devices, the host and pinned memory share their room. */
#ifndef FERRY_MEMORY_FREES_H
#define FERRY_MEMORY_FREES_H

#include <stdbool.h>
#include <stdint.h>

/* It is part of the command that will free. */
typedef struct ferry_pending_free {
    uint64_t number;
    struct ferry_pending_free *earlier, *later;
} ferry_pending_free;

void ferry_note_free_enqueued(ferry_pending_free *pending);
void ferry_note_free_done(ferry_pending_free *pending);

typedef struct ferry_free_counts {
    uint64_t enqueued, done;
} ferry_free_counts;

ferry_free_counts ferry_count_frees(void);

/* Waits until more than `done` frees are done, and returns true; or returns false once none of the
 * first `enqueued` is pending. */
bool ferry_wait_for_a_free(uint64_t enqueued, uint64_t done);

#endif
