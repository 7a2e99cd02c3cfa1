/* What a thread needs in order to run a blocking construct on a GPU. One thread at a time has
 * each, so that threads' regions overlap. */
#ifndef FERRY_REGIONS_CHANNEL_H
#define FERRY_REGIONS_CHANNEL_H

#include "regions/grid.h"

/* Short temporaries travel together, through a block of pinned memory and one of the device's. */
enum { ferry_channel_bytes = 128 << 10 };

typedef struct ferry_channel {
    ferry_device *device;
    ferry_stream *stream;
    void *scratch;
    char *pinned, *on_device;
    ferry_region_reply *reply; /* pinned, and named in the scratch */
    ferry_queue *queue;        /* for long copies, once there has been one */
    struct ferry_channel *next;
} ferry_channel;

/* NULL if memory has run out. */
ferry_channel *ferry_take_channel(ferry_device *device);
void ferry_return_channel(ferry_channel *channel);

/* Whether two threads have ever had one each at the same time. */
bool ferry_channels_have_overlapped(void);

void ferry_launch_on_channel(ferry_channel *channel, const ferry_word_launch *shape,
                             const uint64_t *words);

/* Waits for the channel's stream, whose last kernel may be one that stores to the signal. */
void ferry_wait_for_channel(ferry_channel *channel, bool is_signalled);

/* These leave no failure for the program's next wait. The first uses the device's pool, and may
 * return NULL. The second blocks. */
void *ferry_allocate_temporary(ferry_device *device, size_t bytes);
void ferry_free_temporary(void *memory);
void ferry_copy_mapped(ferry_channel *channel, void *host, void *twin, size_t bytes,
                       bool is_upload);

/* How much the device's pool may keep cached once a region that begins now has ended. */
size_t ferry_cache_allowance(ferry_device *device);

/* A construct has no way to fail, so this ends the process as libomptarget would. */
void ferry_require_success(const ferry_device *device, const char *error);

#endif
