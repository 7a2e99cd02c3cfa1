/* The host's side of the radix sorts: checks, and the choice of an instance. */
#ifndef FERRY_OFFLOAD_SORT_HOST_H
#define FERRY_OFFLOAD_SORT_HOST_H

#include "common/radix.h"

#include <ferry/detail/algo/sort/order.h>

ferry_status ferry_radix_sort(ferry_queue *queue, void *out, const void *in, size_t n,
                              ferry_sort_options options, ferry_detail_type type,
                              ferry_detail_radix_instance *instance);
ferry_status ferry_radix_sort_pairs(ferry_queue *queue, void *keys_out, void *values_out,
                                    const void *keys_in, const void *values_in, size_t n,
                                    size_t value_size, ferry_sort_options options,
                                    ferry_detail_type type, ferry_radix_pairs instances);
ferry_status ferry_radix_argsort(ferry_queue *queue, size_t *indices, const void *keys, size_t n,
                                 ferry_sort_options options, ferry_detail_type type,
                                 ferry_radix_pairs instances);

/* Adds the steps of a checked job whose values are its keys' indices, as size_t. */
void ferry_radix_add_indexed(ferry_detail_builder *builder, ferry_detail_radix_job job,
                             ferry_radix_pairs instances);

/* The same for a job from ferry_detail_plan_order(), whose indices have
 * ferry_detail_order_index_size(). */
void ferry_radix_add_order(ferry_detail_builder *builder, ferry_detail_radix_job job,
                           ferry_radix_pairs instances);

/* Checks an output, and that it overlaps neither a checked input nor the count. */
void ferry_radix_check_output(ferry_detail_builder *builder, ferry_detail_array out,
                              size_t out_count, ferry_detail_array in, size_t in_count,
                              const size_t *count, ferry_detail_sharing allowed);

#endif
