/* Part of scan/instance.h: the kernels of a reduction by key, and the function `enqueue_runs`. They
 * share a scan's job, its access to the arrays and its look-back. */
#include <ferry/detail/algo/common/shared_limit.h>
#include <ferry/detail/algo/scan/reduce_by_key/list.h>

#include <ferry/detail/algo/scan/reduce_by_key/round.h>

#include <ferry/detail/algo/scan/reduce_by_key/cpu.h>
#include <ferry/detail/algo/scan/reduce_by_key/gpu.h>

FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(overwrites)(const ferry_detail_scan_call *call,
                                                     ferry_detail_array input) {
    return call->out.pointer == input.pointer || call->keys_out.pointer == input.pointer;
}

/* A user's map or function is called once for each index. */
FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(reads_values_once)(const ferry_detail_scan_call *call) {
#if FERRY_DETAIL_FROM_ARRAY && !defined(FERRY_MAP)
    return FERRY_DETAIL_MY(overwrites)(call, call->in);
#else
    (void)call;
    return true;
#endif
}

/* A thread's entries of the list. If all totals need room, little is left for the keys. */
FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(entries_for)(const ferry_detail_scan_call *call) {
    size_t fitting =
        FERRY_DETAIL_RUNS_LIST_BYTES / (call->keys.elem_size + sizeof(FERRY_DETAIL_VALUE));
    return fitting > FERRY_DETAIL_MY(per_round) && !FERRY_DETAIL_MY(reads_values_once)(call)
               ? fitting
               : FERRY_DETAIL_MY(per_round);
}

/* The part of a group's `entries` that each thread has. In a tile of less than a round, the later
 * threads have no elements, and their parts do not exist. */
FERRY_DETAIL_INLINE uint16_t FERRY_DETAIL_MY(for_each_thread)(size_t entries) {
    size_t each = entries / FERRY_DETAIL_MY(run_threads);
    return (uint16_t)(each > FERRY_DETAIL_MY(per_round) ? each : FERRY_DETAIL_MY(per_round));
}

/* Shortens a group's tile until its list fits shared memory, and returns the bytes of that. */
FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(plan_list)(const ferry_detail_builder *builder,
                                                      ferry_detail_scan_plan *plan,
                                                      const ferry_detail_scan_call *call) {
    size_t usual = FERRY_DETAIL_MY(run_threads) * FERRY_DETAIL_MY(entries_for)(call);
    plan->resident_groups =
        builder->compute_units * FERRY_DETAIL_RUNS_RESIDENT_THREADS / FERRY_DETAIL_RUNS_THREADS;
    /* The size of a tile decides how floats round, so it is the same on both engines. */
    size_t room = FERRY_DETAIL_SHARED_LIMIT(builder, FERRY_DETAIL_MY(run_groups),
                                            ferry_detail_portable_shared_bytes);
    for (;; plan->halvings++) {
        size_t tile = FERRY_DETAIL_MY(run_tile) >> plan->halvings;
        size_t keys = FERRY_DETAIL_MY(overwrites)(call, call->keys)
                          ? tile
                          : ferry_detail_min_size(tile, usual);
        size_t totals = FERRY_DETAIL_MY(reads_values_once)(call) ? tile : keys;
        size_t bytes = sizeof(FERRY_DETAIL_MY(run_space)) + totals * sizeof(FERRY_DETAIL_VALUE) +
                       keys * call->keys.elem_size;
        /* After fewer than 16 totals, the keys would lose their alignment. */
        if (bytes <= room || tile <= 16) {
            plan->group_totals = (uint16_t)totals;
            plan->total_entries = FERRY_DETAIL_MY(for_each_thread)(totals);
            plan->key_entries = FERRY_DETAIL_MY(for_each_thread)(keys);
            return bytes;
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(add_run_groups)(ferry_detail_builder *builder,
                                                         FERRY_DETAIL_JOB *job,
                                                         size_t shared_bytes) {
    ferry_detail_scan_plan *plan = &job->plan;
    if (plan->count != NULL && plan->launched < plan->resident_groups) {
        /* A smaller count may have more tiles. */
        plan->launched =
            ferry_detail_min_size(plan->launched * FERRY_DETAIL_RUNS_ROUNDS, plan->resident_groups);
    }
    plan->tile_status =
        ferry_detail_builder_tile_status(builder, plan->launched, sizeof(FERRY_DETAIL_CARRY));
#ifdef FERRY_DETAIL_SCAN_ACCESS
    if (FERRY_DETAIL_MY(is_usual)(*plan)) {
        FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(usual_run_groups), *job, plan->launched,
                                  shared_bytes);
        return;
    }
#endif
    FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(run_groups), *job, plan->launched,
                              shared_bytes);
}

/* Finishes a call that has checked the input. */
FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_MY(enqueue_runs)(
    ferry_detail_builder *builder, FERRY_DETAIL_JOB *job, const ferry_detail_scan_call *call) {
    ferry_detail_scan_plan *plan = &job->plan;
    size_t shared_bytes = 0, tile = FERRY_DETAIL_MY(core_tile);
    if (builder->on_groups) {
        shared_bytes = FERRY_DETAIL_MY(plan_list)(builder, plan, call);
        plan->halvings = FERRY_DETAIL_MY(halvings_for)(*plan, call->n);
        tile = FERRY_DETAIL_MY(run_tile) >> plan->halvings;
    }
    if (!ferry_detail_builder_plan_scan(builder, plan, call, tile)) {
        return ferry_detail_builder_submit(builder);
    }
    if (builder->on_groups) {
        FERRY_DETAIL_MY(add_run_groups)(builder, job, shared_bytes);
    } else {
        plan->cpu_lookback = ferry_detail_builder_cpu_lookback(builder, plan->launched);
        FERRY_DETAIL_ADD_CPU_STEP(builder, FERRY_DETAIL_MY(run_cores), *job,
                                  plan->cpu_lookback.threads, false);
    }
    return ferry_detail_builder_submit(builder);
}
