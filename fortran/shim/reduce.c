/* Reductions. */
#include "call.h"

#include <ferry/reduce.h>

FERRY_FORTRAN_ENTRY(reduce, ferry_queue *queue, ferry_descriptor out, ferry_descriptor in,
                    ferry_op op, ferry_descriptor initial, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_reduce", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array result = ferry_fortran_numbers(&call, "out", out);
    ferry_fortran_need_count(&call, result, 1, "for one result");
    ferry_reduce_options options = {.initial = ferry_fortran_scalar(&call, "initial", initial),
                                    .count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(
        &call, FERRY_FORTRAN_BY_TYPE(ferry_detail_reduce_, input)(
                   queue, result.data, result.type, input.data, input.count, op, options));
}

static ferry_status find_extreme(const char *name, ferry_op op, ferry_queue *queue,
                                 ferry_descriptor index, ferry_descriptor value,
                                 ferry_descriptor in) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin(name, queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    size_t *position = ferry_fortran_count(&call, "index", index);
    ferry_fortran_array extreme = {0};
    if (value != NULL) {
        extreme = ferry_fortran_numbers(&call, "value", value);
        ferry_fortran_need_type_of(&call, extreme, input);
        ferry_fortran_need_count(&call, extreme, 1, "for one result");
    }
    return ferry_fortran_run(&call,
                             FERRY_FORTRAN_BY_TYPE(ferry_detail_find_extreme_, input)(
                                 queue, position, extreme.data, input.data, input.count, op));
}

FERRY_FORTRAN_ENTRY(argmin, ferry_queue *queue, ferry_descriptor index, ferry_descriptor value,
                    ferry_descriptor in) {
    return find_extreme("ferry_argmin", FERRY_MIN, queue, index, value, in);
}

FERRY_FORTRAN_ENTRY(argmax, ferry_queue *queue, ferry_descriptor index, ferry_descriptor value,
                    ferry_descriptor in) {
    return find_extreme("ferry_argmax", FERRY_MAX, queue, index, value, in);
}
