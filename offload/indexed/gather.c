#include "common/scalar.h"
#include "indexed/gather_kernels.h"
#include "queue/checker.h"

#include <ferry/gather.h>

/* Checks an input, and returns it, or a copy of it if the output starts in the same place. */
static const void *take_input(ferry_detail_builder *builder, ferry_detail_array out,
                              size_t out_count, ferry_detail_array input, size_t count) {
    ferry_detail_builder_check(builder, input, count);
    ferry_detail_builder_check_apart(builder, out, out_count, input, count,
                                     ferry_detail_share_start);
    if (input.pointer != out.pointer || count == 0 || out_count == 0) {
        return count > 0 ? input.pointer : NULL;
    }
    void *copy = ferry_detail_builder_scratch(builder, count, input.elem_size);
    ferry_detail_builder_copy(builder, copy, input.pointer, count * input.elem_size);
    return copy;
}

static void add_move(ferry_detail_builder *builder, move_job job, size_t elem_size) {
    /* A CPU moves misaligned words as well as any. */
    size_t addresses = builder->on_groups ? (uintptr_t)job.out | (uintptr_t)job.in : 0;
    job.word_bytes = (uint32_t)ferry_detail_pack_alignment(elem_size | addresses);
    job.element_words = elem_size >> __builtin_ctz(job.word_bytes);
    if (builder->on_groups) {
        FERRY_DETAIL_ADD_GPU_STEP(builder, move_on_groups, job,
                                  ferry_detail_divide_up(job.n * job.element_words, move_tile), 0);
    } else {
        FERRY_DETAIL_ADD_CPU_STEP(builder, move_on_cores, job, job.n,
                                  job.n * job.element_words < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS);
    }
}

ferry_status ferry_detail_move_by_index(bool scatters, ferry_detail_type index_type,
                                        FERRY_DETAIL_MOVE_PARAMETERS(void, limit),
                                        ferry_gather_options options) {
    size_t index_bytes = ferry_type_size(index_type);
    size_t out_count = scatters ? limit : n;
    const ferry_detail_array output = {"out", out, elem_size, 1};
    const ferry_detail_array input = {"in", in, elem_size, 1};
    const ferry_detail_array index_array = {"indices", indices, index_bytes, index_bytes};
    const ferry_detail_array count = FERRY_DETAIL_ARRAY(options.count);
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, scatters ? "ferry_scatter" : "ferry_gather", queue);
    if (elem_size == 0) {
        ferry_detail_builder_fail(&builder, FERRY_ERR_ARGUMENT,
                                  "elem_size is 0; use the size of an element");
        return ferry_detail_builder_submit(&builder);
    }
    ferry_detail_builder_check_output(&builder, output, out_count);
    ferry_detail_builder_check_count(&builder, options.count);
    ferry_detail_builder_check_apart(&builder, output, out_count, count, options.count != NULL,
                                     ferry_detail_share_nothing);
    move_job job = {.out = out_count > 0 ? out : NULL,
                    .count = options.count,
                    .n = n,
                    .limit = ferry_index_limit(index_type, limit),
                    .index_bytes = (uint32_t)index_bytes,
                    .scatters = scatters};
    job.in = take_input(&builder, output, out_count, input, scatters ? n : limit);
    job.indices = take_input(&builder, output, out_count, index_array, n);
    ferry_checker.note_indexed(builder.accesses, scatters ? out : in, scatters);
    if (builder.status == FERRY_OK && n > 0) {
        job.count_error = ferry_detail_builder_count_error(&builder, options.count);
        job.index_error = ferry_detail_builder_kernel_error(
            &builder, FERRY_ERR_BOUNDS,
            scatters ? "indices holds one outside [0, out_count); use -1 to skip an element"
                     : "indices holds one outside [0, in_count); use -1 to skip an element");
        add_move(&builder, job, elem_size);
    }
    return ferry_detail_builder_submit(&builder);
}

#define DEFINE_MOVE(name, scatters, suffix, type, limit)                                           \
    ferry_status name##suffix##_ex(FERRY_DETAIL_MOVE_PARAMETERS(type, limit),                      \
                                   ferry_gather_options options) {                                 \
        return ferry_detail_move_by_index(scatters, ferry_detail_type_##suffix, queue, out, in,    \
                                          indices, limit, n, elem_size, options);                  \
    }                                                                                              \
    ferry_status name##suffix(FERRY_DETAIL_MOVE_PARAMETERS(type, limit)) {                         \
        return name##suffix##_ex(queue, out, in, indices, limit, n, elem_size,                     \
                                 ferry_detail_gather_defaults());                                  \
    }

#define DEFINE_MOVES(suffix, type)                                                                 \
    DEFINE_MOVE(ferry_gather_, false, suffix, type, in_count)                                      \
    DEFINE_MOVE(ferry_scatter_, true, suffix, type, out_count)

FERRY_DETAIL_EACH_INDEX_TYPE(DEFINE_MOVES)
