/* Part of ferry/algo/reduce.h: the path for a GPU, in one launch. Each group reduces a part, and
 * the last to finish combines them all, in an order that does not depend on which that is. */
#include <ferry/detail/algo/common/group_reduce.h>
#include <ferry/detail/algo/common/resident.h>

enum {
    FERRY_DETAIL_MY(threads) = FERRY_DETAIL_REDUCE_THREADS,
#if FERRY_DETAIL_FROM_ARRAY
    FERRY_DETAIL_MY(pack) = FERRY_DETAIL_PER_PACK(sizeof(FERRY_DETAIL_INPUT)),
    FERRY_DETAIL_MY(loads) =
        FERRY_DETAIL_LOADS_FOR(sizeof(FERRY_DETAIL_INPUT), FERRY_DETAIL_REDUCE_ARRAY_LOADS),
#else
    FERRY_DETAIL_MY(pack) = 1,
    FERRY_DETAIL_MY(loads) =
        FERRY_DETAIL_LOADS_FOR(2 * sizeof(FERRY_DETAIL_VALUE), FERRY_DETAIL_REDUCE_FUNCTION_LOADS),
#endif
    FERRY_DETAIL_MY(share) = FERRY_DETAIL_MY(loads) * FERRY_DETAIL_MY(pack),
    FERRY_DETAIL_MY(tile) = FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(share)
};

#if FERRY_DETAIL_FROM_ARRAY
/* A thread's share of a whole tile: packs that start `stride` elements apart. Alignment changes
 * only how they are loaded, so it cannot change the result. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(fold_share)(FERRY_DETAIL_SOURCE source,
                                                                   size_t first, size_t stride) {
    FERRY_DETAIL_INPUT inputs[FERRY_DETAIL_MY(loads)][FERRY_DETAIL_MY(pack)];
    if (ferry_detail_is_aligned(source.in, ferry_detail_pack_alignment(sizeof inputs[0]))) {
        FERRY_DETAIL_UNROLL
        for (size_t load = 0; load < FERRY_DETAIL_MY(loads); load++) {
            ferry_detail_move_pack(inputs[load], source.in + first + load * stride,
                                   sizeof inputs[load], false);
        }
        FERRY_DETAIL_VALUE total = FERRY_DETAIL_MY(lift)(source, inputs[0][0], first);
        FERRY_DETAIL_UNROLL
        for (size_t j = 1; j < FERRY_DETAIL_MY(share); j++) {
            size_t load = j / FERRY_DETAIL_MY(pack), k = j % FERRY_DETAIL_MY(pack);
            FERRY_DETAIL_VALUE
            later = FERRY_DETAIL_MY(lift)(source, inputs[load][k], first + load * stride + k);
#ifdef FERRY_DETAIL_COMBINE_IN_ORDER /* a quicker operator, for operands in the array's order */
            total = FERRY_DETAIL_COMBINE_IN_ORDER(total, later);
#else
            total = FERRY_DETAIL_MY(combine)(total, later);
#endif
        }
        return total;
    }
    FERRY_DETAIL_VALUE total = FERRY_DETAIL_MY(element)(source, first);
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t load = 0; load < FERRY_DETAIL_MY(loads); load++) {
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < FERRY_DETAIL_MY(pack); k++) {
            if (load + k > 0) {
                total = FERRY_DETAIL_MY(combine)(
                    total, FERRY_DETAIL_MY(element)(source, first + load * stride + k));
            }
        }
    }
    return total;
}
#else
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(fold_share)(FERRY_DETAIL_SOURCE source,
                                                                   size_t first, size_t stride) {
    FERRY_DETAIL_VALUE total = FERRY_DETAIL_MY(element)(source, first);
    FERRY_DETAIL_UNROLL
    for (size_t load = 1; load < FERRY_DETAIL_MY(loads); load++) {
        total = FERRY_DETAIL_MY(combine)(total,
                                         FERRY_DETAIL_MY(element)(source, first + load * stride));
    }
    return total;
}
#endif

/* Elements `stride` apart in [first, end), which are at least one. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(fold_singles)(FERRY_DETAIL_SOURCE source,
                                                                     size_t first, size_t end,
                                                                     size_t stride) {
    FERRY_DETAIL_VALUE total = FERRY_DETAIL_MY(element)(source, first);
#if FERRY_DETAIL_FROM_ARRAY
    /* Loads that do not wait for a branch are all in flight at once. */
    enum { loads = FERRY_DETAIL_MY(loads) };
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t at = first + stride; at < end; at += loads * stride) {
        FERRY_DETAIL_INPUT inputs[loads];
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < loads; k++) {
            inputs[k] = source.in[at + k * stride < end ? at + k * stride : at];
        }
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < loads; k++) {
            if (at + k * stride < end) {
                total = FERRY_DETAIL_MY(combine)(
                    total, FERRY_DETAIL_MY(lift)(source, inputs[k], at + k * stride));
            }
        }
    }
#else
    for (size_t at = first + stride; at < end; at += stride) {
        total = FERRY_DETAIL_MY(combine)(total, FERRY_DETAIL_MY(element)(source, at));
    }
#endif
    return total;
}

