/* Chooses how each transfer is done, from its shape and its two kinds of memory. */
#ifndef FERRY_COPY_PLAN_H
#define FERRY_COPY_PLAN_H

#include "copy/steps.h"

/* Adds the steps for transfers that are not empty, whose dimensions have been merged, and which may
 * run in any order. It may reorder them. */
void ferry_plan(ferry_steps *steps, ferry_transfer *transfers, size_t count);

/* Whether the host's threads must keep out of the device's memory. With FERRY_CPU_ALGORITHMS=gpu a
 * CPU device's is treated so too, which tests a GPU's methods without one. */
bool ferry_has_own_memory(const ferry_device *device);

#endif
