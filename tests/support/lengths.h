/* Input lengths for algorithms. */
#ifndef TEST_SUPPORT_LENGTHS_H
#define TEST_SUPPORT_LENGTHS_H

#include <ferry/device.h>

enum { TEST_LENGTHS = 18 };

/* Lengths in rising order: 0, those round a warp, a group and a tile, and last long_length(). */
size_t test_length(const ferry_device *device, size_t index);

/* An odd length that gives each group or core of `device` several tiles of 4-byte elements. It is
 * shorter where a CPU runs the GPU path, which is slow. */
size_t long_length(const ferry_device *device);

/* Skips the test unless `device` has room for `bytes`, and some to spare. */
void require_free_memory(const ferry_device *device, size_t bytes);

#endif
