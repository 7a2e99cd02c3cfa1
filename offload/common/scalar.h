/* Built-in types and operators, as the host checks and converts them. */
#ifndef FERRY_OFFLOAD_COMMON_SCALAR_H
#define FERRY_OFFLOAD_COMMON_SCALAR_H

#include <ferry/queue.h>
#include <ferry/scalar.h>
#include <ferry/status.h>

size_t ferry_type_size(ferry_detail_type type);

/* Indices of `type` into `count` elements are below this. Read as unsigned, a negative one is not,
 * and nor is the -1 that skips an element. */
size_t ferry_index_limit(ferry_detail_type type, size_t count);

/* Checks `op`, and that it can accumulate elements of type `in` in type `out`. */
ferry_status ferry_check_accumulator(const char *call, ferry_op op, ferry_detail_type out,
                                     ferry_detail_type in);

/* These give the bits of a value of `type` in the low bytes of a word, sign-extended. */
uint64_t ferry_identity_bits(ferry_op op, ferry_detail_type type);
ferry_status ferry_scalar_bits(uint64_t *bits, const char *call, const char *name,
                               ferry_scalar scalar, ferry_detail_type type);

/* Ends a call that one of those has failed, before it has a builder to submit. */
ferry_status ferry_refuse_call(const ferry_queue *queue);

#endif
