/* The types, reductions and checks that generate.py's cases use. Build those with -Wno-pass-failed:
 * Clang warns of each simd loop that it does not vectorise, and a pragma cannot stop it. */
#ifndef REGIONS_GENERATED_H
#define REGIONS_GENERATED_H

#include "cases.h"

#include <limits.h>
#include <string.h>

struct range {
    int low, high;
};

struct peak {
    double value;
    long at;
};

/* Padded, and of a size that is no power of two. */
struct mixed {
    unsigned char tag;
    double weight;
    int count, spare;
};

static inline struct range widen(struct range a, struct range b) {
    return (struct range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

static inline struct peak best(struct peak a, struct peak b) {
    return a.value > b.value || (a.value == b.value && a.at < b.at) ? a : b;
}

static inline struct mixed gather(struct mixed a, struct mixed b) {
    return (struct mixed){(unsigned char)(a.tag + b.tag), a.weight + b.weight, a.count + b.count,
                          0};
}

// clang-format off
#pragma omp declare reduction(widen : struct range : omp_out = widen(omp_out, omp_in))             \
    initializer(omp_priv = {INT_MAX, INT_MIN})
#pragma omp declare reduction(best : struct peak : omp_out = best(omp_out, omp_in))                \
    initializer(omp_priv = {-1, -1})
#pragma omp declare reduction(gather : struct mixed : omp_out = gather(omp_out, omp_in))
// clang-format on

/* The seed of data that a region must not see, and the byte of a variable that it must not. */
enum { STALE = 999, SPOILT = 1 };

static inline int filling(int index, int seed) {
    return (index * 7919 + seed * 31) % 9973;
}

static inline void fill(int *array, int size, int seed) {
    SET_EACH(size, array[i], filling(i, seed));
}

static inline void expect_section(int line, const char *name, const int *array, const int *want,
                                  int size, int lower, int length, int seed_outside) {
    for (int i = 0; i < size; i++) {
        bool is_inside = i >= lower && i < lower + length;
        expect_same(line, name, i, array[i], is_inside ? want[i] : filling(i, seed_outside));
    }
}

static inline void spoil(void *variable, size_t size) {
    memset(variable, SPOILT, size);
}

static inline void expect_spoilt(int line, const char *name, const void *variable, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (((const unsigned char *)variable)[i] != SPOILT) {
            wrong(line, "the host's %s changed while it was present", name);
        }
    }
}

#define EXPECT_SECTION(array, ...) expect_section(__LINE__, #array, array, __VA_ARGS__)
#define EXPECT_FILLED(array, size, seed) EXPECT_SECTION(array, array, size, 0, 0, seed)
#define EXPECT_SPOILT(variable) expect_spoilt(__LINE__, #variable, &(variable), sizeof(variable))

static inline int *move_to_device(int *array, int size, int device) {
    size_t bytes = (size_t)size * sizeof *array;
    int *moved = omp_target_alloc(bytes, device);
    EXPECT_SAME(omp_target_memcpy(moved, array, bytes, 0, 0, device, omp_get_initial_device()), 0);
    free(array);
    return moved;
}

static inline int *move_to_host(int *array, int size, int device) {
    size_t bytes = (size_t)size * sizeof *array;
    int *moved = ints(size);
    EXPECT_SAME(omp_target_memcpy(moved, array, bytes, 0, 0, omp_get_initial_device(), device), 0);
    omp_target_free(array, device);
    return moved;
}

#endif
