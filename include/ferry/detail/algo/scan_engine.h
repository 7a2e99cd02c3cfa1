/* Part of a template: the kernels of a scan, and the function `enqueue`.
 *
 * FERRY_DETAIL_SCAN_BY_KEY or FERRY_DETAIL_SCAN_BY_SEGMENT cuts the input into runs. The library's
 * own instances choose their operator and the sizes of their elements at run time. They name a file
 * in FERRY_DETAIL_SCAN_ACCESS, which takes the place of scan_access.h.
 */
#include <ferry/detail/algo/input.h>
#include <ferry/detail/algo/scan_offsets.h>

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

#ifdef FERRY_DETAIL_SCAN_ACCESS
#include FERRY_DETAIL_SCAN_ACCESS
#else
#include <ferry/detail/algo/scan_access.h>
#endif

#include <ferry/detail/algo/scan_tile.h>
#include <ferry/detail/algo/scan_totals.h>

#include <ferry/detail/algo/scan_cores.h>
#include <ferry/detail/algo/scan_groups.h>

/* Finishes a batch that has checked the input. */
FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_MY(enqueue)(ferry_detail_batch *batch,
                                                             FERRY_DETAIL_JOB *job,
                                                             const ferry_detail_scan_call *call) {
    if (!ferry_detail_batch_plan_scan(batch, &job->plan, call, FERRY_DETAIL_MY(tile))) {
        return ferry_detail_batch_submit(batch);
    }
    if (batch->on_groups) {
        size_t read = (call->in.elem_size + call->keys.elem_size) * FERRY_DETAIL_MY(tile);
        /* Fetching ahead does not help a reduction. */
        bool fetches = read > 0 && call->form != ferry_detail_write_totals;
        job->plan.tiles_ahead =
            fetches ? (uint32_t)((size_t)FERRY_DETAIL_SCAN_AHEAD_KIB * 1024 / read) : 0;
        job->plan.board =
            ferry_detail_batch_board(batch, ferry_detail_divide_up(call->n, FERRY_DETAIL_MY(tile)),
                                     sizeof(FERRY_DETAIL_CARRY));
        FERRY_DETAIL_ADD_GROUPS(batch, FERRY_DETAIL_MY(groups), *job, job->plan.launched,
                                sizeof(FERRY_DETAIL_SPACE));
    } else {
        ferry_detail_workspace workspace = ferry_detail_batch_workspace(batch);
        job->plan.tickets = (uintptr_t)workspace.tickets;
        job->plan.board = (uintptr_t)workspace.memory;
        FERRY_DETAIL_ADD_CORES(batch, FERRY_DETAIL_MY(cores), *job, job->plan.launched, false);
    }
    return ferry_detail_batch_submit(batch);
}

#undef FERRY_DETAIL_HAS_RUNS
#undef FERRY_DETAIL_FOR_INPUT_SIZE
#undef FERRY_DETAIL_FOR_KEYS
#undef FERRY_DETAIL_SCAN_BY_KEY
#undef FERRY_DETAIL_SCAN_BY_SEGMENT
