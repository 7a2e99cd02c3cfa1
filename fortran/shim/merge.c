/* Merges. */
#include "call.h"

#include <ferry/merge.h>

typedef struct merged {
    ferry_fortran_array out, a, b;
} merged;

static void check_merged(ferry_fortran_call *call, merged arrays) {
    ferry_fortran_need_type_of(call, arrays.a, arrays.out);
    ferry_fortran_need_type_of(call, arrays.b, arrays.out);
    ferry_fortran_need_count(call, arrays.out, arrays.a.count + arrays.b.count, "for both inputs");
}

FERRY_FORTRAN_ENTRY(merge, ferry_queue *queue, ferry_descriptor out, ferry_descriptor a,
                    ferry_descriptor b) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_merge", queue);
    merged keys = {ferry_fortran_numbers(&call, "out", out), ferry_fortran_numbers(&call, "a", a),
                   ferry_fortran_numbers(&call, "b", b)};
    check_merged(&call, keys);
    return ferry_fortran_run(
        &call, FERRY_FORTRAN_BY_TYPE(ferry_detail_merge_, keys.out)(
                   queue, keys.out.data, keys.a.data, keys.b.data, keys.a.count, keys.b.count));
}

FERRY_FORTRAN_ENTRY(merge_pairs, ferry_queue *queue, ferry_descriptor keys_out,
                    ferry_descriptor values_out, ferry_descriptor a_keys, ferry_descriptor a_values,
                    ferry_descriptor b_keys, ferry_descriptor b_values) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_merge_pairs", queue);
    merged keys = {ferry_fortran_numbers(&call, "keys_out", keys_out),
                   ferry_fortran_numbers(&call, "a_keys", a_keys),
                   ferry_fortran_numbers(&call, "b_keys", b_keys)};
    merged values = {ferry_fortran_elements(&call, "values_out", values_out),
                     ferry_fortran_elements(&call, "a_values", a_values),
                     ferry_fortran_elements(&call, "b_values", b_values)};
    check_merged(&call, keys);
    ferry_fortran_need_size_of(&call, values.a, keys.a);
    ferry_fortran_need_size_of(&call, values.b, keys.b);
    check_merged(&call, values);
    return ferry_fortran_run(&call, FERRY_FORTRAN_BY_TYPE(ferry_detail_merge_pairs_, keys.out)(
                                        queue, keys.out.data, values.out.data, keys.a.data,
                                        values.a.data, keys.b.data, values.b.data, keys.a.count,
                                        keys.b.count, values.out.elem_size));
}
