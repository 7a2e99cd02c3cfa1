#include "scan/host.h"

#include "common/scalar.h"

#include <ferry/by_key.h>
#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/segments.h>

/* Enough that checking their offsets is worth a group, and few enough to be quick. */
enum { most_segments_per_turn = 4096 };

/* A scan writes each element in its own place, and a reduction by key only where all has been read.
 * The totals of segments go through scratch. */
static ferry_detail_sharing sharing_with_input(const ferry_detail_scan_call *call) {
    return call->form == ferry_detail_write_totals && call->has_segments
               ? ferry_detail_share_start
               : ferry_detail_share_in_place;
}

static void check_arrays(ferry_detail_builder *builder, const ferry_detail_scan_call *call,
                         ferry_detail_array offset_array) {
    bool totals = call->form == ferry_detail_write_totals;
    size_t outputs = totals && call->has_segments ? call->segments : call->n;
    if (call->segments > PTRDIFF_MAX / sizeof(size_t) - 1) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "segments is %zu, which overflows; check for a negative size",
                                  call->segments);
    }
    enum { out, keys_out, runs, in, keys, offsets, count, arrays };
    const struct {
        ferry_detail_array array;
        size_t n;
    } all[arrays] = {[out] = {call->out, outputs},
                     [keys_out] = {call->keys_out, call->n},
                     [runs] = {call->runs, 1},
                     [in] = {call->in, call->n},
                     [keys] = {call->keys, call->n},
                     [offsets] = {offset_array, call->segments + (call->segments > 0)},
                     [count] = {{"options.count", call->count, sizeof(size_t), _Alignof(size_t)},
                                call->count != NULL}};
    for (size_t i = 0; i < arrays; i++) {
        if (i < runs) {
            ferry_detail_builder_check_output(builder, all[i].array, all[i].n);
        } else if (i > in) {
            ferry_detail_builder_check(builder, all[i].array, all[i].n);
        }
    }
    for (size_t written = out; written <= runs; written++) {
        for (size_t other = written + 1; other < arrays; other++) {
            bool in_place = written < runs && (other == in || (other == keys && totals));
            ferry_detail_builder_check_apart(
                builder, all[written].array, all[written].n, all[other].array, all[other].n,
                in_place ? sharing_with_input(call) : ferry_detail_share_nothing);
        }
    }
}

static size_t divide_up(size_t dividend, size_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

static void plan_segments(ferry_detail_builder *builder, ferry_detail_scan_plan *plan,
                          const ferry_detail_scan_call *call) {
    size_t turns = divide_up(call->segments, most_segments_per_turn);
    plan->launched = turns > plan->launched ? turns : plan->launched;
    plan->segments_per_turn = divide_up(call->segments, plan->launched);
    plan->offsets_error = ferry_detail_builder_kernel_error(
        builder, FERRY_ERR_ARGUMENT,
        "offsets decrease or pass n; give segments + 1 of them, in order and none above n");
    if (call->count != NULL) {
        plan->count_error = ferry_detail_builder_kernel_error(
            builder, FERRY_ERR_BOUNDS,
            "*options.count is more than segments; pass the capacity of the arrays as segments");
    }
    if (call->form == ferry_detail_write_totals && call->n > 0 && plan->out == plan->in) {
        void *totals = ferry_detail_builder_scratch(builder, call->segments, call->out.elem_size);
        plan->out = (uintptr_t)totals;
        /* What lies beyond the count must come back unchanged. */
        ferry_detail_builder_copy(builder, totals, call->out.pointer,
                                  call->count != NULL ? call->segments * call->out.elem_size : 0);
    }
}

bool ferry_detail_builder_plan_scan(ferry_detail_builder *builder, ferry_detail_scan_plan *plan,
                                    const ferry_detail_scan_call *call, size_t tile) {
    plan->offsets = call->offsets;
    check_arrays(builder, call,
                 call->has_segments
                     ? ferry_detail_take_offsets(builder, &plan->offsets, call->n, call->segments)
                     : (ferry_detail_array){.alignment = 1});
    if (call->runs.name != NULL && call->n == 0) {
        ferry_detail_builder_store(builder, call->runs, &call->n);
    } else if (call->runs.name != NULL) {
        plan->runs = ferry_detail_builder_result(builder, call->runs);
    }
    if (builder->status != FERRY_OK || (call->has_segments && call->segments == 0)) {
        return false;
    }
    plan->form = call->form;
    plan->n = call->n;
    plan->segments = call->segments;
    plan->count = call->count;
    plan->out = (uintptr_t)call->out.pointer;
    plan->in = (uintptr_t)call->in.pointer;
    plan->keys_out = (uintptr_t)call->keys_out.pointer;
    plan->keys = (uintptr_t)call->keys.pointer;
    plan->in_bytes = (uint32_t)call->in.elem_size;
    plan->key_bytes = (uint32_t)call->keys.elem_size;
    plan->launched = divide_up(call->n, tile);
    if (call->segments > 0) {
        plan_segments(builder, plan, call);
    } else {
        plan->count_error = ferry_detail_builder_count_error(builder, call->count);
    }
    return plan->launched > 0;
}

ferry_status ferry_detail_builder_finish_scan(ferry_detail_builder *builder,
                                              const ferry_detail_scan_plan *plan,
                                              const ferry_detail_scan_call *call) {
    if (plan->out != (uintptr_t)call->out.pointer) {
        ferry_detail_builder_copy(builder, (void *)call->out.pointer, (const void *)plan->out,
                                  call->segments * call->out.elem_size);
    }
    return ferry_detail_builder_submit(builder);
}

ferry_detail_array ferry_typed_array(const char *name, const void *pointer,
                                     ferry_detail_type type) {
    /* A bool output has no size. It is refused before its array is checked. */
    return (ferry_detail_array){name, pointer, ferry_type_size(type), ferry_type_size(type)};
}

ferry_status ferry_begin_scan(ferry_detail_builder *builder, ferry_detail_scan_plan *plan,
                              uint64_t *initial_bits, const ferry_builtin_scan *scan) {
    const ferry_detail_scan_call *call = &scan->call;
    plan->has_initial = scan->initial.detail.type != ferry_detail_type_none;
    ferry_status status = ferry_check_accumulator(call->name, scan->op, scan->out, scan->in);
    if (status == FERRY_OK && plan->has_initial) {
        status = ferry_scalar_bits(initial_bits, call->name, "options.initial", scan->initial,
                                   scan->out);
    } else if (status == FERRY_OK) {
        *initial_bits = ferry_identity_bits(scan->op, scan->out);
    }
    if (status != FERRY_OK) {
        return ferry_refuse_call(scan->queue);
    }
    plan->in_is_signed = scan->in <= ferry_detail_type_i64;
    plan->keys_are_real = scan->keys >= ferry_detail_type_f32;
    plan->operation = (uint8_t)scan->op;
    if (plan->in_is_signed && (scan->op == FERRY_MIN || scan->op == FERRY_MAX)) {
        plan->operation |= ferry_compare_signed;
    }
    plan->out_bytes = (uint8_t)call->out.elem_size;
    ferry_detail_builder_begin(builder, call->name, scan->queue);
    ferry_detail_builder_check(builder, call->in, call->n);
    return FERRY_OK;
}

ferry_scan_options ferry_detail_scan_defaults(void) {
    return (ferry_scan_options){0};
}

ferry_by_key_options ferry_detail_by_key_defaults(void) {
    return (ferry_by_key_options){0};
}

ferry_segments_options ferry_detail_segments_defaults(void) {
    return (ferry_segments_options){0};
}
