/* Random numbers. */
#include "call.h"

#include <ferry/random.h>

typedef struct sequence {
    uint64_t seed, first;
} sequence;

static sequence read_sequence(ferry_fortran_call *call, ferry_descriptor seed,
                              ferry_descriptor first) {
    int64_t key;
    ferry_fortran_integers(call, &key, "seed", seed, 1);
    return (sequence){(uint64_t)key, ferry_fortran_at_least(call, "first", first, 0)};
}

FERRY_FORTRAN_ENTRY(random_bits, ferry_queue *queue, ferry_descriptor out, ferry_descriptor seed,
                    ferry_descriptor first) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_random_bits", queue);
    ferry_fortran_array output = ferry_fortran_elements(&call, "out", out);
    if (output.type != ferry_detail_type_i32) {
        ferry_fortran_refuse_type(&call, output, "integer(int32)");
    }
    sequence from = read_sequence(&call, seed, first);
    return ferry_fortran_run(
        &call, ferry_random_bits(queue, output.data, output.count, from.seed, from.first));
}

FERRY_FORTRAN_ENTRY(random_uniform, ferry_queue *queue, ferry_descriptor out, ferry_descriptor seed,
                    ferry_descriptor first) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_random_uniform", queue);
    ferry_fortran_array output = ferry_fortran_reals(&call, "out", out);
    sequence from = read_sequence(&call, seed, first);
    return ferry_fortran_run(&call, FERRY_FORTRAN_CALL_BY_REAL(ferry_random_uniform_, , output,
                                                               queue, output.data, output.count,
                                                               from.seed, from.first));
}

FERRY_FORTRAN_ENTRY(random_normal, ferry_queue *queue, ferry_descriptor out, ferry_descriptor seed,
                    ferry_descriptor first) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_random_normal", queue);
    ferry_fortran_array output = ferry_fortran_reals(&call, "out", out);
    sequence from = read_sequence(&call, seed, first);
    return ferry_fortran_run(&call, FERRY_FORTRAN_CALL_BY_REAL(ferry_random_normal_, , output,
                                                               queue, output.data, output.count,
                                                               from.seed, from.first));
}
