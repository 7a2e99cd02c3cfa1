/* The functions of ferry/segmented_sort.h for the keys that KEY_BITS and IS_FLOAT describe. */
#include "common/radix.h"

#include <ferry/segmented_sort.h>

#define TEMPLATE <ferry/algo/segmented_sort.h>
#include "merge/keys.h"

static void sort_huge(ferry_detail_builder *builder, const ferry_detail_merge_plan *plan,
                      const ferry_detail_merge_call *call) {
    ferry_detail_pairs in = ferry_detail_is_half_in_place(*plan) ? plan->out : plan->a;
    ferry_detail_radix_job job = {
        .keys_in = in.keys,
        .values_in = in.values,
        .keys_out = plan->out.keys,
        .values_out = plan->out.values,
        .n = plan->n,
        .count = &plan->marks->huge_count,
        .start = &plan->marks->huge_begin,
        .flip = call->radix_flip,
        .end_bit = KEY_BITS,
        .is_float = IS_FLOAT,
        .odd = {(uintptr_t)plan->spare.keys, (uintptr_t)plan->spare.values}};
    ferry_radix_pairs pairs = WITH_BITS(ferry_radix_pairs_)();
    if (plan->value_size == 0) {
        WITH_BITS(ferry_radix_keys_)(builder, job);
    } else {
        (plan->value_size == sizeof(uint32_t) ? pairs.narrow : pairs.wide)(builder, job);
    }
}

static ferry_status sort(ferry_queue *queue, ferry_detail_merge_call *call, bool is_signed,
                         ferry_segmented_sort_options options) {
    uint64_t sign = is_signed ? sign_bit : 0;
    call->offsets.length = options.length;
    call->sort_huge = sort_huge;
    call->radix_flip = options.descending ? ~sign : sign;
    return enqueue(queue, call, flips_for(is_signed, options.descending));
}

#define DEFINE_TYPED_FORMS(name, parameters, type, ...)                                            \
    ferry_status ferry_##name##_ex(parameters(type, const size_t *),                               \
                                   ferry_segmented_sort_options options) {                         \
        return ferry_detail_##name(__VA_ARGS__, options);                                          \
    }                                                                                              \
    ferry_status ferry_##name(parameters(type, const size_t *)) {                                  \
        return ferry_detail_##name(__VA_ARGS__, ferry_detail_segmented_sort_defaults());           \
    }

#define DEFINE_AS(suffix, type, is_signed)                                                         \
    ferry_status ferry_detail_segmented_sort_##suffix(                                             \
        FERRY_DETAIL_SEGMENTED_KEYS(void, ferry_detail_offsets),                                   \
        ferry_segmented_sort_options options) {                                                    \
        ferry_detail_merge_call call = {.name = "ferry_segmented_sort",                            \
                                        .out.keys = KEYS(out),                                     \
                                        .a.keys = KEYS(in),                                        \
                                        .a_count = n,                                              \
                                        .offsets = offsets,                                        \
                                        .segments = segments};                                     \
        return sort(queue, &call, is_signed, options);                                             \
    }                                                                                              \
    ferry_status ferry_detail_segmented_sort_pairs_##suffix(                                       \
        FERRY_DETAIL_SEGMENTED_PAIRS(void, ferry_detail_offsets),                                  \
        ferry_segmented_sort_options options) {                                                    \
        ferry_detail_merge_call call = {.name = "ferry_segmented_sort_pairs",                      \
                                        .out = {KEYS(keys_out), VALUES(values_out)},               \
                                        .a = {KEYS(keys_in), VALUES(values_in)},                   \
                                        .a_count = n,                                              \
                                        .offsets = offsets,                                        \
                                        .segments = segments};                                     \
        return sort(queue, &call, is_signed, options);                                             \
    }                                                                                              \
    DEFINE_TYPED_FORMS(segmented_sort_##suffix, FERRY_DETAIL_SEGMENTED_KEYS, type, queue, out, in, \
                       FERRY_DETAIL_OFFSETS(offsets), n, segments)                                 \
    DEFINE_TYPED_FORMS(segmented_sort_pairs_##suffix, FERRY_DETAIL_SEGMENTED_PAIRS, type, queue,   \
                       keys_out, values_out, keys_in, values_in, FERRY_DETAIL_OFFSETS(offsets), n, \
                       segments, value_size)

#define DEFINE(suffix, type, is_signed) DEFINE_AS(suffix, type, is_signed)

EACH_KEY_TYPE(DEFINE)
