/* How messages name memory. */
#ifndef FERRY_MEMORY_DESCRIBE_H
#define FERRY_MEMORY_DESCRIBE_H

#include "memory/registry/registry.h"

typedef struct ferry_description {
    char text[160];
} ferry_description;

/* Such as: the allocation "x" of 4000 bytes at 0x1000 on gpu:0. */
ferry_description ferry_describe_region(const ferry_region *region);
ferry_description ferry_describe_pointer(const void *pointer);

#endif
