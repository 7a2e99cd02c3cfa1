/* A scan's arguments, as the host checks them and as kernels take them. */
#ifndef FERRY_DETAIL_ALGO_SCAN_ARGUMENTS_H
#define FERRY_DETAIL_ALGO_SCAN_ARGUMENTS_H

#include <ferry/detail/algo/common/builder.h>
#include <ferry/detail/algo/common/cpu_lookback_plan.h>
#include <ferry/detail/algo/common/offsets.h>
#include <ferry/detail/algo/scan/form.h>

/* Arrays that it does not take have no name. */
typedef struct ferry_detail_scan_call {
    const char *name;
    ferry_detail_scan_form form;
    ferry_detail_array out, in, keys_out, keys, runs;
    bool has_segments;
    ferry_detail_offsets offsets;
    size_t n, segments;
    const size_t *count; /* of segments if it has any, else of elements */
} ferry_detail_scan_call;

/* What the kernels are told. */
typedef struct ferry_detail_scan_plan {
    size_t n, segments;
    const size_t *count;
    uintptr_t out, in, keys_out, keys, runs;
    ferry_detail_offsets offsets;
    uintptr_t tile_status;        /* of a GPU */
    size_t launched;              /* groups, or turns on a CPU: at least one for each tile */
    size_t segments_per_turn;     /* whose offsets each checks */
    uint32_t in_bytes, key_bytes; /* of an element; 0 if there is no such array */
    uint32_t tiles_ahead;
    ferry_detail_scan_form form;
    bool has_initial;

    /* Of a reduction by key on a GPU. */
    uint32_t resident_groups;
    uint8_t halvings;                    /* of a tile, at least */
    uint16_t key_entries, total_entries; /* of a warp's list, for each lane */
    uint16_t group_totals;               /* after which the keys come */

    /* The library's own instances learn these at run time. In others they are 0. */
    uint8_t operation, out_bytes;
    bool in_is_signed, keys_are_real;

    ferry_detail_cpu_lookback cpu_lookback; /* of a CPU */
    ferry_detail_kernel_error count_error, offsets_error;
} ferry_detail_scan_plan;

/* Checks all of `call` but its `in`, and completes `plan` for tiles of `tile` elements. Returns
 * whether there is a kernel to launch. */
FERRY_DETAIL_API bool ferry_detail_builder_plan_scan(ferry_detail_builder *builder,
                                                     ferry_detail_scan_plan *plan,
                                                     const ferry_detail_scan_call *call,
                                                     size_t tile);

/* Follows the launch, and submits the call. */
FERRY_DETAIL_API ferry_status ferry_detail_builder_finish_scan(ferry_detail_builder *builder,
                                                               const ferry_detail_scan_plan *plan,
                                                               const ferry_detail_scan_call *call);

#endif
