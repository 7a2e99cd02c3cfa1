/* Dot products, norms and axpy, on floats or doubles. */
#ifndef BENCH_VECTOR_H
#define BENCH_VECTOR_H

#include "bench.h"

typedef enum vector_work { VECTOR_DOT, VECTOR_NORM, VECTOR_AXPY } vector_work;

typedef struct vector_problem {
    vector_work work;
    bench_type type;
    void *out; /* a scalar, or for axpy the vector that starts as `y` */
    const void *x, *y;
    size_t n;
    double a;
    const void *a_on_device;
} vector_problem;

/* Variant 0 is the device's pointer mode. Variant 1 is the host's, which needs a result there. */
BENCH_API void vector_cublas(bench_call *call);

#endif
