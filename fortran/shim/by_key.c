/* Scans and reductions of runs of equal keys. */
#include "call.h"

#include <ferry/by_key.h>

static ferry_status by_key(const char *name, ferry_detail_scan_form form, ferry_queue *queue,
                           ferry_descriptor keys_out, ferry_descriptor out, ferry_descriptor count,
                           ferry_descriptor keys, ferry_descriptor in, ferry_op op,
                           ferry_descriptor initial, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin(name, queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    ferry_fortran_array key = ferry_fortran_numbers(&call, "keys", keys);
    ferry_fortran_array output = ferry_fortran_numbers(&call, "out", out);
    ferry_fortran_need_size_of(&call, key, input);
    ferry_fortran_need_size_of(&call, output, input);
    void *firsts =
        keys_out != NULL ? ferry_fortran_like(&call, "keys_out", keys_out, key).data : NULL;
    size_t *runs = ferry_fortran_count(&call, "count", count);
    ferry_by_key_options options = {.initial = ferry_fortran_scalar(&call, "initial", initial),
                                    .count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(&call,
                             FERRY_FORTRAN_BY_TYPE(ferry_detail_by_key_into_, output)(
                                 form, queue, firsts, output.data, output.type, runs, key.data,
                                 key.type, input.data, input.type, input.count, op, options));
}

FERRY_FORTRAN_ENTRY(scan_inclusive_by_key, ferry_queue *queue, ferry_descriptor out,
                    ferry_descriptor keys, ferry_descriptor in, ferry_op op,
                    ferry_descriptor initial, ferry_descriptor used) {
    return by_key("ferry_scan_inclusive_by_key", ferry_detail_write_inclusive, queue, NULL, out,
                  NULL, keys, in, op, initial, used);
}

FERRY_FORTRAN_ENTRY(scan_exclusive_by_key, ferry_queue *queue, ferry_descriptor out,
                    ferry_descriptor keys, ferry_descriptor in, ferry_op op,
                    ferry_descriptor initial, ferry_descriptor used) {
    return by_key("ferry_scan_exclusive_by_key", ferry_detail_write_exclusive, queue, NULL, out,
                  NULL, keys, in, op, initial, used);
}

FERRY_FORTRAN_ENTRY(reduce_by_key, ferry_queue *queue, ferry_descriptor keys_out,
                    ferry_descriptor out, ferry_descriptor count, ferry_descriptor keys,
                    ferry_descriptor in, ferry_op op, ferry_descriptor initial,
                    ferry_descriptor used) {
    return by_key("ferry_reduce_by_key", ferry_detail_write_totals, queue, keys_out, out, count,
                  keys, in, op, initial, used);
}
