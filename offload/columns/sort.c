/* Sorts the indices of the rows by keys of KEY_BITS, and gathers the columns by those. */
#include "columns/host.h"
#include "common/scalar.h"

#include <ferry/detail/algo/sort/order.h>

typedef void order_adder(ferry_detail_builder *builder, ferry_detail_radix_job job);

static ferry_status add_order(ferry_queue *queue, ferry_detail_radix_job job, order_adder *add) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, NULL, queue);
    add(&builder, job);
    return ferry_detail_builder_submit(&builder);
}

static ferry_status sort_columns(ferry_queue *queue, const ferry_column *columns,
                                 size_t column_count, const void *keys, ferry_detail_type type,
                                 size_t n, ferry_sort_options options, order_adder *add) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_sort_columns", queue);
    size_t key_size = KEY_BITS / 8, index_size = ferry_detail_order_index_size(n);
    const ferry_detail_array guide = {"keys", keys, key_size, key_size};
    ferry_column_move move = {columns,
                              column_count,
                              .in_count = n,
                              .n = n,
                              .count = options.count,
                              .index_type = index_size == sizeof(uint32_t) ? ferry_detail_type_u32
                                                                           : ferry_detail_type_u64};
    (void)ferry_check_columns(&builder, &move, guide, (ferry_detail_array){0});
    ferry_detail_radix_job job = ferry_detail_begin_sort(&builder, guide, type, n, options);
    if (builder.status != FERRY_OK || n == 0 || column_count == 0) {
        return ferry_detail_builder_submit(&builder);
    }
    move.indices = job.values_out = ferry_detail_builder_scratch(&builder, n, index_size);
    ferry_limit_rows(&move, guide, index_size);
    /* An order also needs a place for the sorted keys. */
    size_t for_sort =
        ferry_detail_radix_scratch_bytes(&builder, n, key_size + index_size) + (n * key_size);
    size_t for_columns = ferry_column_arena_bytes(&builder, &move);
    const ferry_arena arena =
        ferry_make_arena(&builder, for_sort > for_columns ? for_sort : for_columns, 1);
    FERRY_NEST(&builder, arena, add_order(queue, job, add));
    ferry_add_column_move(&builder, &move, arena);
    return ferry_detail_builder_submit(&builder);
}

#define DEFINE_AS(suffix)                                                                          \
    ferry_status ferry_detail_sort_columns_##suffix(                                               \
        ferry_queue *queue, const ferry_column *columns, size_t column_count, const void *keys,    \
        size_t n, ferry_sort_options options) {                                                    \
        return sort_columns(queue, columns, column_count, keys, ferry_detail_type_##suffix, n,     \
                            options, ferry_detail_add_order_##suffix);                             \
    }
#define DEFINE(suffix) DEFINE_AS(suffix)

DEFINE(FERRY_DETAIL_JOIN(i, KEY_BITS))
DEFINE(FERRY_DETAIL_JOIN(u, KEY_BITS))
#if KEY_BITS >= 32
DEFINE(FERRY_DETAIL_JOIN(f, KEY_BITS))
#endif
