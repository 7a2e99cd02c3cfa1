/* Finds and counts. */
#include "call.h"

#include <ferry/find.h>

static ferry_status find(const char *name, bool counts, ferry_queue *queue, ferry_descriptor out,
                         ferry_descriptor in, ferry_comparison comparison, ferry_descriptor value,
                         ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin(name, queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "in", in);
    size_t *result = ferry_fortran_count(&call, "out", out);
    ferry_scalar wanted = ferry_fortran_scalar(&call, "value", value);
    ferry_find_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(&call, ferry_detail_find(counts, queue, result, input.data, input.type,
                                                      input.count, comparison, wanted, options));
}

FERRY_FORTRAN_ENTRY(find_first, ferry_queue *queue, ferry_descriptor out, ferry_descriptor in,
                    ferry_comparison comparison, ferry_descriptor value, ferry_descriptor used) {
    return find("ferry_find_first", false, queue, out, in, comparison, value, used);
}

FERRY_FORTRAN_ENTRY(count_if, ferry_queue *queue, ferry_descriptor out, ferry_descriptor in,
                    ferry_comparison comparison, ferry_descriptor value, ferry_descriptor used) {
    return find("ferry_count_if", true, queue, out, in, comparison, value, used);
}
