/* The host's side of the built-in scans, and of the reductions by key and by segments. */
#ifndef FERRY_OFFLOAD_SCAN_HOST_H
#define FERRY_OFFLOAD_SCAN_HOST_H

#include <ferry/detail/algo/scan/arguments.h>
#include <ferry/scan.h>

/* A plan's operation is a ferry_op, with this flag. */
enum { ferry_compare_signed = 0x80 };

typedef struct ferry_builtin_scan {
    ferry_queue *queue;
    ferry_detail_scan_call call;
    ferry_detail_type out, in, keys;
    ferry_op op;
    ferry_scalar initial;
} ferry_builtin_scan;

ferry_detail_array ferry_typed_array(const char *name, const void *pointer, ferry_detail_type type);

/* Checks the types, the operator and the initial value, and notes them. If they pass, it begins the
 * call and checks the input. */
ferry_status ferry_begin_scan(ferry_detail_builder *builder, ferry_detail_scan_plan *plan,
                              uint64_t *initial_bits, const ferry_builtin_scan *scan);

#endif
