#include "column_list.h"

/* The last dimension counts the elements, so that v(3, n) moves as n vectors. */
static ferry_fortran_array along_last(ferry_fortran_array array, ferry_descriptor descriptor) {
    array.count = 1;
    for (int d = 0; d < descriptor->rank; d++) {
        array.elem_size *= array.count;
        array.count = descriptor->dim[d].extent > 0 ? (size_t)descriptor->dim[d].extent : 0;
    }
    return array;
}

/* One that is refused keeps no element size, so that its list is refused too. */
FERRY_FORTRAN_FUNCTION(ferry_column, column_of, ferry_descriptor out, ferry_descriptor in) {
    FERRY_CALL();
    ferry_fortran_call call = {.name = "ferry_column_of"};
    ferry_fortran_array from = ferry_fortran_elements(&call, "in", in);
    ferry_fortran_array to = ferry_fortran_elements(&call, "out", out);
    ferry_fortran_need_type_of(&call, to, from);
    if (call.status != FERRY_OK) {
        return (ferry_column){0};
    }
    from = along_last(from, in);
    to = along_last(to, out);
    return (ferry_column){to.data,
                          from.data,
                          to.elem_size == from.elem_size ? to.elem_size : 0,
                          {true, to.count, from.count}};
}

static void check_side(ferry_fortran_call *call, size_t index, const char *side, const void *data,
                       size_t count, ferry_fortran_array model) {
    if (count != model.count) {
        ferry_fortran_refuse(
            call, "%s of columns(%zu) has %zu elements in its last dimension; give it %zu, like %s",
            side, index + 1, count, model.count, model.name);
    } else if (count > 0 && ferry_fortran_is_ordinary(data)) {
        call->ordinary = "an array of columns";
    }
}

ferry_fortran_column_list ferry_fortran_columns(ferry_fortran_call *call, ferry_descriptor columns,
                                                ferry_fortran_array guide, bool gathers) {
    const ferry_column *all = columns->base_addr;
    size_t count = columns->dim[0].extent > 0 ? (size_t)columns->dim[0].extent : 0;
    ferry_fortran_array input = guide;
    if (gathers && count > 0) {
        input = (ferry_fortran_array){.name = "that of columns(1)", .count = all->detail.in_count};
    }
    for (size_t i = 0; i < count; i++) {
        if (all[i].elem_size == 0) {
            ferry_fortran_refuse(
                call,
                "columns(%zu) is not set; give ferry_column_of two allocated, contiguous arrays of "
                "one type, whose shapes differ only in the last dimension",
                i + 1);
        }
        check_side(call, i, "out", all[i].out, all[i].detail.out_count, guide);
        check_side(call, i, "in", all[i].in, all[i].detail.in_count, input);
    }
    return (ferry_fortran_column_list){all, count, input.count};
}
