/* Array sections as boxes. After a failed check the results mean nothing. */
#ifndef FERRY_FORTRAN_SECTIONS_H
#define FERRY_FORTRAN_SECTIONS_H

#include "call.h"

#include <ferry/box.h>

/* For arrays of one rank. */
void ferry_fortran_need_one_shape(ferry_fortran_call *call, ferry_descriptor dst,
                                  ferry_descriptor src);

/* The box of one section, as both sides of a transfer. */
ferry_box_transfer ferry_fortran_box(ferry_fortran_call *call, const char *name,
                                     ferry_descriptor section);

/* For sections of one type and shape. One may be a packed vector. */
ferry_box_transfer ferry_fortran_transfer(ferry_fortran_call *call, ferry_descriptor dst,
                                          ferry_descriptor src);

#endif
