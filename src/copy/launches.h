/* Turns transfers into launches, on a device that reaches both their sides. */
#ifndef FERRY_COPY_LAUNCHES_H
#define FERRY_COPY_LAUNCHES_H

#include "copy/steps.h"
#include "core/boxes.h"

/* The widest access that is aligned everywhere in the transfer. */
size_t ferry_word_bytes(const ferry_transfer *transfer);

/* The element of a fill must divide its word. */
void ferry_add_own_launches(ferry_steps *steps, ferry_device *device,
                            const ferry_transfer *transfer);

/* A launch that is collecting boxes. It starts with a `count` of 0. */
typedef struct ferry_shared_launch {
    size_t count, bytes;
    ferry_device *device;
    ferry_batch_job job;
} ferry_shared_launch;

bool ferry_can_share_a_launch(const ferry_transfer *transfer);

/* Ends the launch first, if it is full or another device's. */
void ferry_join_launch(ferry_steps *steps, ferry_shared_launch *launch, ferry_device *device,
                       const ferry_transfer *transfer);
void ferry_end_shared_launch(ferry_steps *steps, ferry_shared_launch *launch);

#endif
