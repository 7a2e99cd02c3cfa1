/* The functions of ferry/merge.h for the keys that KEY_BITS and IS_FLOAT describe. */
#include <ferry/merge.h>

#define TEMPLATE <ferry/algo/merge.h>
#include "merge/keys.h"

#define DEFINE_AS(prefix, suffix, type, is_signed)                                                 \
    ferry_status prefix##suffix(ferry_queue *queue, type *out, const type *a, const type *b,       \
                                size_t a_count, size_t b_count) {                                  \
        ferry_detail_merge_call call = {.name = "ferry_merge",                                     \
                                        .out.keys = KEYS(out),                                     \
                                        .a.keys = KEYS(a),                                         \
                                        .b.keys = KEYS(b),                                         \
                                        .a_count = a_count,                                        \
                                        .b_count = b_count};                                       \
        return enqueue(queue, &call, flips_for(is_signed, false));                                 \
    }                                                                                              \
    ferry_status prefix##pairs_##suffix(ferry_queue *queue, type *keys_out, void *values_out,      \
                                        const type *a_keys, const void *a_values,                  \
                                        const type *b_keys, const void *b_values, size_t a_count,  \
                                        size_t b_count, size_t value_size) {                       \
        ferry_detail_merge_call call = {.name = "ferry_merge_pairs",                               \
                                        .out = {KEYS(keys_out), VALUES(values_out)},               \
                                        .a = {KEYS(a_keys), VALUES(a_values)},                     \
                                        .b = {KEYS(b_keys), VALUES(b_values)},                     \
                                        .a_count = a_count,                                        \
                                        .b_count = b_count};                                       \
        return enqueue(queue, &call, flips_for(is_signed, false));                                 \
    }

#define DEFINE(suffix, type, is_signed)                                                            \
    DEFINE_AS(ferry_merge_, suffix, type, is_signed)                                               \
    DEFINE_AS(ferry_detail_merge_, suffix, void, is_signed)

EACH_KEY_TYPE(DEFINE)
