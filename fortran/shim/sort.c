/* Radix sorts. */
#include "sort_options.h"

FERRY_FORTRAN_ENTRY(sort, ferry_queue *queue, ferry_descriptor out, ferry_descriptor in,
                    ferry_descriptor descending, ferry_descriptor bits, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_sort", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array output = ferry_fortran_like(&call, "out", out, input);
    ferry_sort_options options = ferry_fortran_sort_options(&call, descending, bits, used);
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_TYPE(ferry_detail_sort_, input)(
                                        queue, output.data, input.data, input.count, options));
}

FERRY_FORTRAN_ENTRY(sort_pairs, ferry_queue *queue, ferry_descriptor keys_out,
                    ferry_descriptor values_out, ferry_descriptor keys_in,
                    ferry_descriptor values_in, ferry_descriptor descending, ferry_descriptor bits,
                    ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_sort_pairs", queue);
    ferry_fortran_array keys = ferry_fortran_numbers(&call, "keys_in", keys_in);
    ferry_fortran_array values = ferry_fortran_elements(&call, "values_in", values_in);
    ferry_fortran_need_size_of(&call, values, keys);
    void *sorted_keys = ferry_fortran_like(&call, "keys_out", keys_out, keys).data;
    void *sorted_values = ferry_fortran_like(&call, "values_out", values_out, values).data;
    ferry_sort_options options = ferry_fortran_sort_options(&call, descending, bits, used);
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_TYPE(ferry_detail_sort_pairs_, keys)(
                                        queue, sorted_keys, sorted_values, keys.data, values.data,
                                        keys.count, values.elem_size, options));
}

FERRY_FORTRAN_ENTRY(argsort, ferry_queue *queue, ferry_descriptor indices, ferry_descriptor keys,
                    ferry_descriptor descending, ferry_descriptor bits, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_argsort", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "keys", keys);
    ferry_fortran_array order = ferry_fortran_sizes(&call, "indices", indices);
    ferry_fortran_need_size_of(&call, order, input);
    ferry_sort_options options = ferry_fortran_sort_options(&call, descending, bits, used);
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_TYPE(ferry_detail_argsort_, input)(
                                        queue, order.data, input.data, input.count, options));
}
