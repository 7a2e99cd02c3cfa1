/* Histograms. */
#include "call.h"

#include <ferry/histogram.h>

static ferry_histogram_options read_options(ferry_fortran_call *call, ferry_descriptor accumulate,
                                            ferry_descriptor used) {
    return (ferry_histogram_options){.count = ferry_fortran_count(call, "used", used),
                                     .accumulate =
                                         ferry_fortran_logical(call, "accumulate", accumulate)};
}

FERRY_FORTRAN_ENTRY(histogram, ferry_queue *queue, ferry_descriptor counts, ferry_descriptor in,
                    ferry_descriptor lo, ferry_descriptor hi, ferry_descriptor accumulate,
                    ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_histogram", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array bins = ferry_fortran_sizes(&call, "counts", counts);
    ferry_scalar from = ferry_fortran_scalar(&call, "lo", lo),
                 to = ferry_fortran_scalar(&call, "hi", hi);
    ferry_histogram_options options = read_options(&call, accumulate, used);
    return ferry_fortran_run(
        &call, FERRY_FORTRAN_BY_TYPE(ferry_detail_histogram_, input)(
                   queue, bins.data, input.data, input.count, bins.count, from, to, options));
}

FERRY_FORTRAN_ENTRY(histogram_edges, ferry_queue *queue, ferry_descriptor counts,
                    ferry_descriptor in, ferry_descriptor edges, ferry_descriptor accumulate,
                    ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_histogram_edges", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array bins = ferry_fortran_sizes(&call, "counts", counts);
    ferry_fortran_array limits = ferry_fortran_numbers(&call, "edges", edges);
    ferry_fortran_need_type_of(&call, limits, input);
    ferry_fortran_need_count(&call, limits, bins.count + 1, "one more than counts");
    ferry_histogram_options options = read_options(&call, accumulate, used);
    return ferry_fortran_run(
        &call, FERRY_FORTRAN_BY_TYPE(ferry_detail_histogram_edges_, input)(
                   queue, bins.data, input.data, input.count, limits.data, bins.count, options));
}
