/* The sorts of pairs whose keys have KEY_BITS bits. DEFINE_SORT() gives them the public names of
 * one type of key. */
#include "sort/host.h"

#define KEY FERRY_DETAIL_JOIN(FERRY_DETAIL_JOIN(uint, KEY_BITS), _t)
#define INSTANCES FERRY_DETAIL_JOIN(ferry_radix_pairs_, KEY_BITS)

#define FERRY_NAME sort_narrow
#define FERRY_KEY_TYPE KEY
#define FERRY_VALUE_TYPE uint32_t
#include <ferry/detail/algo/sort/instance.h>

#define FERRY_NAME sort_wide
#define FERRY_KEY_TYPE KEY
#define FERRY_VALUE_TYPE uint64_t
#include <ferry/detail/algo/sort/instance.h>

ferry_radix_pairs INSTANCES(void) {
    return (ferry_radix_pairs){sort_narrow, sort_wide};
}

#define DEFINE_SORT(suffix, type)                                                                  \
    ferry_status ferry_detail_sort_pairs_##suffix(                                                 \
        ferry_queue *queue, void *keys_out, void *values_out, const void *keys_in,                 \
        const void *values_in, size_t n, size_t value_size, ferry_sort_options options) {          \
        return ferry_radix_sort_pairs(queue, keys_out, values_out, keys_in, values_in, n,          \
                                      value_size, options, ferry_detail_type_##suffix,             \
                                      INSTANCES());                                                \
    }                                                                                              \
    ferry_status ferry_sort_pairs_##suffix##_ex(                                                   \
        ferry_queue *queue, type *keys_out, void *values_out, const type *keys_in,                 \
        const void *values_in, size_t n, size_t value_size, ferry_sort_options options) {          \
        return ferry_detail_sort_pairs_##suffix(queue, keys_out, values_out, keys_in, values_in,   \
                                                n, value_size, options);                           \
    }                                                                                              \
    ferry_status ferry_sort_pairs_##suffix(ferry_queue *queue, type *keys_out, void *values_out,   \
                                           const type *keys_in, const void *values_in, size_t n,   \
                                           size_t value_size) {                                    \
        return ferry_detail_sort_pairs_##suffix(queue, keys_out, values_out, keys_in, values_in,   \
                                                n, value_size, (ferry_sort_options){0});           \
    }                                                                                              \
    void ferry_detail_add_order_##suffix(ferry_detail_builder *builder,                            \
                                         ferry_detail_radix_job job) {                             \
        ferry_radix_add_order(builder, job, INSTANCES());                                          \
    }                                                                                              \
    ferry_status ferry_detail_argsort_##suffix(ferry_queue *queue, size_t *indices,                \
                                               const void *keys, size_t n,                         \
                                               ferry_sort_options options) {                       \
        return ferry_radix_argsort(queue, indices, keys, n, options, ferry_detail_type_##suffix,   \
                                   INSTANCES());                                                   \
    }                                                                                              \
    ferry_status ferry_argsort_##suffix##_ex(ferry_queue *queue, size_t *indices,                  \
                                             const type *keys, size_t n,                           \
                                             ferry_sort_options options) {                         \
        return ferry_detail_argsort_##suffix(queue, indices, keys, n, options);                    \
    }                                                                                              \
    ferry_status ferry_argsort_##suffix(ferry_queue *queue, size_t *indices, const type *keys,     \
                                        size_t n) {                                                \
        return ferry_detail_argsort_##suffix(queue, indices, keys, n, (ferry_sort_options){0});    \
    }

#include "sort/each_key_type.h"
