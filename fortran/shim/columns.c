/* Gathers, sorts and selections of columns. */
#include "column_list.h"
#include "sort_options.h"

FERRY_FORTRAN_ENTRY(gather_columns, ferry_queue *queue, ferry_descriptor columns,
                    ferry_descriptor indices, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_gather_columns", queue);
    ferry_fortran_array index = ferry_fortran_indices(&call, "indices", indices);
    ferry_fortran_column_list list = ferry_fortran_columns(&call, columns, index, true);
    ferry_gather_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(
        &call, ferry_detail_gather_columns(queue, list.columns, list.count, index.data, index.type,
                                           list.in_count, index.count, options));
}

FERRY_FORTRAN_ENTRY(sort_columns, ferry_queue *queue, ferry_descriptor columns,
                    ferry_descriptor keys, ferry_descriptor descending, ferry_descriptor bits,
                    ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_sort_columns", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "keys", keys);
    ferry_fortran_column_list list = ferry_fortran_columns(&call, columns, input, false);
    ferry_sort_options options = ferry_fortran_sort_options(&call, descending, bits, used);
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_TYPE(ferry_detail_sort_columns_,
                                                          input)(queue, list.columns, list.count,
                                                                 input.data, input.count, options));
}

FERRY_FORTRAN_ENTRY(select_columns, ferry_queue *queue, ferry_descriptor count,
                    ferry_descriptor columns, ferry_descriptor flags, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_select_columns", queue);
    ferry_fortran_array chosen = ferry_fortran_flags(&call, flags);
    ferry_fortran_column_list list = ferry_fortran_columns(&call, columns, chosen, false);
    size_t *kept = ferry_fortran_count(&call, "count", count);
    ferry_select_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(&call,
                             ferry_detail_select_columns(queue, kept, list.columns, list.count,
                                                         chosen.data, chosen.count, options));
}
