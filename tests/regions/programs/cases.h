/* Cases for plain OpenMP programs. They need a device that has its own memory. */
#ifndef REGIONS_CASES_H
#define REGIONS_CASES_H

#include <omp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

void add_case(const char *name, void (*run)(void));

/* Marks the running case as wrong. It goes on, and its first detail is the one printed. */
__attribute__((format(printf, 2, 3))) void wrong(int line, const char *format, ...);

/* A long double holds every 64-bit integer and every double exactly. `index` may be -1. */
void expect_same(int line, const char *what, long index, long double actual, long double expected);

/* Returns its argument, which the compiler cannot know. */
long opaque(long value);

/* Zeroed memory for the caller to free. */
int *ints(long count);

bool is_present(const void *address);

#ifdef __cplusplus
}
#endif

#define CASE(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        add_case(#name, name);                                                                     \
    }                                                                                              \
    static void name(void)

// NOLINTBEGIN(bugprone-integer-division): the casts are only for comparing.
#define EXPECT_SAME(actual, expected)                                                              \
    expect_same(__LINE__, #actual, -1, (long double)(actual), (long double)(expected))

#define EXPECT(condition) EXPECT_SAME(!!(condition), 1)

/* Both expressions may use the index `i`. */
#define EXPECT_EACH(count, actual, expected)                                                       \
    for (int i = 0; i < (count); i++) {                                                            \
        expect_same(__LINE__, #actual, i, (long double)(actual), (long double)(expected));         \
    }
// NOLINTEND(bugprone-integer-division)

#define SET_EACH(count, element, value)                                                            \
    for (int i = 0; i < (count); i++) {                                                            \
        (element) = (value);                                                                       \
    }

#endif
