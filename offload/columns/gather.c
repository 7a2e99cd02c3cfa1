/* Gathers columns. On a GPU, those of 1, 2, 4 or 8 bytes go in batches. Any other goes alone. */
#include "columns/host.h"
#include "columns/kernels.h"
#include "common/scalar.h"
#include "common/scratch_copy.h"
#include "queue/checker.h"

static bool suits_a_batch(const ferry_detail_builder *builder, const ferry_column *column) {
    size_t size = column->elem_size;
    return builder->on_groups && size <= sizeof(uint64_t) && __builtin_popcountll(size) == 1 &&
           ((uintptr_t)column->out | (uintptr_t)column->in) % size == 0;
}

/* Fills a batch with the columns from `*next` on, as far as they fit. Returns how many it has. */
static size_t fill_batch(batch *job, const ferry_detail_builder *builder,
                         const ferry_column_move *move, size_t *next) {
    size_t count = 0, bytes = 0, widest = 1;
    for (; *next < move->column_count; ++*next) {
        const ferry_column *column = &move->columns[*next];
        if (!suits_a_batch(builder, column)) {
            continue;
        }
        size_t slot = 0;
        while (slot < slots && (job->in[slot] != 0 || size_of_slot(slot) != column->elem_size)) {
            slot++;
        }
        size_t alignment = column->elem_size > widest ? column->elem_size : widest;
        size_t row_bytes = __builtin_align_up(bytes + column->elem_size, alignment);
        if (slot == slots || (count > 0 && row_bytes > move->row_limit)) {
            break;
        }
        bytes += column->elem_size;
        widest = alignment;
        job->row_bytes = (uint32_t)row_bytes;
        job->out[slot] = (uintptr_t)column->out;
        job->in[slot] = (uintptr_t)column->in;
        count++;
    }
    for (size_t slot = 0, offset = 0; slot < slots; slot++) {
        job->offsets[slot] = (uint8_t)offset;
        offset += job->in[slot] != 0 ? size_of_slot(slot) : 0;
    }
    return count;
}

static bool is_in_place(const batch *job) {
    bool found = false;
    for (size_t slot = 0; slot < slots; slot++) {
        found |= job->in[slot] != 0 && job->in[slot] == job->out[slot];
    }
    return found;
}

/* Not if the cache holds the columns, or if most of their elements stay behind. */
static bool may_gain_from_rows(const ferry_detail_builder *builder, const ferry_column_move *move,
                               const batch *job, size_t columns) {
    enum { cached_for_a_unit = 256 << 10 };
    return columns > 2 && !move->indices_ascend && move->n > move->in_count / 3 &&
           move->in_count * job->row_bytes > (size_t)cached_for_a_unit * builder->compute_units;
}

void ferry_limit_rows(ferry_column_move *move, ferry_detail_array guide, size_t own) {
    size_t bytes = 0, guide_bytes = move->n >= move->in_count ? guide.elem_size : 0;
    for (size_t i = 0; i < move->column_count; i++) {
        bytes += move->columns[i].elem_size;
        guide_bytes = move->columns[i].in == guide.pointer ? 0 : guide_bytes;
    }
    move->row_limit = bytes + guide_bytes - ferry_detail_min_size(own, bytes);
}

size_t ferry_column_arena_bytes(const ferry_detail_builder *builder,
                                const ferry_column_move *move) {
    size_t widest = 0;
    for (size_t next = 0; next < move->column_count;) {
        batch job = {0};
        size_t columns = fill_batch(&job, builder, move, &next);
        if (is_in_place(&job) || may_gain_from_rows(builder, move, &job, columns)) {
            widest = widest > job.row_bytes ? widest : job.row_bytes;
        }
    }
    for (size_t i = 0; i < move->column_count; i++) {
        const ferry_column *column = &move->columns[i];
        widest =
            column->out == column->in && column->elem_size > widest ? column->elem_size : widest;
    }
    return widest * move->in_count;
}

