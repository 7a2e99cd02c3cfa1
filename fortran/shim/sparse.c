/* Sparse products. */
#include "floats.h"

#include <ferry/sparse.h>

FERRY_FORTRAN_ENTRY(csr_multiply, ferry_queue *queue, ferry_descriptor y, ferry_descriptor values,
                    ferry_descriptor columns, ferry_descriptor offsets, ferry_descriptor x,
                    ferry_descriptor alpha, ferry_descriptor beta,
                    ferry_descriptor counts_from_one) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_csr_multiply", queue);
    ferry_fortran_array entries = ferry_fortran_floats(&call, "values", values);
    ferry_fortran_array places = ferry_fortran_indices(&call, "columns", columns);
    ferry_fortran_array starts = ferry_fortran_indices(&call, "offsets", offsets);
    ferry_fortran_array input = ferry_fortran_elements(&call, "x", x);
    ferry_fortran_array output = ferry_fortran_elements(&call, "y", y);
    ferry_fortran_need_type_of(&call, input, entries);
    ferry_fortran_need_type_of(&call, output, entries);
    ferry_fortran_need_size_of(&call, places, entries);
    ferry_fortran_need_count(&call, starts, output.count + 1, "one more than y");
    ferry_csr matrix =
        ferry_detail_csr(entries.data, entries.number, places.data, places.type, starts.data,
                         starts.type, output.count, input.count, entries.count);
    ferry_csr_options options = {
        .alpha = ferry_fortran_coefficient(&call, "alpha", alpha),
        .beta = ferry_fortran_coefficient(&call, "beta", beta),
        .counts_from_one = ferry_fortran_logical(&call, "counts_from_one", counts_from_one)};
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_NUMBER(ferry_detail_csr_multiply_, entries)(
                                        queue, output.data, matrix, input.data, options));
}
