/* Dot products, norms and linear combinations. */
#include "floats.h"

#include <ferry/vector.h>

static ferry_status dot(const char *name, bool conjugates, ferry_queue *queue, ferry_descriptor out,
                        ferry_descriptor x, ferry_descriptor y) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin(name, queue);
    ferry_fortran_array left = ferry_fortran_floats(&call, "x", x);
    ferry_fortran_array right = ferry_fortran_like(&call, "y", y, left);
    ferry_fortran_array result = ferry_fortran_floats(&call, "out", out);
    ferry_fortran_need_count(&call, result, 1, "for one result");
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_NUMBER(ferry_detail_dot_, left)(
                                        queue, result.data, result.number, left.data, right.data,
                                        left.count, conjugates));
}

FERRY_FORTRAN_ENTRY(dot, ferry_queue *queue, ferry_descriptor out, ferry_descriptor x,
                    ferry_descriptor y) {
    return dot("ferry_dot", true, queue, out, x, y);
}

FERRY_FORTRAN_ENTRY(dot_unconjugated, ferry_queue *queue, ferry_descriptor out, ferry_descriptor x,
                    ferry_descriptor y) {
    return dot("ferry_dot_unconjugated", false, queue, out, x, y);
}

FERRY_FORTRAN_ENTRY(norm, ferry_queue *queue, ferry_descriptor out, ferry_descriptor x) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_norm", queue);
    ferry_fortran_array input = ferry_fortran_floats(&call, "x", x);
    ferry_fortran_array result = ferry_fortran_reals(&call, "out", out);
    ferry_fortran_need_count(&call, result, 1, "for one result");
    return ferry_fortran_run(
        &call, FERRY_FORTRAN_BY_NUMBER(ferry_detail_norm_, input)(queue, result.data, result.number,
                                                                  input.data, input.count));
}

static ferry_status combine(const char *name, ferry_queue *queue, ferry_descriptor y,
                            ferry_descriptor a, ferry_descriptor x, ferry_descriptor b) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin(name, queue);
    ferry_fortran_array input = ferry_fortran_floats(&call, "x", x);
    ferry_fortran_array output = ferry_fortran_like(&call, "y", y, input);
    ferry_coefficient of_x = ferry_fortran_coefficient(&call, "a", a);
    ferry_coefficient of_y =
        b != NULL ? ferry_fortran_coefficient(&call, "b", b) : FERRY_COEFFICIENT(1);
    return ferry_fortran_run(
        &call, FERRY_FORTRAN_BY_NUMBER(ferry_detail_axpby_, input)(name, queue, output.data, of_x,
                                                                   input.data, of_y, input.count));
}

FERRY_FORTRAN_ENTRY(axpy, ferry_queue *queue, ferry_descriptor y, ferry_descriptor a,
                    ferry_descriptor x) {
    return combine("ferry_axpy", queue, y, a, x, NULL);
}

FERRY_FORTRAN_ENTRY(axpby, ferry_queue *queue, ferry_descriptor y, ferry_descriptor a,
                    ferry_descriptor x, ferry_descriptor b) {
    return combine("ferry_axpby", queue, y, a, x, b);
}

FERRY_FORTRAN_ENTRY(scale, ferry_queue *queue, ferry_descriptor x, ferry_descriptor a) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_scale", queue);
    ferry_fortran_array vector = ferry_fortran_floats(&call, "x", x);
    ferry_coefficient factor = ferry_fortran_coefficient(&call, "a", a);
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_NUMBER(ferry_detail_scale_, vector)(
                                        queue, vector.data, factor, vector.count));
}
