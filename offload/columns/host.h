/* What the calls of ferry/columns.h share. */
#ifndef FERRY_OFFLOAD_COLUMNS_HOST_H
#define FERRY_OFFLOAD_COLUMNS_HOST_H

#include "algo/nesting.h"

#include <ferry/columns.h>

typedef struct ferry_column_move {
    const ferry_column *columns;
    size_t column_count;
    size_t in_count, n;
    const size_t *count;
    const void *indices;
    ferry_detail_type index_type;
    bool indices_ascend;
    size_t
        row_limit; /* on the bytes of a packed row, which keeps scratch within the input's size */
} ferry_column_move;

/* Checks the columns and the count, and `guide`, which has `n` keys, indices or flags. `result` has
 * no name if there is none. Returns whether a column's output starts where `guide` does. */
bool ferry_check_columns(ferry_detail_builder *builder, const ferry_column_move *move,
                         ferry_detail_array guide, ferry_detail_array result);

/* Sets `row_limit`, for a call that reads `guide` and has `own` bytes of other scratch for a row.
 */
void ferry_limit_rows(ferry_column_move *move, ferry_detail_array guide, size_t own);

/* The scratch that the next function needs. */
size_t ferry_column_arena_bytes(const ferry_detail_builder *builder, const ferry_column_move *move);

void ferry_add_column_move(ferry_detail_builder *builder, const ferry_column_move *move,
                           ferry_arena arena);

#endif
