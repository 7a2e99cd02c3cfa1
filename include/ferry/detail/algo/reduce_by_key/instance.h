/* Part of scan/instance.h: the kernels of a reduction by key, and the function `enqueue_runs`. They
 * share a scan's job, its access to the arrays and its look-back. */
#include <ferry/detail/algo/common/shared_limit.h>
#include <ferry/detail/algo/reduce_by_key/list.h>

#include <ferry/detail/algo/reduce_by_key/round.h>

#include <ferry/detail/algo/reduce_by_key/cpu.h>
#include <ferry/detail/algo/reduce_by_key/gpu.h>

/* Whether an element must not be read twice: it may be overwritten, or it calls the user. */
FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(reads_once)(const ferry_detail_scan_call *call) {
#if FERRY_DETAIL_FROM_ARRAY && !defined(FERRY_MAP)
    const void *out = call->out.pointer, *keys_out = call->keys_out.pointer;
    return out == call->in.pointer || out == call->keys.pointer || keys_out == call->in.pointer ||
           keys_out == call->keys.pointer;
#else
    (void)call;
    return true;
#endif
}

/* Shortens a group's tile until its list fits shared memory, and returns the bytes of that. */
FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(plan_list)(const ferry_detail_builder *builder,
                                                      ferry_detail_scan_plan *plan,
                                                      const ferry_detail_scan_call *call) {
    enum { threads = FERRY_DETAIL_MY(run_threads), per_round = FERRY_DETAIL_MY(per_round) };
    /* The size of a tile decides how floats round, so it is the same on both engines. */
    size_t room = FERRY_DETAIL_SHARED_LIMIT(builder, FERRY_DETAIL_MY(run_groups),
                                            ferry_detail_portable_shared_bytes);
    size_t most =
        FERRY_DETAIL_MY(reads_once)(call) ? FERRY_DETAIL_MY(per_tile) : FERRY_DETAIL_MY(entries);
    for (;; plan->halvings++) {
        size_t listed =
            ferry_detail_min_size(FERRY_DETAIL_MY(run_tile) >> plan->halvings, most * threads);
        size_t bytes = sizeof(FERRY_DETAIL_MY(run_space)) +
                       listed * (sizeof(FERRY_DETAIL_VALUE) + call->keys.elem_size);
        /* With fewer than 16, the keys would lose their alignment. */
        if (bytes <= room || listed <= 16) {
            plan->listed = (uint16_t)listed;
            plan->entries = (uint16_t)(listed / threads > per_round ? listed / threads : per_round);
            return bytes;
        }
    }
}

/* Finishes a call that has checked the input. */
FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_MY(enqueue_runs)(
    ferry_detail_builder *builder, FERRY_DETAIL_JOB *job, const ferry_detail_scan_call *call) {
    ferry_detail_scan_plan *plan = &job->plan;
    size_t shared_bytes = 0, tile = FERRY_DETAIL_MY(core_tile);
    if (builder->on_groups) {
        shared_bytes = FERRY_DETAIL_MY(plan_list)(builder, plan, call);
        tile = FERRY_DETAIL_MY(run_tile) >> plan->halvings;
    }
    if (!ferry_detail_builder_plan_scan(builder, plan, call, tile)) {
        return ferry_detail_builder_submit(builder);
    }
    if (builder->on_groups) {
        plan->tile_status =
            ferry_detail_builder_tile_status(builder, plan->launched, sizeof(FERRY_DETAIL_CARRY));
        FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(run_groups), *job, plan->launched,
                                  shared_bytes);
    } else {
        plan->cpu_lookback = ferry_detail_builder_cpu_lookback(builder, plan->launched);
        FERRY_DETAIL_ADD_CPU_STEP(builder, FERRY_DETAIL_MY(run_cores), *job,
                                  plan->cpu_lookback.threads, false);
    }
    return ferry_detail_builder_submit(builder);
}
