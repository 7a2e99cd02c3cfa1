/* The library's share of ferry/algo/radix_sort.h. An instance only finds its keys. The library then
 * sorts their indices, and moves each element once. */
#ifndef FERRY_DETAIL_ALGO_SORT_ORDER_H
#define FERRY_DETAIL_ALGO_SORT_ORDER_H

#include <ferry/detail/algo/common/group_support.h>
#include <ferry/detail/algo/sort/plan.h>
#include <ferry/sort.h>

enum { ferry_detail_order_threads = 256 };

typedef struct ferry_detail_order_call {
    ferry_detail_array out, in;
    size_t n;
    ferry_sort_options options;
    ferry_detail_type key_type;
} ferry_detail_order_call;

/* The bytes that an index into `n` elements needs: 4 or 8. */
FERRY_DETAIL_API size_t ferry_detail_order_index_size(size_t n);

/* About what a sort takes for `n` keys, each of which has `cell_bytes` with its value. */
FERRY_DETAIL_API size_t ferry_detail_radix_scratch_bytes(const ferry_detail_builder *builder,
                                                         size_t n, size_t cell_bytes);

/* Checks the keys, or the elements that have them, and the options, and starts a job from them. */
FERRY_DETAIL_API ferry_detail_radix_job ferry_detail_begin_sort(ferry_detail_builder *builder,
                                                                ferry_detail_array keys,
                                                                ferry_detail_type type, size_t n,
                                                                ferry_sort_options options);

/* Checks the call, and returns whether there are steps to add. Then the job has scratch for the
 * keys in `keys_in`, which the caller's step must fill, and for the indices in `values_out`. */
FERRY_DETAIL_API bool ferry_detail_plan_order(ferry_detail_builder *builder,
                                              ferry_detail_radix_job *job,
                                              const ferry_detail_order_call *call);

/* These add the sort. There is one for each type, so that a program links only its kernels. */
#define FERRY_DETAIL_DECLARE_ADD_ORDER(suffix, type)                                               \
    FERRY_DETAIL_API void ferry_detail_add_order_##suffix(ferry_detail_builder *builder,           \
                                                          ferry_detail_radix_job job);
FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_ADD_ORDER)

/* Adds the steps that move the elements to where the sorted indices say. */
FERRY_DETAIL_API void ferry_detail_add_reordering(ferry_detail_builder *builder,
                                                  ferry_detail_radix_job job,
                                                  const ferry_detail_order_call *call);

#endif
