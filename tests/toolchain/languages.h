/* What the programs share that are both C and C++. */
#ifndef TEST_TOOLCHAIN_LANGUAGES_H
#define TEST_TOOLCHAIN_LANGUAGES_H

#include <ferry/ferry.h>

#include <stdio.h>
#include <stdlib.h>

static inline void expect_at(bool holds, int line) {
    if (!holds) {
        fprintf(stderr, "Line %d failed. The last error is \"%s\".\n", line, ferry_last_error());
        exit(EXIT_FAILURE);
    }
}
#define EXPECT(condition) expect_at(condition, __LINE__)

/* The call succeeds, and after it `condition` holds. */
#define AFTER(call, condition)                                                                     \
    EXPECT((call) == FERRY_OK && ferry_queue_wait(queue) == FERRY_OK && (condition))

static inline int run_on_each_kind(void (*test)(ferry_queue *queue)) {
    const char *const names[] = {"gpu", "cpu", "host"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        ferry_device *device = ferry_device_find(names[i]);
        if (device != NULL) {
            test(ferry_device_queue(device));
            printf("%s: right\n", ferry_device_name(device));
        }
    }
    return EXIT_SUCCESS;
}

#endif
