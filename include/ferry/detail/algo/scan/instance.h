/* Part of a template: the kernels of a scan, and the function `enqueue`.
 *
 * FERRY_DETAIL_SCAN_BY_KEY or FERRY_DETAIL_SCAN_BY_SEGMENT cuts the input into runs. The library's
 * own instances choose their operator and the sizes of their elements at run time. They name a file
 * in FERRY_DETAIL_SCAN_ACCESS, which takes the place of access.h. */
#include <ferry/detail/algo/common/input.h>
#include <ferry/detail/algo/scan/offsets.h>

#if defined(FERRY_DETAIL_SCAN_BY_KEY) || defined(FERRY_DETAIL_SCAN_BY_SEGMENT)
#define FERRY_DETAIL_HAS_RUNS 1
#else
#define FERRY_DETAIL_HAS_RUNS 0
#endif

FERRY_DETAIL_ASSERT(sizeof(FERRY_DETAIL_VALUE) <= 512 && __alignof__(FERRY_DETAIL_VALUE) <= 16,
                    "a scan's FERRY_TYPE may have up to 512 bytes, aligned to at most 16");

typedef struct {
    ferry_detail_scan_plan plan;
    FERRY_DETAIL_SOURCE source;
    FERRY_DETAIL_VALUE initial; /* or the identity, which is never combined */
} FERRY_DETAIL_JOB;

/* A program has only the kernels of the functions of this type that it names. */
typedef ferry_status FERRY_DETAIL_MY(enqueuer)(ferry_detail_builder *builder, FERRY_DETAIL_JOB *job,
                                               const ferry_detail_scan_call *call);

#include <ferry/detail/algo/scan/shape.h>
#ifdef FERRY_DETAIL_SCAN_BY_KEY
#include <ferry/detail/algo/scan/reduce_by_key/shape.h>
#endif

#ifdef FERRY_DETAIL_SCAN_ACCESS
#include FERRY_DETAIL_SCAN_ACCESS
#else
#include <ferry/detail/algo/scan/access.h>
#endif

#include <ferry/detail/algo/scan/tile.h>
#include <ferry/detail/algo/scan/totals.h>

#include <ferry/detail/algo/scan/cpu.h>
#include <ferry/detail/algo/scan/gpu.h>

#ifdef FERRY_DETAIL_SCAN_BY_KEY
#include <ferry/detail/algo/scan/reduce_by_key/instance.h>
#endif

/* Finishes a call that has checked the input. */
FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_MY(enqueue)(ferry_detail_builder *builder,
                                                             FERRY_DETAIL_JOB *job,
                                                             const ferry_detail_scan_call *call) {
    size_t tile = FERRY_DETAIL_MY(tile);
    if (!ferry_detail_builder_plan_scan(builder, &job->plan, call, tile)) {
        return ferry_detail_builder_submit(builder);
    }
    if (builder->on_groups) {
        size_t read = (call->in.elem_size + call->keys.elem_size) * tile;
#ifdef FERRY_DETAIL_SCAN_BY_KEY
        size_t ahead_kib = FERRY_DETAIL_SCAN_BY_KEY_AHEAD_KIB;
#else
        size_t ahead_kib = FERRY_DETAIL_MY(reduces)(*job)
                               ? FERRY_DETAIL_SCAN_REDUCE_AHEAD_KIB(builder->architecture)
                               : FERRY_DETAIL_SCAN_AHEAD_KIB(builder->architecture);
#endif
        job->plan.tiles_ahead = read > 0 ? (uint32_t)(ahead_kib * 1024 / read) : 0;
        job->plan.tile_status = ferry_detail_builder_tile_status(
            builder, ferry_detail_divide_up(call->n, tile), sizeof(FERRY_DETAIL_CARRY));
        FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(groups), *job, job->plan.launched,
                                  sizeof(FERRY_DETAIL_SPACE));
    } else {
        job->plan.cpu_lookback = ferry_detail_builder_cpu_lookback(builder, job->plan.launched);
        FERRY_DETAIL_ADD_CPU_STEP(builder, FERRY_DETAIL_MY(cores), *job,
                                  job->plan.cpu_lookback.threads, false);
    }
    return ferry_detail_builder_finish_scan(builder, &job->plan, call);
}

#undef FERRY_DETAIL_HAS_RUNS
#undef FERRY_DETAIL_FOR_INPUT_SIZE
#undef FERRY_DETAIL_FOR_OPERATION
#undef FERRY_DETAIL_RETURN_IF_USUAL
#undef FERRY_DETAIL_FOR_KEYS
#undef FERRY_DETAIL_FOR_KEY_SIZE
#undef FERRY_DETAIL_SAME_KEY
#undef FERRY_DETAIL_SCAN_BY_KEY
#undef FERRY_DETAIL_SCAN_BY_SEGMENT
