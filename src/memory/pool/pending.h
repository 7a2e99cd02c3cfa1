/* The frees that a queue has still to make, for an allocation that finds no room. */
#ifndef FERRY_MEMORY_POOL_PENDING_H
#define FERRY_MEMORY_POOL_PENDING_H

#include <stdbool.h>
#include <stdint.h>

/* It is part of the command that will free. */
typedef struct ferry_pending_free {
    uint64_t number;
    struct ferry_pending_free *earlier, *later;
} ferry_pending_free;

void ferry_note_free_enqueued(ferry_pending_free *pending);
void ferry_note_free_done(ferry_pending_free *pending);

/* The number of the latest, and whether any up to there is still pending. */
uint64_t ferry_last_enqueued_free(void);
bool ferry_has_enqueued_free(uint64_t last);

/* It takes no lock. */
bool ferry_has_any_enqueued_free(void);

#endif
