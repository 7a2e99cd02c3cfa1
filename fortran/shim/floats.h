/* The real and complex arguments of vectors and sparse products. */
#ifndef FERRY_FORTRAN_FLOATS_H
#define FERRY_FORTRAN_FLOATS_H

#include "call.h"

#include <ferry/coefficient.h>

/* The function that is `prefix` and then the suffix for an array from ferry_fortran_floats(). */
#define FERRY_FORTRAN_BY_NUMBER(prefix, array)                                                     \
    ((array).number == ferry_detail_number_f32    ? prefix##f32                                    \
     : (array).number == ferry_detail_number_f64  ? prefix##f64                                    \
     : (array).number == ferry_detail_number_cf32 ? prefix##cf32                                   \
                                                  : prefix##cf64)

ferry_fortran_array ferry_fortran_floats(ferry_fortran_call *call, const char *name,
                                         ferry_descriptor descriptor);

/* A number in any memory, or a type(ferry_coefficient). All zeros if it is absent. */
ferry_coefficient ferry_fortran_coefficient(ferry_fortran_call *call, const char *name,
                                            ferry_descriptor descriptor);

#endif
