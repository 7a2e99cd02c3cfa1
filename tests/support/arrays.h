/* Arrays that last until the end of the test, and seeded random data. */
#ifndef TEST_SUPPORT_ARRAYS_H
#define TEST_SUPPORT_ARRAYS_H

#include "expect.h"

#include <ferry/queue.h>

typedef enum memory_kind {
    MEMORY_PAGEABLE,
    MEMORY_PINNED,
    MEMORY_DEVICE,
    MEMORY_KINDS
} memory_kind;

const char *memory_kind_name(memory_kind kind);

/* Pageable memory, zeroed. */
void *host_zeros(size_t bytes);

/* Every test sees the same sequence, on every run. */
uint64_t random_bits(void);
void *random_bytes(size_t bytes);
void restart_random(void);

/* Uninitialised device memory. `queue`, here and below, must last until the end of the test. */
void *device_array(ferry_queue *queue, size_t bytes);

/* These wait for the queue. */
void *device_zeros(ferry_queue *queue, size_t bytes);
void *place(ferry_queue *queue, memory_kind kind, const void *from, size_t bytes);
void *upload(ferry_queue *queue, const void *from, size_t bytes);
void *download(ferry_queue *queue, const void *from, size_t bytes);

/* `target enter data map(to:)` and `target exit data map(from:)`. */
void map_array(const ferry_device *device, void *host, size_t bytes);
void unmap_array(const ferry_device *device, void *host, size_t bytes);

/* Waits for the queue, then compares memory of any kind with an array on the host. */
#define expect_contents(queue, actual, expected, bytes)                                            \
    check_contents(queue, actual, expected, bytes, TEST_SITE(#actual))

/* expect_contents() with the elements listed: `expect_elements(queue, sums, int, 8, 15)`. */
#define expect_elements(queue, actual, type, ...)                                                  \
    expect_contents(queue, actual, ((const type[]){__VA_ARGS__}),                                  \
                    sizeof((const type[]){__VA_ARGS__}))

void check_contents(ferry_queue *queue, const void *actual, const void *expected, size_t bytes,
                    test_site site);

#endif
