/* Checks a list of columns, in n log n time for n of them. */
#include "columns/host.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct extent {
    char name[32];
    ferry_detail_array array;
    size_t count;
    bool is_written;
} extent;

static uintptr_t begin_of(const extent *own) {
    return (uintptr_t)own->array.pointer;
}

static uintptr_t end_of(const extent *own) {
    return begin_of(own) + own->count * own->array.elem_size;
}

static int by_start(const void *a, const void *b) {
    return (begin_of(a) > begin_of(b)) - (begin_of(a) < begin_of(b));
}

static void check_apart(ferry_detail_builder *builder, const extent *a, const extent *b) {
    if (a != NULL) {
        ferry_detail_array first = a->array, second = b->array;
        first.name = a->name;
        second.name = b->name;
        ferry_detail_builder_check_apart(builder, first, a->count, second, b->count,
                                         ferry_detail_share_nothing);
    }
}

static void check_all_apart(ferry_detail_builder *builder, extent *all, size_t count) {
    qsort(all, count, sizeof *all, by_start);
    const extent *furthest = NULL, *last_written = NULL;
    for (const extent *each = all; each < all + count; each++) {
        if (each->count > 0) {
            check_apart(builder, each->is_written ? furthest : last_written, each);
            furthest = furthest == NULL || end_of(each) > end_of(furthest) ? each : furthest;
            last_written = each->is_written ? each : last_written;
        }
    }
}

static extent extent_of(ferry_detail_array array, size_t count, bool is_written) {
    extent own = {
        .array = array, .count = array.name != NULL ? count : 0, .is_written = is_written};
    (void)snprintf(own.name, sizeof own.name, "%s", array.name != NULL ? array.name : "");
    return own;
}

static extent check_side(ferry_detail_builder *builder, const ferry_column_move *move, size_t index,
                         bool is_output) {
    const ferry_column *column = &move->columns[index];
    extent own = {.array = {NULL, is_output ? column->out : column->in, column->elem_size, 1},
                  .count = is_output ? move->n : move->in_count,
                  .is_written = is_output};
    (void)snprintf(own.name, sizeof own.name, "columns[%zu].%s", index, is_output ? "out" : "in");
    size_t capacity = is_output ? column->detail.out_count : column->detail.in_count;
    if (column->detail.has_counts && own.count > capacity) {
        ferry_detail_builder_fail(builder, FERRY_ERR_BOUNDS,
                                  "%s is in a view of %zu elements, but the call needs %zu",
                                  own.name, capacity, own.count);
    }
    ferry_detail_array named = own.array;
    named.name = own.name;
    (is_output ? ferry_detail_builder_check_output : ferry_detail_builder_check)(builder, named,
                                                                                 own.count);
    return own;
}

/* A column that moves in place counts as one array, and so does a guide at its start. */
static bool list_columns(ferry_detail_builder *builder, const ferry_column_move *move, extent *all,
                         extent *guide) {
    bool guide_is_written = false;
    for (size_t i = 0; i < move->column_count && builder->status == FERRY_OK; i++) {
        if (move->columns[i].elem_size == 0) {
            ferry_detail_builder_fail(
                builder, FERRY_ERR_ARGUMENT,
                "columns[%zu].elem_size is 0; make it with FERRY_COLUMN(), and check column_count",
                i);
        }
        extent *out = &all[2 * i], *in = out + 1;
        *out = check_side(builder, move, i, true);
        *in = check_side(builder, move, i, false);
        if (begin_of(out) == begin_of(in)) {
            out->count = out->count > in->count ? out->count : in->count;
            in->count = 0;
        }
        if (begin_of(out) == begin_of(guide) && end_of(guide) <= end_of(out)) {
            guide->count = 0;
            guide_is_written = true;
        }
    }
    return guide_is_written;
}

bool ferry_check_columns(ferry_detail_builder *builder, const ferry_column_move *move,
                         ferry_detail_array guide, ferry_detail_array result) {
    enum { others = 3 };
    const ferry_detail_array count = {"options.count", move->count, sizeof(size_t), sizeof(size_t)};
    ferry_detail_builder_check(builder, guide, move->n);
    ferry_detail_builder_check(builder, count, move->count != NULL);
    if (move->column_count > PTRDIFF_MAX / (2 * sizeof(extent)) ||
        (move->columns == NULL && move->column_count > 0)) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "columns is %p, with a column_count of %zu; give a list of that "
                                  "many",
                                  (const void *)move->columns, move->column_count);
    }
    size_t length = others + 2 * move->column_count;
    extent *all = builder->status == FERRY_OK ? calloc(length, sizeof *all) : NULL;
    if (all == NULL) {
        ferry_detail_builder_fail(builder, FERRY_ERR_NO_MEMORY, "host memory has run out");
        return false;
    }
    all[0] = extent_of(guide, move->n, false);
    all[1] = extent_of(count, move->count != NULL && result.pointer != move->count, false);
    all[2] = extent_of(result, 1, true);
    bool guide_is_written = list_columns(builder, move, all + others, &all[0]);
    check_all_apart(builder, all, builder->status == FERRY_OK ? length : 0);
    free(all);
    return guide_is_written;
}
