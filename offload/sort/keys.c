/* The sort of keys of KEY_BITS bits. DEFINE_SORT() gives it the public names of one type. */
#include "sort/host.h"

#define FERRY_NAME sort_keys
#define FERRY_KEY_TYPE FERRY_DETAIL_JOIN(FERRY_DETAIL_JOIN(uint, KEY_BITS), _t)
#include <ferry/detail/algo/sort/instance.h>

void FERRY_DETAIL_JOIN(ferry_radix_keys_, KEY_BITS)(ferry_detail_builder *builder,
                                                    ferry_detail_radix_job job) {
    sort_keys(builder, job);
}

#define DEFINE_SORT(suffix, type)                                                                  \
    ferry_status ferry_detail_sort_##suffix(ferry_queue *queue, void *out, const void *in,         \
                                            size_t n, ferry_sort_options options) {                \
        return ferry_radix_sort(queue, out, in, n, options, ferry_detail_type_##suffix,            \
                                sort_keys);                                                        \
    }                                                                                              \
    ferry_status ferry_sort_##suffix##_ex(ferry_queue *queue, type *out, const type *in, size_t n, \
                                          ferry_sort_options options) {                            \
        return ferry_detail_sort_##suffix(queue, out, in, n, options);                             \
    }                                                                                              \
    ferry_status ferry_sort_##suffix(ferry_queue *queue, type *out, const type *in, size_t n) {    \
        return ferry_detail_sort_##suffix(queue, out, in, n, (ferry_sort_options){0});             \
    }

#include "sort/each_key_type.h"
