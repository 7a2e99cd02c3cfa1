/* Counts and refuses what the suite's executable, Ferry included, asks of the system: host memory,
 * threads, mappings, device memory, and the GPU driver's streams, events and graphs. */
#ifndef TEST_STRESS_RESOURCES_H
#define TEST_STRESS_RESOURCES_H

#include <stdbool.h>
#include <stddef.h>

/* Grants `granted` more requests and refuses the next; if `for_good`, all later ones too. */
void refuse_after(size_t granted, bool for_good);

/* Refuses every thread, and nothing else. */
void refuse_threads(void);

/* Returns the name of the first function that was refused, or NULL. */
const char *stop_refusing(void);

/* How many are held now, from an arbitrary origin. Ferry keeps its threads, so they are not
 * counted, and each running thread cancels the one allocation that describes it. */
long resources_held(void);

/* Whether that falls to `limit` within seconds. Ferry's threads let go of some after a wait. */
bool resources_fall_to(long limit);

#endif
