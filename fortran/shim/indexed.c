/* Progressions, differences, moves by index and searches. */
#include "call.h"

#include <ferry/adjacent.h>
#include <ferry/gather.h>
#include <ferry/iota.h>
#include <ferry/search.h>

FERRY_FORTRAN_ENTRY(iota, ferry_queue *queue, ferry_descriptor out, ferry_descriptor first,
                    ferry_descriptor step) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_iota", queue);
    ferry_fortran_array output = ferry_fortran_numbers(&call, "out", out);
    ferry_scalar start = ferry_fortran_scalar(&call, "first", first),
                 stride = ferry_fortran_scalar(&call, "step", step);
    return ferry_fortran_run(
        &call, ferry_detail_iota(queue, output.data, output.type, output.count, start, stride));
}

FERRY_FORTRAN_ENTRY(adjacent_difference, ferry_queue *queue, ferry_descriptor out,
                    ferry_descriptor in, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_adjacent_difference", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array output = ferry_fortran_like(&call, "out", out, input);
    ferry_adjacent_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_TYPE(ferry_detail_adjacent_, input)(
                                        queue, output.data, input.data, input.count, options));
}

static ferry_status move(const char *name, bool scatters, ferry_queue *queue, ferry_descriptor out,
                         ferry_descriptor in, ferry_descriptor indices, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin(name, queue);
    ferry_fortran_array input = ferry_fortran_elements(&call, "in", in);
    ferry_fortran_array output = ferry_fortran_elements(&call, "out", out);
    ferry_fortran_array index = ferry_fortran_indices(&call, "indices", indices);
    ferry_fortran_need_type_of(&call, output, input);
    ferry_fortran_need_size_of(&call, scatters ? input : output, index);
    ferry_gather_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(
        &call, ferry_detail_move_by_index(scatters, index.type, queue, output.data, input.data,
                                          index.data, scatters ? output.count : input.count,
                                          index.count, input.elem_size, options));
}

FERRY_FORTRAN_ENTRY(gather, ferry_queue *queue, ferry_descriptor out, ferry_descriptor in,
                    ferry_descriptor indices, ferry_descriptor used) {
    return move("ferry_gather", false, queue, out, in, indices, used);
}

FERRY_FORTRAN_ENTRY(scatter, ferry_queue *queue, ferry_descriptor out, ferry_descriptor in,
                    ferry_descriptor indices, ferry_descriptor used) {
    return move("ferry_scatter", true, queue, out, in, indices, used);
}

static ferry_status search(const char *name, bool upper, ferry_queue *queue,
                           ferry_descriptor positions, ferry_descriptor sorted,
                           ferry_descriptor values, ferry_descriptor used,
                           ferry_descriptor sorted_used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin(name, queue);
    ferry_fortran_array table = ferry_fortran_numbers(&call, "sorted", sorted);
    ferry_fortran_array wanted = ferry_fortran_numbers(&call, "values", values);
    ferry_fortran_array found = ferry_fortran_sizes(&call, "positions", positions);
    ferry_fortran_need_type_of(&call, wanted, table);
    ferry_fortran_need_size_of(&call, found, wanted);
    ferry_search_options options = {.count = ferry_fortran_count(&call, "used", used),
                                    .sorted_count =
                                        ferry_fortran_count(&call, "sorted_used", sorted_used)};
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_TYPE(ferry_detail_search_, table)(
                                        upper, queue, found.data, table.data, wanted.data,
                                        table.count, wanted.count, options));
}

FERRY_FORTRAN_ENTRY(lower_bound, ferry_queue *queue, ferry_descriptor positions,
                    ferry_descriptor sorted, ferry_descriptor values, ferry_descriptor used,
                    ferry_descriptor sorted_used) {
    return search("ferry_lower_bound", false, queue, positions, sorted, values, used, sorted_used);
}

FERRY_FORTRAN_ENTRY(upper_bound, ferry_queue *queue, ferry_descriptor positions,
                    ferry_descriptor sorted, ferry_descriptor values, ferry_descriptor used,
                    ferry_descriptor sorted_used) {
    return search("ferry_upper_bound", true, queue, positions, sorted, values, used, sorted_used);
}
