/* Sorts of segments. */
#include "call.h"

#include <ferry/segmented_sort.h>

FERRY_FORTRAN_ENTRY(segmented_sort, ferry_queue *queue, ferry_descriptor out, ferry_descriptor in,
                    ferry_descriptor offsets, ferry_descriptor descending,
                    ferry_descriptor length) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_segmented_sort", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array output = ferry_fortran_like(&call, "out", out, input);
    ferry_fortran_segments segments = ferry_fortran_segments_of(&call, input, offsets, length);
    ferry_segmented_sort_options options = {
        .descending = ferry_fortran_logical(&call, "descending", descending),
        .length = segments.length};
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_TYPE(ferry_detail_segmented_sort_, input)(
                                        queue, output.data, input.data, segments.offsets,
                                        input.count, segments.count, options));
}

FERRY_FORTRAN_ENTRY(segmented_sort_pairs, ferry_queue *queue, ferry_descriptor keys_out,
                    ferry_descriptor values_out, ferry_descriptor keys_in,
                    ferry_descriptor values_in, ferry_descriptor offsets,
                    ferry_descriptor descending, ferry_descriptor length) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_segmented_sort_pairs", queue);
    ferry_fortran_array keys = ferry_fortran_numbers(&call, "keys_in", keys_in);
    ferry_fortran_array values = ferry_fortran_elements(&call, "values_in", values_in);
    ferry_fortran_need_size_of(&call, values, keys);
    void *sorted_keys = ferry_fortran_like(&call, "keys_out", keys_out, keys).data;
    void *sorted_values = ferry_fortran_like(&call, "values_out", values_out, values).data;
    ferry_fortran_segments segments = ferry_fortran_segments_of(&call, keys, offsets, length);
    ferry_segmented_sort_options options = {
        .descending = ferry_fortran_logical(&call, "descending", descending),
        .length = segments.length};
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_TYPE(ferry_detail_segmented_sort_pairs_, keys)(
                                        queue, sorted_keys, sorted_values, keys.data, values.data,
                                        segments.offsets, keys.count, segments.count,
                                        values.elem_size, options));
}
