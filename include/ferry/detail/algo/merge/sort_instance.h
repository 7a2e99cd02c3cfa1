/* Part of the templates that sort by merging: all but their public functions. */
#include <ferry/collectives.h>
#include <ferry/detail/algo/merge/instance.h>

FERRY_DETAIL_INLINE ferry_detail_sort_tile FERRY_DETAIL_MY(tile_at)(FERRY_DETAIL_JOB job,
                                                                    size_t index, uint32_t stride) {
    return FERRY_DETAIL_MY(segmented) ? ferry_detail_segmented_tile(job.plan, index)
                                      : ferry_detail_whole_tile(job.plan, index, stride);
}

#include <ferry/detail/algo/merge/sort_cpu.h>
#include <ferry/detail/algo/merge/sort_gpu.h>

FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_MY(enqueue)(ferry_queue *queue,
                                                             const ferry_detail_merge_call *call,
                                                             FERRY_DETAIL_MY(context) context) {
    ferry_detail_builder builder;
    FERRY_DETAIL_JOB job;
    if (FERRY_DETAIL_MY(begin)(&builder, &job, queue, call, context)) {
        size_t tiles = job.plan.tiles;
        if (FERRY_DETAIL_MY(segmented)) {
            ferry_detail_mark_segments(&builder, &job.plan);
        }
        if (builder.on_groups) {
            FERRY_DETAIL_ADD_GPU_STEP(&builder, FERRY_DETAIL_MY(sort_on_groups), job, tiles, 0);
        } else {
            FERRY_DETAIL_ADD_CPU_STEP(&builder, FERRY_DETAIL_MY(sort_on_cores), job, tiles, false);
        }
        /* A GPU works on this while the host enqueues the passes, which may all be idle. */
        if (builder.status == FERRY_OK && job.plan.longest < ferry_detail_longest_segment(call)) {
            call->sort_huge(&builder, &job.plan, call);
        }
        for (; job.plan.pass < ferry_detail_most_passes(job.plan); job.plan.pass++) {
            FERRY_DETAIL_MY(add_pass)(&builder, &job);
        }
    }
    return ferry_detail_finish_merge(&builder, &job.plan, call);
}
