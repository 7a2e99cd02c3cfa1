/* What the type-generic macros of all scans pass on. */
#ifndef FERRY_DETAIL_ALGO_SCAN_FORM_H
#define FERRY_DETAIL_ALGO_SCAN_FORM_H

#include <ferry/detail/types.h>

typedef enum ferry_detail_scan_form {
    ferry_detail_write_inclusive,
    ferry_detail_write_exclusive,
    ferry_detail_write_totals /* one for each run of keys, or each segment */
} ferry_detail_scan_form;

/* An output and an input, each followed by its type. The output's type chooses the function. */
#define FERRY_DETAIL_TYPED_OUT(out) out, FERRY_DETAIL_OUTPUT_TYPE(out)
#define FERRY_DETAIL_TYPED_IN(in) in, FERRY_DETAIL_BY_TYPE(ferry_detail_type_, *(in))

#endif
