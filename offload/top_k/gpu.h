/* The steps of plan.h on a GPU. */
#ifndef FERRY_OFFLOAD_TOP_K_GPU_H
#define FERRY_OFFLOAD_TOP_K_GPU_H

#include "top_k/plan.h"

#include <ferry/collectives.h>

enum {
    threads = samplers,
    pack = FERRY_DETAIL_PER_PACK(sizeof(word)),
    loads = sizeof(word) < 4 ? sizeof(word) : 4,
    stride = threads * pack,
    tile = stride * loads,
    digits_for_a_thread = digits / threads
};

FERRY_DETAIL_INLINE place best_sample(ferry_item it, search job, uint32_t sampler) {
    place best = {(word)-1, SIZE_MAX};
#pragma unroll 16
    for (uint32_t turn = ferry_lane(it); turn < job.samples; turn += ferry_warp_width(it)) {
        best = earlier_of(sample_at(job, sampler, turn), best);
    }
    word key = (word)ferry_warp_reduce(it, (uint64_t)best.key, FERRY_MIN);
    return (place){key, ferry_warp_reduce(it, best.key == key ? best.index : SIZE_MAX, FERRY_MIN)};
}

/* A warp is a sampler. The last group to finish does the rest. */
FERRY_DETAIL_INLINE void start_on_groups(ferry_item it, search job) {
    FERRY_SHARED place shared_bests[samplers];
    place *bests = (place *)shared_bests;
    progress *now = progress_of(job);
    uint32_t rank = ferry_local_rank(it);
    if (job.samples > 0) {
        uint32_t sampler =
            (uint32_t)ferry_group_id(it, 0) * ferry_warp_count(it) + ferry_warp_id(it);
        const place best = best_sample(it, job, sampler);
        if (ferry_lane(it) == 0) {
            now->bests[sampler] = best;
        }
        ferry_barrier(it);
        if (!ferry_barrier_any(it,
                               rank == 0 && ferry_detail_finished_last(job.ticket, 1, job.parts))) {
            return;
        }
        bests[rank] = now->bests[rank];
        ferry_barrier(it);
        if (rank_among(bests[rank], bests) == job.bound_rank) {
            now->bound = bests[rank];
        }
    }
    for (uint32_t digit = rank; digit < digits; digit += threads) {
        now->counts[digit] = 0;
    }
    if (rank == 0) {
        start(job);
    }
}
FERRY_DETAIL_GROUP_KERNEL(threads, start_on_groups, search);

FERRY_DETAIL_INLINE void take(search job, reading own, pass pass, place each, uint32_t *counters) {
    uint32_t digit = visit(job, own, pass, each);
    if (pass == counts && digit < digits) {
        (void)ferry_atomic_add(&counters[digit], 1U);
    }
}

/* Most shares have nothing that is wanted, which their least key shows. */
FERRY_DETAIL_INLINE void read_share(search job, reading own, pass pass, size_t first,
                                    uint32_t *counters) {
    word keys[loads][pack], least = (word)-1;
    FERRY_DETAIL_UNROLL
    for (size_t load = 0; load < loads; load++) {
        ferry_detail_move_pack(keys[load], (const word *)job.in + first + load * stride,
                               sizeof *keys, false);
    }
    FERRY_DETAIL_UNROLL
    for (size_t j = 0; j < (size_t)loads * pack; j++) {
        word key = keys[j / pack][j % pack] = key_of(job, keys[j / pack][j % pack]);
        least = key < least ? key : least;
    }
    if (is_before(own.last, (place){least, first})) {
        return;
    }
    FERRY_DETAIL_UNROLL
    for (size_t j = 0; j < (size_t)loads * pack; j++) {
        const place each = {keys[j / pack][j % pack], first + j / pack * stride + j % pack};
        take(job, own, pass, each, counters);
    }
}

/* Whole tiles begin at the first aligned element. All groups share the rest, and a list. */
FERRY_DETAIL_INLINE void read_all(ferry_item it, search job, reading own, pass pass,
                                  uint32_t *counters) {
    size_t lead = own.is_from_list ? 0 : ferry_detail_min_size(-job.in % 16 / sizeof(word), job.n);
    size_t tiles = own.is_from_list ? 0 : (job.n - lead) / tile;
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t at = ferry_group_id(it, 0); at < tiles; at += job.parts) {
        read_share(job, own, pass, lead + at * tile + (size_t)ferry_local_rank(it) * pack,
                   counters);
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t at = ferry_global_id(it, 0); at < own.count - tiles * tile;
         at += (size_t)job.parts * threads) {
        size_t outside_tiles = at < lead ? at : at + tiles * tile;
        size_t index = own.is_from_list ? AT(size_t, job.list, at) : outside_tiles;
        take(job, own, pass, place_at(job, index), counters);
    }
}

