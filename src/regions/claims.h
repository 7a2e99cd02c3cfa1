/* Keeps threads from meeting over data that Ferry maps by itself.
 *
 * OpenMP counts the references to a mapping, so that constructs which overlap in time share one
 * copy. A temporary of Ferry's is not in that table, and a mapping that Ferry is still filling is
 * not ready. So each construct claims what it maps, and waits for those that have it to themselves.
 */
#ifndef FERRY_REGIONS_CLAIMS_H
#define FERRY_REGIONS_CLAIMS_H

#include "regions/maps.h"

#include <sys/queue.h>

typedef struct ferry_claim {
    int number; /* of the device */
    ferry_map_list list;
    ferry_entry_set sole;  /* the entries that it has to itself */
    bool is_leaving;       /* it will copy those back, and so they may be present */
    bool is_hidden;        /* those are temporaries */
    ferry_entry_set whole; /* those that cannot be present in part, since all of each is used */
    LIST_ENTRY(ferry_claim) others;
} ferry_claim;

/* The caller has set the first six members. Of `sole`, it keeps the entries that nobody else has
 * claimed, and that are not present; if it is not hidden, also those with `always`, and all if it
 * is leaving. */
void ferry_begin_claim(ferry_claim *claim);
void ferry_end_claim(ferry_claim *claim);

/* For a construct with `nowait` that libomptarget will finish by itself, at a time that Ferry does
 * not learn. */
void ferry_claim_for_good(const ferry_map_list *list);

/* Whether an entry may be present only for the sake of a construct that is under way. */
bool ferry_is_claimed(int number, const ferry_map_list *list, size_t entry);

#endif
