/* Exact sums and dot products. */
#include "call.h"

#include <ferry/exact.h>

static ferry_exact *accumulator(ferry_fortran_call *call, ferry_descriptor sum) {
    ferry_fortran_array array = ferry_fortran_elements(call, "sum", sum);
    if (array.elem_size != sizeof(ferry_exact)) {
        ferry_fortran_refuse_type(call, array, "type(ferry_exact)");
    }
    ferry_fortran_need_count(call, array, 1, "for one result");
    return array.data;
}

FERRY_FORTRAN_ENTRY(sum_exact, ferry_queue *queue, ferry_descriptor out, ferry_descriptor in,
                    ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_sum_exact", queue);
    ferry_fortran_array input = ferry_fortran_reals(&call, "in", in),
                        result = ferry_fortran_reals(&call, "out", out);
    ferry_fortran_need_count(&call, result, 1, "for one result");
    ferry_exact_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(&call, FERRY_FORTRAN_CALL_BY_REAL(ferry_detail_sum_exact_, , input,
                                                               queue, result.data, result.type,
                                                               input.data, input.count, options));
}

FERRY_FORTRAN_ENTRY(dot_exact, ferry_queue *queue, ferry_descriptor out, ferry_descriptor x,
                    ferry_descriptor y, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_dot_exact", queue);
    ferry_fortran_array left = ferry_fortran_reals(&call, "x", x),
                        result = ferry_fortran_reals(&call, "out", out);
    ferry_fortran_array right = ferry_fortran_like(&call, "y", y, left);
    ferry_fortran_need_count(&call, result, 1, "for one result");
    ferry_exact_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(
        &call, FERRY_FORTRAN_CALL_BY_REAL(ferry_detail_dot_exact_, , left, queue, result.data,
                                          result.type, left.data, right.data, left.count, options));
}

FERRY_FORTRAN_ENTRY(exact_accumulate, ferry_queue *queue, ferry_descriptor sum, ferry_descriptor in,
                    ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_exact_accumulate", queue);
    ferry_fortran_array input = ferry_fortran_reals(&call, "in", in);
    ferry_exact *total = accumulator(&call, sum);
    ferry_exact_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(&call,
                             FERRY_FORTRAN_CALL_BY_REAL(ferry_exact_accumulate_, _ex, input, queue,
                                                        total, input.data, input.count, options));
}

FERRY_FORTRAN_ENTRY(exact_accumulate_dot, ferry_queue *queue, ferry_descriptor sum,
                    ferry_descriptor x, ferry_descriptor y, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_exact_accumulate_dot", queue);
    ferry_fortran_array left = ferry_fortran_reals(&call, "x", x);
    ferry_fortran_array right = ferry_fortran_like(&call, "y", y, left);
    ferry_exact *total = accumulator(&call, sum);
    ferry_exact_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(&call, FERRY_FORTRAN_CALL_BY_REAL(ferry_exact_accumulate_dot_, _ex,
                                                               left, queue, total, left.data,
                                                               right.data, left.count, options));
}