FERRY_DETAIL_INLINE void filter_on_groups(ferry_item it, search job) {
    read_all(it, job, reading_for(job, filters), filters, NULL);
}
FERRY_DETAIL_GROUP_KERNEL(threads, filter_on_groups, search);

FERRY_DETAIL_INLINE void collect_on_groups(ferry_item it, search job) {
    read_all(it, job, reading_for(job, collects), collects, NULL);
}
FERRY_DETAIL_GROUP_KERNEL(threads, collect_on_groups, search);

FERRY_DETAIL_INLINE void choose_digit(ferry_item it, search job, reading own) {
    uint32_t first = ferry_local_rank(it) * digits_for_a_thread;
    uint64_t *totals = progress_of(job)->counts + first, mine[digits_for_a_thread], sum = 0;
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < digits_for_a_thread; k++) {
        sum += mine[k] = totals[k];
        totals[k] = 0;
    }
    size_t before = own.bucket.before + ferry_group_scan_exclusive(it, sum, FERRY_SUM);
    FERRY_DETAIL_UNROLL
    for (uint32_t k = 0; k < digits_for_a_thread; before += mine[k++]) {
        if (before < job.k && job.k <= before + mine[k]) {
            narrow_to(job, own, first + k, before, mine[k]);
        }
    }
}

/* Every group takes a ticket, so the last changes nothing that another has yet to read. */
FERRY_DETAIL_INLINE void count_on_groups(ferry_item it, search job) {
    FERRY_SHARED uint32_t shared_counters[digits];
    uint32_t *counters = (uint32_t *)shared_counters;
    if (progress_of(job)->is_narrow) {
        return;
    }
    const reading own = reading_for(job, counts);
    uint32_t rank = ferry_local_rank(it);
    for (uint32_t digit = rank; digit < digits; digit += threads) {
        counters[digit] = 0;
    }
    ferry_barrier(it);
    read_all(it, job, own, counts, counters);
    ferry_barrier(it);
    for (uint32_t digit = rank; digit < digits; digit += threads) {
        if (counters[digit] != 0) {
            (void)ferry_atomic_add(&progress_of(job)->counts[digit], counters[digit]);
        }
    }
    ferry_barrier(it);
    if (ferry_barrier_any(it, rank == 0 && ferry_detail_finished_last(job.ticket, 1, job.parts))) {
        choose_digit(it, job, own);
    }
}
FERRY_DETAIL_GROUP_KERNEL(threads, count_on_groups, search);

/* One group does all counts and collects, which saves launches where there is little to read. */
FERRY_DETAIL_INLINE void narrow_on_groups(ferry_item it, search job) {
    size_t filtered = progress_of(job)->filtered, most = (job.wants_one ? 1 : job.k) + job.slack;
    bool collects_list =
        job.k <= filtered && filtered <= ferry_detail_min_size(most, job.list_capacity);
    while (!collects_list && !progress_of(job)->is_narrow) {
        count_on_groups(it, job);
        ferry_barrier(it);
    }
    collect_on_groups(it, job);
}
FERRY_DETAIL_GROUP_KERNEL(threads, narrow_on_groups, search);

/* A warp takes an element. */
FERRY_DETAIL_INLINE void order_on_groups(ferry_item it, search job) {
    uint32_t count = (uint32_t)collected_count(job), warps = ferry_warp_count(it);
    for (uint32_t i = (uint32_t)ferry_group_id(it, 0) * warps + ferry_warp_id(it); i < count;
         i += job.parts * warps) {
        const place own = collected_at(job, i);
        uint32_t rank = 0;
#pragma unroll 8
        for (uint32_t other = ferry_lane(it); other < count; other += ferry_warp_width(it)) {
            rank += is_before(collected_at(job, other), own);
        }
        rank = ferry_warp_reduce(it, rank, FERRY_SUM);
        if (ferry_lane(it) == 0) {
            write_result(job, own, rank);
        }
    }
}
FERRY_DETAIL_GROUP_KERNEL(threads, order_on_groups, search);

#endif
