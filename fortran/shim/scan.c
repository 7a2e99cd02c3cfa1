/* Scans. */
#include "call.h"

#include <ferry/scan.h>

static ferry_status scan(const char *name, ferry_detail_scan_form form, ferry_queue *queue,
                         ferry_descriptor out, ferry_descriptor in, ferry_op op,
                         ferry_descriptor initial, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin(name, queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array output = ferry_fortran_numbers(&call, "out", out);
    ferry_fortran_need_size_of(&call, output, input);
    ferry_scan_options options = {.initial = ferry_fortran_scalar(&call, "initial", initial),
                                  .count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_TYPE(ferry_detail_scan_into_, output)(
                                        form, queue, output.data, output.type, input.data,
                                        input.type, input.count, op, options));
}

FERRY_FORTRAN_ENTRY(scan_inclusive, ferry_queue *queue, ferry_descriptor out, ferry_descriptor in,
                    ferry_op op, ferry_descriptor initial, ferry_descriptor used) {
    return scan("ferry_scan_inclusive", ferry_detail_write_inclusive, queue, out, in, op, initial,
                used);
}

FERRY_FORTRAN_ENTRY(scan_exclusive, ferry_queue *queue, ferry_descriptor out, ferry_descriptor in,
                    ferry_op op, ferry_descriptor initial, ferry_descriptor used) {
    return scan("ferry_scan_exclusive", ferry_detail_write_exclusive, queue, out, in, op, initial,
                used);
}
