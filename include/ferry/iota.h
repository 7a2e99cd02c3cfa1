/** @file
 * Filling an array with an arithmetic progression.
 */
#ifndef FERRY_IOTA_H
#define FERRY_IOTA_H

#include <ferry/detail/element_checks.h>
#include <ferry/queue.h>
#include <ferry/scalar.h>

/** Sets `out[i]` to `first + i * step` for each `i` below @p n.
 *
 * @p out has any standard integer type but bool, or is float or double. There is a function for
 * every suffix from i8 to f64, such as ferry_iota_f64(), whose @p first and @p step have that type.
 *
 * Integers wrap round, and @p step may be negative for an unsigned type too. For floats and
 * doubles the product and the sum are each rounded to a double, so errors do not build up along the
 * array, and every device gives the same bits.
 *
 * Does not block. @p out is memory of the queue's device, or pinned. Fails with FERRY_ERR_ARGUMENT
 * for a NULL, a misaligned pointer or an array that the device cannot reach, and for integers if
 * their type does not hold @p first or if @p step is not a 64-bit integer; and with
 * FERRY_ERR_BOUNDS for a range that leaves its allocation.
 */
#define ferry_iota(queue, out, n, first, step)                                                     \
    ferry_detail_iota(queue, out, FERRY_DETAIL_IOTA_TYPE(out), n, FERRY_SCALAR(first),             \
                      FERRY_SCALAR(step))

#define FERRY_DETAIL_IOTA_TYPE(out) (FERRY_DETAIL_REFUSE_BOOL(out), FERRY_DETAIL_OUTPUT_TYPE(out))

#define FERRY_DETAIL_DECLARE_IOTA(suffix, type)                                                    \
    FERRY_DETAIL_API ferry_status ferry_iota_##suffix(ferry_queue *queue, type *out, size_t n,     \
                                                      type first, type step);

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_IOTA)

FERRY_DETAIL_API ferry_status ferry_detail_iota(ferry_queue *queue, void *out,
                                                ferry_detail_type type, size_t n,
                                                ferry_scalar first, ferry_scalar step);

#endif
