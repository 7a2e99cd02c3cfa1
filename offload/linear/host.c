#include "linear/host.h"

#include <complex.h>
#include <ferry/sparse.h>

ferry_coefficient ferry_detail_constant(ferry_detail_cf64 value) {
    return (ferry_coefficient){{.real = creal(value), .imaginary = cimag(value), .is_given = true}};
}

ferry_coefficient ferry_detail_quotient(const void *numerator, ferry_detail_number numerator_type,
                                        const void *denominator,
                                        ferry_detail_number denominator_type) {
    return (ferry_coefficient){
        {1, 0, numerator, denominator, numerator_type, denominator_type, true}};
}

ferry_coefficient ferry_detail_times(ferry_detail_cf64 factor, ferry_coefficient coefficient) {
    ferry_detail_cf64 product =
        cimag(factor) == 0 && coefficient.detail.imaginary == 0
            ? creal(factor) * coefficient.detail.real
            : factor * __builtin_complex(coefficient.detail.real, coefficient.detail.imaginary);
    coefficient.detail.real = creal(product);
    coefficient.detail.imaginary = cimag(product);
    return coefficient;
}

static bool is_complex(ferry_detail_number type) {
    return type >= ferry_detail_number_cf32;
}

ferry_detail_array ferry_number_array(const char *name, const void *pointer,
                                      ferry_detail_number type) {
    bool is_single = type == ferry_detail_number_f32 || type == ferry_detail_number_cf32;
    size_t part = is_single ? sizeof(float) : sizeof(double);
    return (ferry_detail_array){name, pointer, is_complex(type) ? 2 * part : part, part};
}

static uintptr_t take_scalar(ferry_detail_builder *builder, const char *name, const void *pointer,
                             ferry_detail_number type, ferry_detail_array out, size_t n) {
    if (type == ferry_detail_number_none || n == 0) {
        return 0;
    }
    const ferry_detail_array scalar = ferry_number_array(name, pointer, type);
    ferry_detail_builder_check(builder, scalar, 1);
    ferry_detail_builder_check_apart(builder, out, n, scalar, 1, ferry_detail_share_nothing);
    return (uintptr_t)pointer;
}

ferry_factor ferry_take_coefficient(ferry_detail_builder *builder, const char *name,
                                    ferry_coefficient coefficient, ferry_detail_number type,
                                    ferry_detail_array out, size_t n) {
    ferry_factor own = {.real = coefficient.detail.real,
                        .imaginary = coefficient.detail.imaginary,
                        .numerator_type = coefficient.detail.numerator_type,
                        .denominator_type = coefficient.detail.denominator_type};
    if (!coefficient.detail.is_given) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "%s is not set; make it with FERRY_COEFFICIENT()", name);
    }
    if (!is_complex(type) && (own.imaginary != 0 || is_complex(own.numerator_type) ||
                              is_complex(own.denominator_type))) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "%s is complex, but the elements are real; use a real one", name);
    }
    own.numerator =
        take_scalar(builder, name, coefficient.detail.numerator, own.numerator_type, out, n);
    own.denominator =
        take_scalar(builder, name, coefficient.detail.denominator, own.denominator_type, out, n);
    return own;
}

bool ferry_is_always_zero(ferry_factor factor) {
    return factor.real == 0 && factor.imaginary == 0 && factor.numerator == 0;
}

void ferry_check_reduced(ferry_detail_builder *builder, ferry_detail_array out,
                         ferry_detail_array in, size_t n) {
    ferry_detail_builder_check(builder, in, n);
    ferry_detail_builder_check_apart(builder, out, 1, in, n, ferry_detail_share_start);
}

ferry_csr_options ferry_detail_csr_defaults(void) {
    return (ferry_csr_options){0};
}