static void add_batch(ferry_detail_builder *builder, const ferry_column_move *move, batch job,
                      size_t columns, ferry_arena arena) {
    enum { groups_for_a_unit = 16 };
    if (!is_in_place(&job) && may_gain_from_rows(builder, move, &job, columns)) {
        job.is_scattered = (uintptr_t)ferry_detail_builder_workspace(builder).memory;
        FERRY_DETAIL_ADD_GPU_STEP(builder, probe_on_groups, job, 1, 0);
    }
    if (is_in_place(&job) || job.is_scattered != 0) {
        job.rows = (uintptr_t)arena.memory;
        job.groups =
            (uint32_t)ferry_detail_min_size(ferry_detail_divide_up(job.in_count, threads),
                                            (size_t)groups_for_a_unit * builder->compute_units);
        FERRY_DETAIL_ADD_GPU_STEP(builder, pack_on_groups, job, job.groups, 0);
    }
    FERRY_DETAIL_ADD_GPU_STEP(builder, gather_on_groups, job,
                              ferry_detail_divide_up(job.n, threads), 0);
}

static void add_batches(ferry_detail_builder *builder, const ferry_column_move *move,
                        ferry_arena arena) {
    const batch empty = {.indices = (uintptr_t)move->indices,
                         .count = move->count,
                         .n = move->n,
                         .in_count = move->in_count,
                         .limit = ferry_index_limit(move->index_type, move->in_count),
                         .index_bytes = (uint32_t)ferry_type_size(move->index_type),
                         .count_error = ferry_detail_builder_count_error(builder, move->count),
                         .index_error = ferry_detail_builder_kernel_error(
                             builder, FERRY_ERR_BOUNDS,
                             "indices holds one outside [0, in_count); use -1 to skip an element")};
    for (size_t next = 0; next < move->column_count;) {
        batch job = empty;
        size_t columns = fill_batch(&job, builder, move, &next);
        if (columns > 0) {
            add_batch(builder, move, job, columns, arena);
        }
    }
}

void ferry_add_column_move(ferry_detail_builder *builder, const ferry_column_move *move,
                           ferry_arena arena) {
    bool has_batches = false;
    for (size_t i = 0; i < move->column_count; i++) {
        const ferry_column *column = &move->columns[i];
        if (move->in_count > 0 && suits_a_batch(builder, column)) {
            has_batches = true;
            continue;
        }
        FERRY_NEST(builder, arena,
                   ferry_detail_move_by_index(false, move->index_type, builder->queue, column->out,
                                              column->in, move->indices, move->in_count, move->n,
                                              column->elem_size,
                                              (ferry_gather_options){move->count}));
    }
    if (has_batches) {
        add_batches(builder, move, arena);
    }
}

ferry_status ferry_detail_gather_columns(ferry_queue *queue, const ferry_column *columns,
                                         size_t column_count, const void *indices,
                                         ferry_detail_type index_type, size_t in_count, size_t n,
                                         ferry_gather_options options) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_gather_columns", queue);
    size_t index_size = ferry_type_size(index_type);
    const ferry_detail_array guide = {"indices", indices, index_size, index_size};
    ferry_column_move move = {columns,
                              column_count,
                              .in_count = in_count,
                              .n = n,
                              .count = options.count,
                              .indices = indices,
                              .index_type = index_type};
    bool indices_are_written = ferry_check_columns(&builder, &move, guide, (ferry_detail_array){0});
    if (builder.status != FERRY_OK || n == 0) {
        return ferry_detail_builder_submit(&builder);
    }
    for (size_t i = 0; i < column_count; i++) {
        if (columns[i].in != columns[i].out && columns[i].in != indices) {
            ferry_checker.note_indexed(builder.accesses, columns[i].in, false);
        }
    }
    if (indices_are_written) {
        move.indices = ferry_scratch_copy(&builder, indices, n, index_size);
    }
    ferry_limit_rows(&move, guide, indices_are_written ? index_size : 0);
    ferry_add_column_move(&builder, &move,
                          ferry_make_arena(&builder, ferry_column_arena_bytes(&builder, &move), 1));
    return ferry_detail_builder_submit(&builder);
}
