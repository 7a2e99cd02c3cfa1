/* The first step of a segmented sort, which reads the offsets. Each item takes one segment and one
 * tile's start, so no shape of segments can give an item more than a binary search. */
#include <ferry/atomic.h>
#include <ferry/detail/algo/merge/plan.h>

enum { threads = 256 };

typedef struct marking {
    ferry_detail_merge_plan plan;
    ferry_detail_kernel_error order_error, end_error;
} marking;

FERRY_DETAIL_INLINE void mark_head(marking job, size_t segment) {
    ferry_detail_merge_plan plan = job.plan;
    size_t begin = ferry_detail_offset_at(plan.offsets, segment);
    size_t end = ferry_detail_offset_at(plan.offsets, segment + 1);
    if (end < begin) {
        if (ferry_atomic_or(&plan.marks->disordered, 1U) == 0) {
            ferry_detail_raise(job.order_error);
        }
    } else if (end > plan.n && segment == plan.segments - 1) {
        (void)ferry_atomic_or(&plan.marks->disordered, 1U);
        ferry_detail_raise(job.end_error);
    } else if (begin < ferry_detail_min_size(end, plan.n)) {
        (void)ferry_atomic_or(&plan.heads[begin / 32], 1U << begin % 32);
        if (end - begin > plan.longest) {
            /* Only bad offsets can bring two items here. */
            (void)ferry_atomic_exchange(&plan.marks->huge_begin, begin);
            (void)ferry_atomic_exchange(&plan.marks->huge_count, end - begin);
        }
    }
}

FERRY_DETAIL_INLINE ferry_detail_cut find_cut(ferry_detail_merge_plan plan, size_t tile) {
    ferry_detail_cut cut = {.start = ferry_detail_min_size(tile * plan.stride, plan.n)};
    size_t after = 0;
    for (size_t most = plan.segments + 1; after < most;) {
        size_t guess = (after + most) / 2;
        bool is_after = ferry_detail_offset_at(plan.offsets, guess) > cut.start;
        most = is_after ? guess : most;
        after = is_after ? after : guess + 1;
    }
    if (after == 0 || after > plan.segments || cut.start == plan.n) {
        return cut;
    }
    cut.begin = ferry_detail_offset_at(plan.offsets, after - 1);
    cut.end = ferry_detail_min_size(ferry_detail_offset_at(plan.offsets, after), plan.n);
    cut.first_tile = (cut.begin + plan.slack) / plan.stride;
    cut.is_huge = cut.end - cut.begin > plan.longest;
    if (cut.first_tile == tile) {
        cut.start = cut.begin;
    } else if (!cut.is_huge) {
        cut.passes = ferry_detail_passes_for((cut.end - 1) / plan.stride - cut.first_tile + 1);
    }
    return cut;
}

FERRY_DETAIL_INLINE void mark(marking job, size_t index) {
    ferry_detail_merge_plan plan = job.plan;
    if (index < plan.segments) {
        mark_head(job, index);
    }
    if (index <= plan.tiles) {
        ferry_detail_cut cut = find_cut(plan, index);
        plan.cuts[index] = cut;
        if (cut.passes > 0 && cut.first_tile + 1 == index) {
            (void)ferry_atomic_max(&plan.marks->passes, cut.passes);
        }
    }
}

FERRY_DETAIL_INLINE void mark_on_groups(ferry_item it, marking job) {
    mark(job, ferry_global_id(it, 0));
}
FERRY_DETAIL_GROUP_KERNEL(threads, mark_on_groups, marking);

FERRY_DETAIL_INLINE void mark_on_cores(size_t begin, size_t end, marking job) {
    for (size_t index = begin; index < end; index++) {
        mark(job, index);
    }
}
FERRY_DETAIL_CPU_KERNEL(mark_on_cores, marking);

void ferry_detail_mark_segments(ferry_detail_builder *builder, ferry_detail_merge_plan *plan) {
    /* Heads are read two words at a time. */
    size_t bytes = sizeof *plan->marks + (plan->n / 32 + 2) * sizeof *plan->heads;
    plan->marks = ferry_detail_builder_scratch(builder, bytes, 1);
    plan->cuts = ferry_detail_builder_scratch(builder, plan->tiles + 1, sizeof *plan->cuts);
    if (builder->status != FERRY_OK) {
        return;
    }
    plan->heads = (uint32_t *)(plan->marks + 1);
    ferry_detail_builder_zero(builder, plan->marks, bytes);
    marking job = {
        *plan,
        ferry_detail_builder_kernel_error(
            builder, FERRY_ERR_ARGUMENT, "offsets decreases; make each at least the one before it"),
        ferry_detail_builder_kernel_error(
            builder, FERRY_ERR_BOUNDS,
            "offsets[segments] is more than n; end every segment within n")};
    size_t items = plan->segments > plan->tiles ? plan->segments : plan->tiles + 1;
    if (builder->on_groups) {
        FERRY_DETAIL_ADD_GPU_STEP(builder, mark_on_groups, job,
                                  ferry_detail_divide_up(items, threads), 0);
    } else {
        FERRY_DETAIL_ADD_CPU_STEP(builder, mark_on_cores, job, items,
                                  items < FERRY_DETAIL_SERIAL_BELOW_ELEMENTS);
    }
}
