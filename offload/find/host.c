/* The checks and the plan of a search or a count. */
#include <ferry/detail/algo/find/plan.h>

bool ferry_detail_plan_find(ferry_detail_builder *builder, ferry_detail_find_plan *plan,
                            size_t *out, ferry_detail_array in) {
    const ferry_detail_array result = FERRY_DETAIL_ARRAY(out);
    ferry_detail_builder_check_count(builder, plan->count);
    ferry_detail_builder_check_apart(builder, result, 1, in, plan->n, ferry_detail_share_start);
    if (plan->n == 0) {
        ferry_detail_builder_store(builder, result, &plan->n);
        return false;
    }
    plan->out = ferry_detail_builder_result(builder, result);
    plan->state = (uintptr_t)ferry_detail_builder_workspace(builder).tickets;
    plan->count_error = ferry_detail_builder_count_error(builder, plan->count);
    size_t most = builder->on_groups
                      ? (size_t)builder->compute_units * FERRY_DETAIL_REDUCE_ARRAY_GROUPS_PER_UNIT
                      : builder->threads;
    size_t least_part = builder->on_groups
                            ? FERRY_DETAIL_REDUCE_THREADS * FERRY_DETAIL_REDUCE_FUNCTION_LOADS
                            : ferry_detail_find_block;
    plan->parts =
        (uint32_t)ferry_detail_min_size(most, ferry_detail_divide_up(plan->n, least_part));
    return builder->status == FERRY_OK;
}
