/* Compaction. */
#include "call.h"

#include <ferry/select.h>

static ferry_status by_flags(const char *name, bool keeps_rest, ferry_queue *queue,
                             ferry_descriptor out, ferry_descriptor count, ferry_descriptor in,
                             ferry_descriptor flags, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin(name, queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array output = ferry_fortran_like(&call, "out", out, input);
    ferry_fortran_array chosen = ferry_fortran_flags(&call, flags);
    ferry_fortran_need_size_of(&call, chosen, input);
    size_t *kept = ferry_fortran_count(&call, "count", count);
    ferry_select_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(
        &call, (keeps_rest ? FERRY_FORTRAN_BY_TYPE(ferry_detail_partition_, input)
                           : FERRY_FORTRAN_BY_TYPE(ferry_detail_select_, input))(
                   queue, output.data, kept, input.data, chosen.data, input.count, options));
}

FERRY_FORTRAN_ENTRY(select, ferry_queue *queue, ferry_descriptor out, ferry_descriptor count,
                    ferry_descriptor in, ferry_descriptor flags, ferry_descriptor used) {
    return by_flags("ferry_select", false, queue, out, count, in, flags, used);
}

FERRY_FORTRAN_ENTRY(partition, ferry_queue *queue, ferry_descriptor out, ferry_descriptor count,
                    ferry_descriptor in, ferry_descriptor flags, ferry_descriptor used) {
    return by_flags("ferry_partition", true, queue, out, count, in, flags, used);
}

FERRY_FORTRAN_ENTRY(unique, ferry_queue *queue, ferry_descriptor out, ferry_descriptor count,
                    ferry_descriptor in, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_unique", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array output = ferry_fortran_like(&call, "out", out, input);
    size_t *kept = ferry_fortran_count(&call, "count", count);
    ferry_select_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(&call,
                             FERRY_FORTRAN_BY_TYPE(ferry_detail_unique_, input)(
                                 queue, output.data, kept, input.data, input.count, options));
}

FERRY_FORTRAN_ENTRY(run_length_encode, ferry_queue *queue, ferry_descriptor values,
                    ferry_descriptor lengths, ferry_descriptor count, ferry_descriptor in,
                    ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_run_length_encode", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array output = ferry_fortran_like(&call, "values", values, input);
    ferry_fortran_array runs = ferry_fortran_sizes(&call, "lengths", lengths);
    ferry_fortran_need_size_of(&call, runs, input);
    size_t *kept = ferry_fortran_count(&call, "count", count);
    ferry_select_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(
        &call, FERRY_FORTRAN_BY_TYPE(ferry_detail_run_length_encode_, input)(
                   queue, output.data, runs.data, kept, input.data, input.count, options));
}
