/* Sums the powers of 1 to n on every device: with a kernel of its own, if the compiler can build
 * one, and with a kernel of the library's. */
#include "powers.h"

#include <ferry/ferry.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if !FERRY_VERSION_AT_LEAST(0, 1, 0) || FERRY_VERSION_AT_LEAST(FERRY_VERSION_MAJOR + 1, 0, 0)
#error "The version macros are wrong."
#endif

#ifndef POWER
#define POWER 2
#define CHECK check_squares
#endif

enum { count = 1000 };

static inline uint64_t raised(uint64_t x) {
    return POWER == 2 ? x * x : x * x * x;
}

#ifdef __clang__
static inline void power(ferry_item it, uint64_t *values) {
    size_t i = ferry_global_id(it, 0);
    values[i] = raised(i + 1);
}
FERRY_KERNEL(power, uint64_t *);
#endif

static void check(bool succeeded) {
    if (!succeeded) {
        fprintf(stderr, "%s\n", ferry_last_error());
        exit(EXIT_FAILURE);
    }
}

static uint64_t sum_on(ferry_queue *queue) {
    static uint64_t host[count];
    uint64_t sum = 0;
    uint64_t *values = ferry_alloc(queue, count, sizeof *values);
    check(values != NULL);
#ifdef __clang__
    check(power_launch(queue, ferry_range_1d(count), values) == FERRY_OK);
#else
#pragma omp parallel for num_threads(3)
    for (uint64_t i = 0; i < count; ++i) {
        host[i] = raised(i + 1);
    }
    check(ferry_copy(queue, values, host, sizeof host) == FERRY_OK);
#endif
#ifdef WITHOUT_ALGORITHMS
    check(ferry_copy(queue, host, values, sizeof host) == FERRY_OK);
    check(ferry_queue_wait(queue) == FERRY_OK);
    for (size_t i = 0; i < count; ++i) {
        sum += host[i];
    }
#else
    (void)host;
    check(ferry_reduce(queue, &sum, values, count, FERRY_SUM) == FERRY_OK);
#endif
    check(ferry_free(queue, values) == FERRY_OK);
    check(ferry_queue_wait(queue) == FERRY_OK);
    return sum;
}

bool CHECK(void) {
    const uint64_t triangle = (uint64_t)count * (count + 1) / 2;
    const uint64_t expected = POWER == 2 ? triangle * (2 * count + 1) / 3 : triangle * triangle;
    bool right = strcmp(ferry_version(), FERRY_VERSION_STRING) == 0;
    printf("Ferry %s\n", ferry_version());
    for (size_t i = 0; right && i < ferry_device_count(); ++i) {
        ferry_device *device = ferry_device_get(i);
        ferry_queue *queue = ferry_device_queue(device);
        check(queue != NULL);
        right = sum_on(queue) == expected;
        printf("%s: %s\n", ferry_device_name(device), right ? "right" : "wrong");
    }
    return right;
}
