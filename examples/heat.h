/* One explicit time step of the heat equation on a square. */
#ifndef EXAMPLES_HEAT_H
#define EXAMPLES_HEAT_H

#include <ferry/ferry.h>

/* The time step over the square of the spacing. The method is stable up to 1/4. */
#define RATE 0.2

/* A matrix on the device. Its columns are `ld` elements apart. */
typedef struct field {
    double *values;
    size_t ld;
} field;

static inline size_t position(ferry_item it, field u) {
    return ferry_global_id(it, 0) + ferry_global_id(it, 1) * u.ld;
}

/* The Laplacian, times the square of the spacing. */
static inline double curvature(field u, size_t at) {
    const double *v = u.values;
    return v[at - 1] + v[at + 1] + v[at - u.ld] + v[at + u.ld] - 4 * v[at];
}

/* A kernel is a plain function of one item. The macro defines advance_launch(). */
static inline void advance(ferry_item it, field next, field u) {
    next.values[position(it, next)] =
        u.values[position(it, u)] + RATE * curvature(u, position(it, u));
}
FERRY_KERNEL(advance, field, field);

/* The points of an n x n square that are not on its edge. */
static inline ferry_range interior(size_t n) {
    return (ferry_range){.dims = 2, .global = {n - 2, n - 2}, .offset = {1, 1}};
}

#endif
