#ifndef FERRY_MEMORY_BUFFER_H
#define FERRY_MEMORY_BUFFER_H

#include <ferry/buffer.h>

typedef struct ferry_backing ferry_backing;

struct ferry_buffer {
    ferry_device *device;
    void *host, *twin;
    size_t count, bytes;
    ferry_backing *backing; /* NULL if Ferry neither mapped nor allocated anything for it */
};

#endif
