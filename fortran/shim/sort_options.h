/* The optional arguments that sorts of arrays and of columns share. */
#ifndef FERRY_FORTRAN_SORT_OPTIONS_H
#define FERRY_FORTRAN_SORT_OPTIONS_H

#include "call.h"

#include <ferry/sort.h>

static inline ferry_sort_options ferry_fortran_sort_options(ferry_fortran_call *call,
                                                            ferry_descriptor descending,
                                                            ferry_descriptor bits,
                                                            ferry_descriptor used) {
    enum { widest_key = 64 };
    ferry_sort_options options = {.descending =
                                      ferry_fortran_logical(call, "descending", descending),
                                  .count = ferry_fortran_count(call, "used", used)};
    if (bits != NULL) {
        int64_t range[2];
        ferry_fortran_integers(call, range, "bits", bits, 2);
        if (range[0] < 0 || range[0] > range[1] || range[1] > widest_key) {
            ferry_fortran_refuse(call,
                                 "bits is [%lld, %lld]; give a begin and an end within the key",
                                 (long long)range[0], (long long)range[1]);
        }
        options.bits = ferry_bits((unsigned)range[0], (unsigned)range[1]);
    }
    return options;
}

#endif
