/* The cores on which Ferry's threads run. A new thread would have only those of its creator, which
 * OpenMP or the program may have bound to one. */
#ifndef FERRY_BASE_CORES_H
#define FERRY_BASE_CORES_H

#include <stdbool.h>

/* Notes those of the calling thread, before the first of Ferry's starts. */
void ferry_note_cores(void);

/* Gives this thread the noted cores, or all of OpenMP's places if OpenMP binds threads. The leader
 * of a team is left to OpenMP then. */
void ferry_take_cores(bool leads_team);

#endif
