/* Element types that are chosen at run time. Inline, since loops over whole arrays use them. */
#ifndef BENCH_TYPES_H
#define BENCH_TYPES_H

#include <float.h>
#include <stddef.h>
#include <stdint.h>

typedef enum bench_type { BENCH_F32, BENCH_F64, BENCH_I32, BENCH_U32, BENCH_U64 } bench_type;

static inline size_t bench_type_size(bench_type type) {
    return type == BENCH_F64 || type == BENCH_U64 ? sizeof(uint64_t) : sizeof(uint32_t);
}

/* The spacing of a floating-point type at 1, and 0 for an integer type. */
static inline double bench_type_epsilon(bench_type type) {
    if (type == BENCH_F32) {
        return FLT_EPSILON;
    }
    return type == BENCH_F64 ? DBL_EPSILON : 0;
}

static inline double bench_load(bench_type type, const void *array, size_t index) {
    switch (type) {
    case BENCH_F32:
        return ((const float *)array)[index];
    case BENCH_I32:
        return ((const int32_t *)array)[index];
    case BENCH_U32:
        return ((const uint32_t *)array)[index];
    case BENCH_U64:
        return (double)((const uint64_t *)array)[index];
    case BENCH_F64:
        break;
    }
    return ((const double *)array)[index];
}

static inline void bench_store(bench_type type, void *array, size_t index, double value) {
    switch (type) {
    case BENCH_F32:
        ((float *)array)[index] = (float)value;
        break;
    case BENCH_F64:
        ((double *)array)[index] = value;
        break;
    case BENCH_I32:
        ((int32_t *)array)[index] = (int32_t)value;
        break;
    case BENCH_U32:
        ((uint32_t *)array)[index] = (uint32_t)value;
        break;
    case BENCH_U64:
        ((uint64_t *)array)[index] = (uint64_t)value;
        break;
    }
}

#endif
