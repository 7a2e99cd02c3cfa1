/* Scans and reductions of segments. */
#include "call.h"

#include <ferry/segments.h>

static ferry_status segmented(const char *name, ferry_detail_scan_form form, ferry_queue *queue,
                              ferry_descriptor out, ferry_descriptor in, ferry_descriptor offsets,
                              ferry_op op, ferry_descriptor initial, ferry_descriptor used,
                              ferry_descriptor length) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin(name, queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array output = ferry_fortran_numbers(&call, "out", out);
    ferry_fortran_segments segments = ferry_fortran_segments_of(&call, input, offsets, length);
    if (form == ferry_detail_write_totals) {
        ferry_fortran_need_count(&call, output, segments.count,
                                 offsets != NULL ? "one fewer than offsets"
                                                 : "one for each segment");
    } else {
        ferry_fortran_need_size_of(&call, output, input);
    }
    ferry_segments_options options = {.initial = ferry_fortran_scalar(&call, "initial", initial),
                                      .count = ferry_fortran_count(&call, "used", used),
                                      .length = segments.length};
    return ferry_fortran_run(&call,
                             FERRY_FORTRAN_BY_TYPE(ferry_detail_segments_into_, output)(
                                 form, queue, output.data, output.type, input.data, input.type,
                                 segments.offsets, input.count, segments.count, op, options));
}

FERRY_FORTRAN_ENTRY(segmented_reduce, ferry_queue *queue, ferry_descriptor out, ferry_descriptor in,
                    ferry_descriptor offsets, ferry_op op, ferry_descriptor initial,
                    ferry_descriptor used, ferry_descriptor length) {
    return segmented("ferry_segmented_reduce", ferry_detail_write_totals, queue, out, in, offsets,
                     op, initial, used, length);
}

FERRY_FORTRAN_ENTRY(segmented_scan_inclusive, ferry_queue *queue, ferry_descriptor out,
                    ferry_descriptor in, ferry_descriptor offsets, ferry_op op,
                    ferry_descriptor initial, ferry_descriptor used, ferry_descriptor length) {
    return segmented("ferry_segmented_scan_inclusive", ferry_detail_write_inclusive, queue, out, in,
                     offsets, op, initial, used, length);
}

FERRY_FORTRAN_ENTRY(segmented_scan_exclusive, ferry_queue *queue, ferry_descriptor out,
                    ferry_descriptor in, ferry_descriptor offsets, ferry_op op,
                    ferry_descriptor initial, ferry_descriptor used, ferry_descriptor length) {
    return segmented("ferry_segmented_scan_exclusive", ferry_detail_write_exclusive, queue, out, in,
                     offsets, op, initial, used, length);
}
