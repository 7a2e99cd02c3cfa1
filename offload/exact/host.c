#include "exact/host.h"

#include "base/call.h"
#include "exact/digits.h"
#include "memory/place.h"

#include <ferry/detail/algo/common/kernel_error.h>

_Static_assert(sizeof(ferry_exact) == FERRY_EXACT_WORDS * sizeof(int64_t), "the layout is public");

ferry_exact_options ferry_detail_exact_defaults(void) {
    return (ferry_exact_options){0};
}

static ferry_status add_term(const char *call, ferry_exact *sum, bool is_product, double x,
                             double y) {
    FERRY_CALL();
    if (sum == NULL) {
        return ferry_fail_null(call, "sum");
    }
    exact_terms terms = {exact_format_of(sizeof x), is_product};
    exact_include(sum, terms, __builtin_bit_cast(uint64_t, x), __builtin_bit_cast(uint64_t, y));
    exact_normalise(sum);
    return FERRY_OK;
}

ferry_status ferry_exact_add(ferry_exact *sum, double value) {
    return add_term(__func__, sum, false, value, 0);
}

ferry_status ferry_exact_add_product(ferry_exact *sum, double x, double y) {
    return add_term(__func__, sum, true, x, y);
}

ferry_status ferry_exact_merge(ferry_exact *sum, const ferry_exact *other) {
    FERRY_CALL();
    if (sum == NULL || other == NULL) {
        return ferry_fail_null(__func__, sum == NULL ? "sum" : "other");
    }
    exact_merge(sum, other);
    return FERRY_OK;
}

static ferry_status round_copy(const char *call, void *out, size_t bytes, const ferry_exact *sum) {
    FERRY_CALL();
    if (out == NULL || sum == NULL) {
        return ferry_fail_null(call, out == NULL ? "out" : "sum");
    }
    ferry_exact copy = *sum;
    exact_round_into(out, bytes, &copy, 0, FERRY_EXACT_DIGITS - 1);
    return FERRY_OK;
}

ferry_status ferry_exact_round_f64(double *out, const ferry_exact *sum) {
    return round_copy(__func__, out, sizeof *out, sum);
}

ferry_status ferry_exact_round_f32(float *out, const ferry_exact *sum) {
    return round_copy(__func__, out, sizeof *out, sum);
}

/* Checks an accumulator, and tells whether kernels can use it where it is. */
static bool is_within_reach(ferry_detail_builder *builder, ferry_detail_array sum) {
    ferry_place place;
    if (builder->status == FERRY_OK && sum.pointer != NULL &&
        (uintptr_t)sum.pointer % sum.alignment == 0) {
        builder->status = ferry_locate(&place, builder->name, sum.name, sum.pointer, sum.elem_size);
        if (builder->status == FERRY_OK && !place.pinned &&
            place.device != ferry_queue_device(builder->queue)) {
            return false;
        }
    }
    (void)ferry_detail_builder_result(builder, sum);
    return true;
}

static void add_accumulation(ferry_detail_builder *builder, const exact_request *request,
                             exact_job job) {
    void *sum = (void *)request->out.pointer;
    bool in_place = is_within_reach(builder, request->out);
    if (job.n == 0) {
        return;
    }
    void *reached = in_place ? sum : ferry_detail_builder_scratch(builder, 1, sizeof(ferry_exact));
    job.out = (uintptr_t)reached;
    ferry_detail_builder_copy(builder, reached, sum, sizeof(ferry_exact));
    request->add_launch(builder, job);
    ferry_detail_builder_copy(builder, sum, reached, sizeof(ferry_exact));
}

ferry_status ferry_enqueue_exact(ferry_queue *queue, const exact_request *request) {
    ferry_detail_array out = request->out;
    bool accumulates = out.elem_size == sizeof(ferry_exact);
    ferry_detail_sharing allowed =
        accumulates ? ferry_detail_share_nothing : ferry_detail_share_start;
    const size_t *count = request->options.count;
    ferry_detail_array counter = {"options.count", count, sizeof *count, _Alignof(size_t)};
    exact_job job = {.x = request->x.pointer,
                     .y = request->y.pointer,
                     .count = count,
                     .n = request->n,
                     .out_bytes = (uint32_t)out.elem_size};
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, request->call, queue);
    ferry_detail_builder_check(&builder, request->x, job.n);
    ferry_detail_builder_check(&builder, request->y, job.n);
    ferry_detail_builder_check(&builder, counter, count != NULL);
    ferry_detail_builder_check_apart(&builder, out, 1, request->x, job.n, allowed);
    ferry_detail_builder_check_apart(&builder, out, 1, request->y, job.n, allowed);
    ferry_detail_builder_check_apart(&builder, out, 1, counter, count != NULL,
                                     ferry_detail_share_nothing);
    job.count_error = ferry_detail_builder_count_error(&builder, count);
    if (accumulates) {
        add_accumulation(&builder, request, job);
    } else if (job.n == 0) {
        ferry_detail_builder_store(&builder, out, &(uint64_t){0});
    } else {
        job.out = ferry_detail_builder_result(&builder, out);
        request->add_launch(&builder, job);
    }
    return ferry_detail_builder_submit(&builder);
}
