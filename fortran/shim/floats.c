#include "floats.h"

ferry_fortran_array ferry_fortran_floats(ferry_fortran_call *call, const char *name,
                                         ferry_descriptor descriptor) {
    ferry_fortran_array array = ferry_fortran_elements(call, name, descriptor);
    if (array.number == ferry_detail_number_none) {
        ferry_fortran_refuse_type(call, array, "real or complex, of kind 4 or 8");
    }
    return array;
}

static ferry_detail_cf64 read_now(ferry_fortran_call *call, const char *name,
                                  ferry_descriptor descriptor) {
    ferry_fortran_array value = ferry_fortran_values(call, name, descriptor, 1);
    if (value.number == ferry_detail_number_none && value.type == ferry_detail_type_none) {
        ferry_fortran_refuse_type(call, value, "a number");
    }
    int64_t integer = 0;
    switch (call->status == FERRY_OK ? value.number : ferry_detail_number_none) {
    case ferry_detail_number_f32:
        return *(const float *)value.data;
    case ferry_detail_number_f64:
        return *(const double *)value.data;
    case ferry_detail_number_cf32:
        return *(const ferry_detail_cf32 *)value.data;
    case ferry_detail_number_cf64:
        return *(const ferry_detail_cf64 *)value.data;
    default:
        ferry_fortran_integers(call, &integer, name, descriptor, 1);
        return (double)integer;
    }
}

static ferry_fortran_array read_later(ferry_fortran_call *call, const char *name,
                                      ferry_descriptor descriptor) {
    ferry_fortran_array scalar = ferry_fortran_floats(call, name, descriptor);
    ferry_fortran_need_count(call, scalar, 1, "for one number");
    return scalar;
}

ferry_coefficient ferry_fortran_coefficient(ferry_fortran_call *call, const char *name,
                                            ferry_descriptor descriptor) {
    ferry_coefficient made = {0};
    if (descriptor == NULL) {
        return made;
    }
    if (descriptor->type == CFI_type_struct && descriptor->elem_len == sizeof made) {
        const ferry_coefficient *given = ferry_fortran_values(call, name, descriptor, 1).data;
        made = call->status == FERRY_OK ? *given : made;
        if (!made.detail.is_given) {
            ferry_fortran_refuse(call,
                                 "%s is not set; give ferry_quotient two real or complex scalars "
                                 "in device or pinned memory, and ferry_times a number of the "
                                 "host's and a coefficient",
                                 name);
        }
        return made;
    }
    if (ferry_fortran_is_ordinary(descriptor->base_addr)) {
        return ferry_detail_constant(read_now(call, name, descriptor));
    }
    ferry_fortran_array scalar = read_later(call, name, descriptor);
    return ferry_detail_quotient(scalar.data, scalar.number, NULL, ferry_detail_number_none);
}

/* These two have no status. What they refuse is not set, so the call that takes it is refused. */
FERRY_FORTRAN_FUNCTION(ferry_coefficient, quotient, ferry_descriptor numerator,
                       ferry_descriptor denominator) {
    FERRY_CALL();
    ferry_fortran_call call = {.name = "ferry_quotient"};
    ferry_fortran_array above = read_later(&call, "numerator", numerator),
                        below = read_later(&call, "denominator", denominator);
    return call.status == FERRY_OK && call.ordinary == NULL
               ? ferry_detail_quotient(above.data, above.number, below.data, below.number)
               : (ferry_coefficient){0};
}

FERRY_FORTRAN_FUNCTION(ferry_coefficient, times, ferry_descriptor factor,
                       ferry_descriptor coefficient) {
    FERRY_CALL();
    ferry_fortran_call call = {.name = "ferry_times"};
    ferry_detail_cf64 multiple = read_now(&call, "factor", factor);
    ferry_coefficient given = ferry_fortran_coefficient(&call, "coefficient", coefficient);
    return call.status == FERRY_OK ? ferry_detail_times(multiple, given) : (ferry_coefficient){0};
}
