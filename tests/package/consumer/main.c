/* Sums the first n squares on every device: with a kernel of its own, if the compiler can build
 * one, and with a kernel of the library's. */
#include <ferry/ferry.h>

#include <stdio.h>
#include <stdlib.h>

enum { count = 1000 };

#ifdef __clang__
static inline void square(ferry_item it, uint64_t *values) {
    size_t i = ferry_global_id(it, 0);
    values[i] *= values[i];
}
FERRY_KERNEL(square, uint64_t *);
#endif

static void check(bool succeeded) {
    if (!succeeded) {
        fprintf(stderr, "%s\n", ferry_last_error());
        exit(EXIT_FAILURE);
    }
}

static uint64_t *make_squares(ferry_queue *queue) {
    static uint64_t host[count];
    for (uint64_t i = 0; i < count; ++i) {
#ifdef __clang__
        host[i] = i + 1;
#else
        host[i] = (i + 1) * (i + 1);
#endif
    }
    uint64_t *values = ferry_clone(queue, host, count, sizeof *host);
    check(values != NULL);
#ifdef __clang__
    check(square_launch(queue, ferry_range_1d(count), values) == FERRY_OK);
#endif
    return values;
}

int main(void) {
    const uint64_t expected = (uint64_t)count * (count + 1) * (2 * count + 1) / 6;
    for (size_t i = 0; i < ferry_device_count(); ++i) {
        ferry_device *device = ferry_device_get(i);
        ferry_queue *queue = ferry_device_queue(device);
        check(queue != NULL);
        uint64_t *squares = make_squares(queue);
        uint64_t sum = 0;
        check(ferry_reduce(queue, &sum, squares, count, FERRY_SUM) == FERRY_OK);
        check(ferry_free(queue, squares) == FERRY_OK);
        check(ferry_queue_wait(queue) == FERRY_OK);
        printf("%s: %s\n", ferry_device_name(device), sum == expected ? "right" : "wrong");
        if (sum != expected) {
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
