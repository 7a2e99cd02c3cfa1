/* The checks and the scratch of merges, merge sorts and segmented sorts. */
#include "common/scratch_copy.h"

#include <ferry/detail/algo/merge/plan.h>

_Static_assert(sizeof(ferry_detail_piece) % 16 == 0, "a group loads its piece 16 bytes at a time");

static void check_size(ferry_detail_builder *builder, const char *name, size_t size) {
    if (size > PTRDIFF_MAX) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "%s is %zu, which overflows; check for a negative size", name,
                                  size);
    }
}

/* An input, and the output that it may coincide with. */
typedef struct input {
    ferry_detail_array array;
    size_t count;
    const ferry_detail_array *twin;
} input;

static void check_call(ferry_detail_builder *builder, const ferry_detail_merge_call *call,
                       ferry_detail_merge_kind kind, ferry_detail_array offsets) {
    bool sorts = kind != ferry_detail_kind_merge;
    check_size(builder, sorts ? "n" : "a_count", call->a_count);
    check_size(builder, "b_count", call->b_count);
    check_size(builder, "segments", call->segments);
    size_t value_size = call->out.values.elem_size;
    if (call->is_builtin && call->out.values.name != NULL && value_size != 4 && value_size != 8) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "value_size is %zu; use 4 or 8, or a template from ferry/algo/",
                                  value_size);
    }
    size_t n = call->a_count + call->b_count;
    const ferry_detail_array *outputs[] = {&call->out.keys, &call->out.values};
    const input inputs[] = {{call->a.keys, call->a_count, sorts ? outputs[0] : NULL},
                            {call->a.values, call->a_count, sorts ? outputs[1] : NULL},
                            {call->b.keys, call->b_count, NULL},
                            {call->b.values, call->b_count, NULL},
                            {{"options.count", call->count, sizeof(size_t), _Alignof(size_t)},
                             call->count != NULL,
                             NULL},
                            {offsets, call->segments > 0 ? call->segments + 1 : 0, NULL}};
    ferry_detail_builder_check_output(builder, *outputs[0], n);
    ferry_detail_builder_check_output(builder, *outputs[1], n);
    ferry_detail_builder_check_apart(builder, *outputs[0], n, *outputs[1], n,
                                     ferry_detail_share_nothing);
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        ferry_detail_builder_check(builder, inputs[i].array, inputs[i].count);
        for (size_t j = 0; j < 2; j++) {
            ferry_detail_builder_check_apart(
                builder, *outputs[j], n, inputs[i].array, inputs[i].count,
                inputs[i].twin == outputs[j] ? ferry_detail_share_in_place
                                             : ferry_detail_share_nothing);
        }
    }
}

/* Kernels do arithmetic on all their pointers, so an absent array borrows another's address. */
static ferry_detail_pairs pairs_of(ferry_detail_pair_arrays arrays) {
    const void *values = arrays.values.name != NULL ? arrays.values.pointer : arrays.keys.pointer;
    return (ferry_detail_pairs){(char *)arrays.keys.pointer, (char *)values};
}

static char *aligned_input(ferry_detail_builder *builder, char *values, size_t count, size_t size) {
    if (count == 0 || (uintptr_t)values % size == 0) {
        return values;
    }
    return ferry_scratch_copy(builder, values, count, size);
}

/* Kernels move a built-in call's value as one word, but a struct may be aligned to less. */
static void align_values(ferry_detail_builder *builder, ferry_detail_merge_plan *plan) {
    size_t size = plan->value_size;
    plan->a.values = aligned_input(builder, plan->a.values, plan->a_count, size);
    plan->b.values = aligned_input(builder, plan->b.values, plan->n - plan->a_count, size);
    if ((uintptr_t)plan->out.values % size != 0) {
        plan->out.values = ferry_detail_builder_scratch(builder, plan->n, size);
        plan->spare.values = plan->out.values;
    }
}

