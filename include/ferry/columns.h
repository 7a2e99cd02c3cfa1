/** @file
 * Gathers, sorts and selections that move any number of arrays, or *columns*, in one call.
 *
 *     const ferry_column columns[] = {FERRY_COLUMN(x, x), FERRY_COLUMN(id, id)};
 *     ferry_sort_columns(queue, columns, 2, cell, n);
 *
 * The list of columns is host memory, and is read during the call. FERRY_SOA() defines a function
 * that lists all the columns of a structure of arrays.
 *
 * No call blocks. Arrays are memory of the queue's device, or pinned. A column's output may be its
 * own input, and the keys, indices or flags may be the input of a column.
 *
 * The calls fail like ferry_gather(), and with FERRY_ERR_OVERLAP if an output overlaps any other
 * array. Messages number the columns from 0.
 */
#ifndef FERRY_COLUMNS_H
#define FERRY_COLUMNS_H

#include <ferry/gather.h>
#include <ferry/select.h>
#include <ferry/sort.h>

/** An array of any type, and where its elements go. */
typedef struct ferry_column {
    void *out;        /**< where the elements go, which may be `in` */
    const void *in;   /**< where they are */
    size_t elem_size; /**< the bytes of one */
    /** @cond */
    struct {
        bool has_counts; /* of a structure of arrays, whose columns share an allocation */
        size_t out_count, in_count;
    } detail;
    /** @endcond */
} ferry_column;

/** A ferry_column of two pointers to one type. */
#define FERRY_COLUMN(out, in) ferry_column_of(FERRY_DETAIL_SAME_ELEMENTS(out, in), in, sizeof *(in))

/** A ferry_column whose elements have @p elem_size bytes. */
FERRY_DETAIL_GENERATED ferry_column ferry_column_of(void *out, const void *in, size_t elem_size) {
    ferry_column column = {out, in, elem_size, {false, 0, 0}};
    return column;
}

/** ferry_gather() of each of the @p column_count columns, by the same indices. */
#define ferry_gather_columns(queue, columns, column_count, indices, in_count, n)                   \
    ferry_gather_columns_ex(queue, columns, column_count, indices, in_count, n,                    \
                            ferry_detail_gather_defaults())

/** ferry_gather_columns() with a ferry_gather_options as its last argument. */
#define ferry_gather_columns_ex(queue, columns, column_count, indices, ...)                        \
    ferry_detail_gather_columns(queue, columns, column_count, indices,                             \
                                FERRY_DETAIL_INDEX_TYPE(indices), __VA_ARGS__)

/** Moves the @p n elements of each column as ferry_sort() would move @p keys.
 *
 * The keys have any built-in type. They stay as they are, unless they are a column too.
 */
#define ferry_sort_columns(queue, columns, column_count, keys, n)                                  \
    ferry_sort_columns_ex(queue, columns, column_count, keys, n, ferry_detail_sort_defaults())

/** ferry_sort_columns() with a ferry_sort_options as its last argument. */
#define ferry_sort_columns_ex(queue, columns, column_count, keys, ...)                             \
    FERRY_DETAIL_BY_TYPE(ferry_detail_sort_columns_, *(keys))                                      \
    (queue, columns, column_count, keys, __VA_ARGS__)

/** ferry_select() of each column, by the same @p n flags. Each output has room for @p n. */
#define ferry_select_columns(queue, count, columns, column_count, flags, n)                        \
    ferry_select_columns_ex(queue, count, columns, column_count, flags, n,                         \
                            ferry_detail_select_defaults())

/** ferry_select_columns() with a ferry_select_options as its last argument. */
#define ferry_select_columns_ex(queue, count, columns, column_count, flags, ...)                   \
    ferry_detail_select_columns(queue, count, columns, column_count, FERRY_DETAIL_FLAGS(flags),    \
                                __VA_ARGS__)

FERRY_DETAIL_API ferry_status ferry_detail_gather_columns(
    ferry_queue *queue, const ferry_column *columns, size_t column_count, const void *indices,
    ferry_detail_type index_type, size_t in_count, size_t n, ferry_gather_options options);

FERRY_DETAIL_API ferry_status ferry_detail_select_columns(ferry_queue *queue, size_t *count,
                                                          const ferry_column *columns,
                                                          size_t column_count, const uint8_t *flags,
                                                          size_t n, ferry_select_options options);

#define FERRY_DETAIL_DECLARE_SORT_COLUMNS(suffix, type)                                            \
    FERRY_DETAIL_API ferry_status ferry_detail_sort_columns_##suffix(                              \
        ferry_queue *queue, const ferry_column *columns, size_t column_count, const void *keys,    \
        size_t n, ferry_sort_options options);

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_SORT_COLUMNS)

#endif
