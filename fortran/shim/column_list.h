/* Lists of type(ferry_column), which is C's ferry_column with its counts set. */
#ifndef FERRY_FORTRAN_COLUMN_LIST_H
#define FERRY_FORTRAN_COLUMN_LIST_H

#include "call.h"

#include <ferry/columns.h>

typedef struct ferry_fortran_column_list {
    const ferry_column *columns;
    size_t count, in_count;
} ferry_fortran_column_list;

/* Each output has the size of `guide`. So has each input, unless the call `gathers`; then the
 * inputs have one size of their own. */
ferry_fortran_column_list ferry_fortran_columns(ferry_fortran_call *call, ferry_descriptor columns,
                                                ferry_fortran_array guide, bool gathers);

#endif
