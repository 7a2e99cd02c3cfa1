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

/* A place in a buffer's twin. */
typedef struct ferry_twin {
    ferry_device *device;
    char *address;
    size_t bytes_left;
    bool is_unmapped; /* the buffer has been destroyed */
} ferry_twin;

/* For a host function of `queue`: where a buffer has `host` on that device. Buffers count until the
 * queue reaches their destruction. */
bool ferry_find_twin(ferry_twin *found, const ferry_queue *queue, int omp_number, const void *host);

#endif
