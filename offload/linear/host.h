/* The checks of vectors and coefficients. */
#ifndef FERRY_OFFLOAD_LINEAR_HOST_H
#define FERRY_OFFLOAD_LINEAR_HOST_H

#include <ferry/coefficient.h>
#include <ferry/detail/algo/common/builder.h>

/* A checked coefficient, as kernels take it. An address is 0 if there is none. */
typedef struct ferry_factor {
    double real, imaginary;
    uintptr_t numerator, denominator;
    ferry_detail_number numerator_type, denominator_type;
} ferry_factor;

ferry_detail_array ferry_number_array(const char *name, const void *pointer,
                                      ferry_detail_number type);

/* For a call that writes `n` elements of `type` to `out`. */
ferry_factor ferry_take_coefficient(ferry_detail_builder *builder, const char *name,
                                    ferry_coefficient coefficient, ferry_detail_number type,
                                    ferry_detail_array out, size_t n);

/* Whether it is 0, whatever the device's memory holds. */
bool ferry_is_always_zero(ferry_factor factor);

/* Checks an input of a reduction to `out`. */
void ferry_check_reduced(ferry_detail_builder *builder, ferry_detail_array out,
                         ferry_detail_array in, size_t n);

#endif