#if FERRY_DETAIL_IN_ANY_ORDER
/* Groups take whole tiles in turn. All share the rest, starting from the last group, which is the
 * one that may have had no tile. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(fold_group)(ferry_item it,
                                                                   FERRY_DETAIL_JOB job,
                                                                   uint32_t part) {
    size_t threads = FERRY_DETAIL_MY(threads), tile = FERRY_DETAIL_MY(tile);
    size_t begin = part * tile;
    bool has_tile = begin < job.plan.span;
    FERRY_DETAIL_VALUE total;
    FERRY_DETAIL_ZERO(total);
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t at = begin; at < job.plan.span; at += job.plan.parts * tile) {
        FERRY_DETAIL_VALUE
        share = FERRY_DETAIL_MY(fold_share)(
            job.source, at + (size_t)ferry_local_rank(it) * FERRY_DETAIL_MY(pack),
            threads * FERRY_DETAIL_MY(pack));
        total = at == begin ? share : FERRY_DETAIL_MY(combine)(total, share);
    }
    size_t rest = job.plan.span + (job.plan.parts - 1 - part) * threads;
    if (rest + ferry_local_rank(it) < job.plan.n) {
        FERRY_DETAIL_VALUE
        singles = FERRY_DETAIL_MY(fold_singles)(job.source, rest + ferry_local_rank(it), job.plan.n,
                                                job.plan.parts * threads);
        total = has_tile ? FERRY_DETAIL_MY(combine)(total, singles) : singles;
    }
    size_t count = has_tile ? threads : ferry_detail_min_size(threads, job.plan.n - rest);
    return FERRY_DETAIL_MY(reduce_ranks)(it, total, (uint32_t)count);
}
#else
/* A group has tiles that follow each other, and a thread has elements that do. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(fold_group)(ferry_item it,
                                                                   FERRY_DETAIL_JOB job,
                                                                   uint32_t part) {
    size_t share = FERRY_DETAIL_MY(share), tile = FERRY_DETAIL_MY(tile);
    size_t begin = part * job.plan.span;
    size_t end = ferry_detail_min_size(begin + job.plan.span, job.plan.n);
    FERRY_DETAIL_VALUE total;
    FERRY_DETAIL_ZERO(total);
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t at = begin; at < end; at += tile) {
        size_t first = at + ferry_local_rank(it) * share;
        FERRY_DETAIL_VALUE mine = total;
        if (first + share <= end) {
            mine = FERRY_DETAIL_MY(fold_share)(job.source, first, FERRY_DETAIL_MY(pack));
        } else if (first < end) {
            mine = FERRY_DETAIL_MY(fold_singles)(job.source, first, end, 1);
        }
        size_t count = ferry_detail_divide_up(ferry_detail_min_size(tile, end - at), share);
        ferry_barrier(it);
        mine = FERRY_DETAIL_MY(reduce_ranks)(it, mine, (uint32_t)count);
        if (ferry_local_rank(it) == 0) {
            total = at == begin ? mine : FERRY_DETAIL_MY(combine)(total, mine);
        }
    }
    return total;
}
#endif

FERRY_DETAIL_INLINE ferry_detail_reduce_plan FERRY_DETAIL_MY(plan_groups)(size_t n,
                                                                          uint32_t most_parts) {
    return FERRY_DETAIL_IN_ANY_ORDER
               ? ferry_detail_plan_in_any_order(n, most_parts, FERRY_DETAIL_FROM_ARRAY,
                                                FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(tile))
               : ferry_detail_plan_in_order(n, most_parts, most_parts, FERRY_DETAIL_MY(tile));
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    uint32_t part = (uint32_t)ferry_group_id(it, 0);
    bool leader = ferry_local_rank(it) == 0;
    if (job.count != NULL) {
        size_t n = ferry_detail_counted(job.plan.n, job.count);
        if (part == 0 && leader) {
            ferry_detail_check_counted(job.plan.n, job.count, job.count_error);
        }
        if (n == 0 && part == 0 && leader) {
            FERRY_DETAIL_MY(finish_empty)(job);
        }
        if (n == 0) {
            return;
        }
        job.plan = FERRY_DETAIL_MY(plan_groups)(n, job.plan.most_parts);
        if (part >= job.plan.parts) {
            return;
        }
    }
    uint32_t parts = job.plan.parts;
    FERRY_DETAIL_VALUE total = FERRY_DETAIL_MY(fold_group)(it, job, part);
    if (parts > 1) {
        bool last = false;
        if (leader) {
            ((FERRY_DETAIL_VALUE *)job.partials)[part] = total;
            last = ferry_detail_finished_last(job.ticket, 1, parts);
        }
        if (!ferry_barrier_any(it, last)) {
            return;
        }
        uint32_t each = (parts + FERRY_DETAIL_MY(threads) - 1) / FERRY_DETAIL_MY(threads);
        uint32_t first = ferry_local_rank(it) * each;
        if (first < parts) {
            total = FERRY_DETAIL_MY(fold_partials)(job, first,
                                                   ferry_detail_min_u32(first + each, parts));
        }
        total = FERRY_DETAIL_MY(reduce_ranks)(it, total, (parts + each - 1) / each);
    }
    if (leader) {
        FERRY_DETAIL_MY(finish)(job, total);
    }
}
#ifdef FERRY_DETAIL_COMBINE_IN_ORDER
FERRY_DETAIL_RESIDENT_KERNEL(FERRY_DETAIL_MY(threads),
                             FERRY_DETAIL_MY(threads) *
                                 FERRY_DETAIL_REDUCE_POSITION_GROUPS_PER_UNIT,
                             FERRY_DETAIL_MY(groups), FERRY_DETAIL_JOB);
#else
FERRY_DETAIL_GROUP_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(groups), FERRY_DETAIL_JOB);
#endif
