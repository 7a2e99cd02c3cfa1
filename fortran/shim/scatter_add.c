/* Scatters that add. They are apart from the others, which need not link their kernels. */
#include "call.h"

#include <ferry/gather.h>

FERRY_FORTRAN_ENTRY(scatter_add, ferry_queue *queue, ferry_descriptor out, ferry_descriptor in,
                    ferry_descriptor indices, ferry_descriptor used) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_scatter_add", queue);
    ferry_fortran_array input = ferry_fortran_elements(&call, "in", in);
    if (input.type == ferry_detail_type_none || input.elem_size < sizeof(int32_t)) {
        ferry_fortran_refuse_type(&call, input, "an integer or a real, of 4 or 8 bytes");
    }
    ferry_fortran_array output = ferry_fortran_elements(&call, "out", out);
    ferry_fortran_array index = ferry_fortran_indices(&call, "indices", indices);
    ferry_fortran_need_type_of(&call, output, input);
    ferry_fortran_need_size_of(&call, input, index);
    ferry_scatter_options options = {.count = ferry_fortran_count(&call, "used", used)};
    return ferry_fortran_run(&call, ferry_detail_scatter_add(queue, output.data, input.data,
                                                             input.type, index.data, index.type,
                                                             output.count, index.count, options));
}
