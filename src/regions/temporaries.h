/* Ferry's own copies of a region's firstprivate variables, and of its data that is not present. */
#ifndef FERRY_REGIONS_TEMPORARIES_H
#define FERRY_REGIONS_TEMPORARIES_H

#include "regions/channel.h"
#include "regions/maps.h"

typedef struct ferry_temporaries {
    ferry_channel *channel;
    const ferry_map_list *list;
    ferry_entry_set entries;
    ferry_entry_set results;  /* which a kernel touches so little that they stay in pinned memory */
    ferry_entry_set by_value; /* results that the kernel writes to the channel's reply */
    ferry_entry_set packed;   /* in the channel's blocks */
    size_t packed_bytes;
    size_t allowance; /* of the pool's cache, once there is one from the pool */
    char *addresses[ferry_most_entries];
} ferry_temporaries;

/* The entries that could be temporaries, if they are not present. */
ferry_entry_set ferry_may_be_temporaries(const ferry_map_list *list, void *const *bases);

/* The caller has set the first five members. It begins the copies to the device, and returns false
 * if there is no room. */
bool ferry_make_temporaries(ferry_temporaries *own);

/* After the launch: waits for the channel's stream, copies back, and frees them. */
void ferry_finish_temporaries(ferry_temporaries *own, bool is_signalled);

#endif
