/* Selects the indices of the rows, and gathers the columns by those. */
#include "columns/host.h"

#include <ferry/detail/algo/common/support.h>

FERRY_DETAIL_INLINE size_t same_index(size_t index) {
    return index;
}

#define FERRY_NAME select_narrow
#define FERRY_TYPE uint32_t
#define FERRY_INDEX_FUNCTION (uint32_t)same_index
#include <ferry/algo/select.h>

#define FERRY_NAME select_wide
#define FERRY_TYPE size_t
#define FERRY_INDEX_FUNCTION same_index
#include <ferry/algo/select.h>

ferry_status ferry_detail_select_columns(ferry_queue *queue, size_t *count,
                                         const ferry_column *columns, size_t column_count,
                                         const uint8_t *flags, size_t n,
                                         ferry_select_options options) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_select_columns", queue);
    bool is_narrow = n <= UINT32_MAX;
    ferry_column_move move = {columns,
                              column_count,
                              .in_count = n,
                              .n = n,
                              .count = options.count,
                              .index_type =
                                  is_narrow ? ferry_detail_type_u32 : ferry_detail_type_u64,
                              .indices_ascend = true};
    const ferry_detail_array result = FERRY_DETAIL_ARRAY(count), guide = FERRY_DETAIL_ARRAY(flags);
    (void)ferry_check_columns(&builder, &move, guide, result);
    if (builder.status != FERRY_OK || n == 0) {
        ferry_detail_builder_store(&builder, result, &n);
        return ferry_detail_builder_submit(&builder);
    }
    void *delivered = (void *)ferry_detail_builder_result(&builder, result);
    size_t *kept = ferry_detail_builder_scratch(&builder, 1, sizeof *kept);
    size_t index_size = is_narrow ? sizeof(uint32_t) : sizeof(size_t);
    void *indices = ferry_detail_builder_scratch(&builder, n, index_size);
    ferry_limit_rows(&move, guide, index_size);
    const ferry_arena arena =
        ferry_make_arena(&builder, ferry_column_arena_bytes(&builder, &move), 1);
    FERRY_NEST(&builder, arena,
               is_narrow ? select_narrow_ex(queue, indices, kept, flags, n, options)
                         : select_wide_ex(queue, indices, kept, flags, n, options));
    move.indices = indices;
    move.count = kept;
    ferry_add_column_move(&builder, &move, arena);
    ferry_detail_builder_copy(&builder, delivered, kept, sizeof *kept);
    return ferry_detail_builder_submit(&builder);
}
