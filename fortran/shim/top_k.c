/* The first elements of a sort, or one in any place. */
#include "call.h"

#include <ferry/top_k.h>

FERRY_FORTRAN_ENTRY(top_k, ferry_queue *queue, ferry_descriptor values, ferry_descriptor indices,
                    ferry_descriptor in, ferry_descriptor smallest) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_top_k", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array output = ferry_fortran_elements(&call, "values", values);
    ferry_fortran_need_type_of(&call, output, input);
    ferry_fortran_array positions = {0};
    if (indices != NULL) {
        positions = ferry_fortran_sizes(&call, "indices", indices);
        ferry_fortran_need_size_of(&call, positions, output);
    }
    ferry_top_k_options options = {.smallest = ferry_fortran_logical(&call, "smallest", smallest)};
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_TYPE(ferry_detail_top_k_, input)(
                                        queue, output.data, positions.data, input.data, input.count,
                                        output.count, options));
}

FERRY_FORTRAN_ENTRY(nth_element, ferry_queue *queue, ferry_descriptor value, ferry_descriptor index,
                    ferry_descriptor in, ferry_descriptor position) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_nth_element", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array result = ferry_fortran_elements(&call, "value", value);
    ferry_fortran_need_type_of(&call, result, input);
    ferry_fortran_need_count(&call, result, 1, "for one result");
    size_t *source = ferry_fortran_count(&call, "index", index);
    size_t place = ferry_fortran_at_least(&call, "position", position, 0);
    return ferry_fortran_run(&call,
                             FERRY_FORTRAN_BY_TYPE(ferry_detail_nth_element_, input)(
                                 queue, result.data, source, input.data, input.count, place));
}
