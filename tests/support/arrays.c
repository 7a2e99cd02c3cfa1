#include "test.h"

typedef struct allocation {
    ferry_queue *queue;
    void *pointer;
} allocation;

static uint64_t random_state;

const char *memory_kind_name(memory_kind kind) {
    static const char *const names[MEMORY_KINDS] = {"pageable", "pinned", "device"};
    return names[kind];
}

void *host_zeros(size_t bytes) {
    void *array = expect_made(calloc(bytes ? bytes : 1, 1));
    after_test(free, array);
    return array;
}

/* Two steps of a linear congruential generator, since only its high bits are good. */
uint64_t random_bits(void) {
    uint64_t bits = 0;
    for (int half = 0; half < 2; half++) {
        random_state = random_state * 6364136223846793005U + 1;
        bits = bits << 32 | random_state >> 32;
    }
    return bits;
}

void *random_bytes(size_t bytes) {
    unsigned char *array = host_zeros(bytes);
    for (size_t at = 0; at < bytes; at += sizeof(uint64_t)) {
        uint64_t bits = random_bits();
        memcpy(array + at, &bits, bytes - at < sizeof bits ? bytes - at : sizeof bits);
    }
    return array;
}

void restart_random(void) {
    random_state = 1;
}

static void free_allocation(void *argument) {
    const allocation *owned = argument;
    expect_ok(ferry_free(owned->queue, owned->pointer));
}

static void *own(ferry_queue *queue, void *pointer) {
    allocation *owned = host_zeros(sizeof *owned);
    *owned = (allocation){queue, pointer};
    after_test(free_allocation, owned);
    return pointer;
}

void *device_array(ferry_queue *queue, size_t bytes) {
    return own(queue, expect_made(ferry_alloc(queue, bytes, 1)));
}

void *device_zeros(ferry_queue *queue, size_t bytes) {
    return upload(queue, host_zeros(bytes), bytes);
}

void *place(ferry_queue *queue, memory_kind kind, const void *from, size_t bytes) {
    void *array = NULL;
    if (kind == MEMORY_PAGEABLE) {
        array = host_zeros(bytes);
    } else if (kind == MEMORY_PINNED) {
        array = own(queue, expect_made(ferry_alloc_pinned(queue, bytes, 1)));
    } else {
        array = device_array(queue, bytes);
    }
    expect_ok(ferry_copy(queue, array, from, bytes));
    expect_ok(ferry_queue_wait(queue));
    return array;
}

void *upload(ferry_queue *queue, const void *from, size_t bytes) {
    return place(queue, MEMORY_DEVICE, from, bytes);
}

void *download(ferry_queue *queue, const void *from, size_t bytes) {
    return place(queue, MEMORY_PAGEABLE, from, bytes);
}

void map_array(const ferry_device *device, void *host, size_t bytes) {
    char *array = host;
#pragma omp target enter data device(ferry_device_omp_number(device)) map(to : array[0 : bytes])
}

void unmap_array(const ferry_device *device, void *host, size_t bytes) {
    char *array = host;
#pragma omp target exit data device(ferry_device_omp_number(device)) map(from : array[0 : bytes])
}

void check_contents(ferry_queue *queue, const void *actual, const void *expected, size_t bytes,
                    test_site site) {
    const unsigned char *wanted = expected;
    unsigned char *found = check_made(calloc(bytes + 1, 1), site);
    check_ok(ferry_copy(queue, found, actual, bytes), site);
    check_ok(ferry_queue_wait(queue), site);
    if (memcmp(found, wanted, bytes) == 0) {
        free(found);
        return;
    }
    size_t first = 0;
    size_t wrong = 0;
    for (size_t at = 0; at < bytes; at++) {
        if (found[at] != wanted[at] && wrong++ == 0) {
            first = at;
        }
    }
    after_test(free, found);
    fail_at(site, "differs in %zu of %zu bytes; byte %zu is 0x%02x, not 0x%02x", wrong, bytes,
            first, found[first], wanted[first]);
}
