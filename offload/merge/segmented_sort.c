/* The functions of ferry/segmented_sort.h for the keys that KEY_BITS and IS_FLOAT describe. */
#include <ferry/segmented_sort.h>

#define TEMPLATE <ferry/algo/segmented_sort.h>
#include "merge/keys.h"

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
        offsets.length = options.length;                                                           \
        ferry_detail_merge_call call = {.name = "ferry_segmented_sort",                            \
                                        .out.keys = KEYS(out),                                     \
                                        .a.keys = KEYS(in),                                        \
                                        .a_count = n,                                              \
                                        .offsets = offsets,                                        \
                                        .segments = segments};                                     \
        return enqueue(queue, &call, flips_for(is_signed, options.descending));                    \
    }                                                                                              \
    ferry_status ferry_detail_segmented_sort_pairs_##suffix(                                       \
        FERRY_DETAIL_SEGMENTED_PAIRS(void, ferry_detail_offsets),                                  \
        ferry_segmented_sort_options options) {                                                    \
        offsets.length = options.length;                                                           \
        ferry_detail_merge_call call = {.name = "ferry_segmented_sort_pairs",                      \
                                        .out = {KEYS(keys_out), VALUES(values_out)},               \
                                        .a = {KEYS(keys_in), VALUES(values_in)},                   \
                                        .a_count = n,                                              \
                                        .offsets = offsets,                                        \
                                        .segments = segments};                                     \
        return enqueue(queue, &call, flips_for(is_signed, options.descending));                    \
    }                                                                                              \
    DEFINE_TYPED_FORMS(segmented_sort_##suffix, FERRY_DETAIL_SEGMENTED_KEYS, type, queue, out, in, \
                       FERRY_DETAIL_OFFSETS(offsets), n, segments)                                 \
    DEFINE_TYPED_FORMS(segmented_sort_pairs_##suffix, FERRY_DETAIL_SEGMENTED_PAIRS, type, queue,   \
                       keys_out, values_out, keys_in, values_in, FERRY_DETAIL_OFFSETS(offsets), n, \
                       segments, value_size)

#define DEFINE(suffix, type, is_signed) DEFINE_AS(suffix, type, is_signed)

EACH_KEY_TYPE(DEFINE)
