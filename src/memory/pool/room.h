/* Makes a GPU's cached memory give way to allocations that are not Ferry's. */
#ifndef FERRY_MEMORY_POOL_ROOM_H
#define FERRY_MEMORY_POOL_ROOM_H

#include <ferry/device.h>
#include <stdbool.h>

/* Whether the device's pool holds memory that the program has freed. It takes no lock. */
bool ferry_pool_has_cache(const ferry_device *device);

/* Releases cached blocks until the GPU has `bytes` and a margin free, or none are left. Outside a
 * host function, it waits for pending frees if `bytes` would not fit without them, but not for
 * ever. It never fails. SIZE_MAX asks for all, where the GPU's size is not known. */
void ferry_make_room(const ferry_device *device, size_t bytes);

#endif
