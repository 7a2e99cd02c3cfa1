/* Binning. */
#include "call.h"

#include <ferry/bin.h>

FERRY_FORTRAN_ENTRY(bin, ferry_queue *queue, ferry_descriptor offsets, ferry_descriptor members,
                    ferry_descriptor bin_of, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_bin", queue);
    ferry_fortran_array input = ferry_fortran_numbers(&call, "bin_of", bin_of);
    ferry_fortran_array starts = ferry_fortran_sizes(&call, "offsets", offsets);
    ferry_fortran_need_end(&call, starts);
    ferry_fortran_array items = ferry_fortran_sizes(&call, "members", members);
    ferry_fortran_need_size_of(&call, items, input);
    if (input.type == ferry_detail_type_f32 || input.type == ferry_detail_type_f64) {
        ferry_fortran_refuse_type(&call, input, "an integer");
    }
    ferry_bin_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(&call,
                             ferry_detail_bin(queue, starts.data, items.data, input.data,
                                              input.type, input.count, starts.count - 1, options));
}
