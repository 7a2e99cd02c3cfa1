/* The memory that the process really holds. */
#ifndef TEST_STRESS_RESIDENT_H
#define TEST_STRESS_RESIDENT_H

#include "support/test.h"

#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

/* 0 under a sanitizer, which keeps freed memory and the history of each thread. */
static inline size_t resident_bytes(void) {
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
    return 0;
#else
    malloc_trim(0);
    char sizes[128];
    FILE *file = expect_made(fopen("/proc/self/statm", "re"));
    expect_made(fgets(sizes, sizeof sizes, file));
    fclose(file);
    return strtoul(sizes + strcspn(sizes, " "), NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
#endif
}

#define expect_resident_below(bytes) assert_in_range(resident_bytes(), 0, bytes)

#endif
