/* Inputs for exact sums, and their results according to MPFR. */
#ifndef TEST_EXACT_REFERENCE_H
#define TEST_EXACT_REFERENCE_H

#include "support/test.h"

#include <ferry/exact.h>

typedef struct rounded {
    double f64;
    float f32;
} rounded;

/* The sum of x, times y unless that is NULL. Both are on the host. */
rounded reference_sum(const double *x, const double *y, size_t n);

typedef enum spread {
    SPREAD_NARROW,     /* a few exponents round 0 */
    SPREAD_WIDE,       /* products reach from far below the subnormals to just below overflow */
    SPREAD_TINY,       /* subnormals and their neighbours */
    SPREAD_CANCELLING, /* every exponent, in pairs that cancel, and a few small terms */
    SPREADS
} spread;

/* Random numbers that a float holds, or with `is_double` a double. Second factors that are to keep
 * the pairs of SPREAD_CANCELLING opposite need `is_factor`. */
double *random_terms(spread how, bool is_double, bool is_factor, size_t n);

float *narrowed(const double *values, size_t n);

/* Compares bits. */
void expect_rounded(rounded actual, rounded expected);

/* Checks every call that takes doubles, or floats, against MPFR. Arrays start `offset` elements
 * into their allocations. */
void check_doubles(ferry_queue *queue, const double *x, const double *y, size_t n, size_t offset);
void check_floats(ferry_queue *queue, const double *x, const double *y, size_t n, size_t offset);

#endif