static void take_scratch(ferry_detail_builder *builder, ferry_detail_merge_plan *plan,
                         ferry_detail_merge_kind kind, size_t key_size) {
    bool sorts = kind != ferry_detail_kind_merge;
    if (builder->on_groups && sorts && plan->tiles == 1) {
        return;
    }
    if (builder->on_groups) {
        plan->pieces = ferry_detail_builder_scratch(
            builder, ferry_detail_piece_count(*plan, kind) + 1, sizeof *plan->pieces);
    }
    if (sorts) {
        plan->spare.keys = ferry_detail_builder_scratch(builder, plan->n, key_size);
        plan->spare.values = plan->value_size > 0
                                 ? ferry_detail_builder_scratch(builder, plan->n, plan->value_size)
                                 : plan->spare.keys;
    }
}

static size_t longest_merged(const ferry_detail_builder *builder,
                             const ferry_detail_merge_call *call, size_t n) {
    size_t fewest = FERRY_DETAIL_MERGE_HUGE_KEYS_PER_UNIT *
                    (builder->on_groups ? builder->compute_units : builder->threads);
    size_t longest = ferry_detail_longest_segment(call);
    if (call->sort_huge == NULL || longest < fewest) {
        return longest;
    }
    return call->segments == 1 ? 0 : ferry_detail_min_size(longest, n / 2);
}

bool ferry_detail_plan_merge(ferry_detail_builder *builder, ferry_detail_merge_plan *plan,
                             ferry_queue *queue, const ferry_detail_merge_call *call,
                             ferry_detail_merge_kind kind, uint32_t capacity) {
    ferry_detail_builder_begin(builder, call->name, queue);
    size_t n = call->a_count + call->b_count;
    bool segmented = kind == ferry_detail_kind_segmented_sort;
    ferry_detail_offsets offsets = call->offsets;
    check_call(builder, call, kind,
               segmented ? ferry_detail_take_offsets(builder, &offsets, n, call->segments)
                         : (ferry_detail_array){.alignment = 1});
    if (builder->status != FERRY_OK || n == 0) {
        return false;
    }
    size_t key_size = call->out.keys.elem_size;
    ferry_detail_pairs out = pairs_of(call->out);
    capacity = builder->on_groups ? capacity : FERRY_DETAIL_MERGE_CPU_TILE;
    uint32_t slack = segmented ? capacity / FERRY_DETAIL_MERGE_SLACK_DIVISOR : 0;
    *plan = (ferry_detail_merge_plan){.out = out,
                                      .spare = out,
                                      .a = call->a_count > 0 ? pairs_of(call->a) : out,
                                      .b = call->b_count > 0 ? pairs_of(call->b) : out,
                                      .n = n,
                                      .a_count = call->a_count,
                                      .tiles = ferry_detail_divide_up(n, capacity - slack),
                                      .count = call->count,
                                      .stride = capacity - slack,
                                      .slack = slack,
                                      .value_size = (uint32_t)call->out.values.elem_size,
                                      .offsets = offsets,
                                      .segments = call->segments,
                                      .longest = longest_merged(builder, call, n)};
    if (segmented && call->segments == 0) {
        ferry_detail_builder_copy(builder, out.keys, plan->a.keys, n * key_size);
        ferry_detail_builder_copy(builder, out.values, plan->a.values, n * plan->value_size);
        return false;
    }
    if (call->is_builtin && plan->value_size > 0) {
        align_values(builder, plan);
    }
    plan->count_error = ferry_detail_builder_count_error(builder, call->count);
    take_scratch(builder, plan, kind, key_size);
    return builder->status == FERRY_OK;
}

ferry_status ferry_detail_finish_merge(ferry_detail_builder *builder,
                                       const ferry_detail_merge_plan *plan,
                                       const ferry_detail_merge_call *call) {
    void *values = (void *)call->out.values.pointer;
    if (plan->value_size > 0 && plan->out.values != values) {
        ferry_detail_builder_copy(builder, values, plan->out.values, plan->n * plan->value_size);
    }
    return ferry_detail_builder_submit(builder);
}
