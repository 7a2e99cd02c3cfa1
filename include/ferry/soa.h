/** @file
 * Structures of arrays: columns of one length in one allocation.
 *
 *     FERRY_SOA(particles, (float, x), (float, v), (int32_t, id));
 *
 *     particles here = particles_alloc_pinned(queue, n), there = particles_alloc(queue, n);
 *     here.x[0] = 1;
 *     particles_copy(queue, there, here);
 *     drift_launch(queue, ferry_range_1d(n), there);
 */
#ifndef FERRY_SOA_H
#define FERRY_SOA_H

#include <ferry/detail/soa.h>

/** Takes a name and 1 to 32 columns, each as `(type, name)`, and defines these, for the name `p`:
 *
 * - `p`: a view, which kernels take by value. It has a pointer for each column, `count` for their
 *   length, and `memory` for the start of the whole. Columns lie multiples of 256 bytes apart.
 * - `p_const`, `p_const p_as_const(p view)`: a view that only reads.
 * - `p_row`, `p_row p_get(p_const view, size_t i)`, `void p_set(p view, size_t i, p_row row)`: one
 *   element of each column. Kernels may call these three functions.
 * - `p p_alloc(ferry_queue *queue, size_t count)` and `p_alloc_pinned()`: they block and fail like
 *   ferry_alloc(), and then give a view of all zeros.
 * - `ferry_status p_free(ferry_queue *queue, p view)`: ferry_free() of its memory.
 * - `size_t p_bytes(size_t count)`, `p p_at(void *memory, size_t count)`: a view of other memory,
 *   aligned for every column's type. If the size overflows, they give SIZE_MAX and all zeros.
 * - `ferry_status p_copy(ferry_queue *queue, p dst, p src)`: one ferry_copy() of all columns. It
 *   also fails, with FERRY_ERR_ARGUMENT, if the counts differ or a view has been altered.
 * - `p_column_count`, `void p_list_columns(ferry_column *list, p out, p in)`: fills that many
 *   entries of a list for ferry/columns.h. The two views may be the same.
 */
#define FERRY_SOA(...) FERRY_DETAIL_SOA(FERRY_DETAIL_FIRST(__VA_ARGS__), __VA_ARGS__)

#endif
