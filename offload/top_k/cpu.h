/* The steps of plan.h on a CPU. An item of a pass is one of the job's equal parts. */
#ifndef FERRY_OFFLOAD_TOP_K_CPU_H
#define FERRY_OFFLOAD_TOP_K_CPU_H

#include "top_k/plan.h"

FERRY_DETAIL_INLINE void start_on_cores(size_t begin, size_t end, search job) {
    (void)begin, (void)end;
    start(job);
    FERRY_DETAIL_ZERO(progress_of(job)->counts);
    if (job.samples == 0) {
        return;
    }
    place *bests = progress_of(job)->bests;
    for (uint32_t sampler = 0; sampler < samplers; sampler++) {
        bests[sampler] = sample_at(job, sampler, 0);
        for (uint32_t turn = 1; turn < job.samples; turn++) {
            bests[sampler] = earlier_of(sample_at(job, sampler, turn), bests[sampler]);
        }
    }
    for (uint32_t sampler = 0; sampler < samplers; sampler++) {
        if (rank_among(bests[sampler], bests) == job.bound_rank) {
            progress_of(job)->bound = bests[sampler];
        }
    }
}
FERRY_DETAIL_CPU_KERNEL(start_on_cores, search);

/* This loop vectorises, and spares most blocks the other. */
FERRY_DETAIL_INLINE bool may_have_any(search job, reading own, size_t begin, size_t end) {
    word least = (word)-1;
    for (size_t i = begin; i < end; i++) {
        word key = place_at(job, i).key;
        least = key < least ? key : least;
    }
    return !is_before(own.last, (place){least, begin});
}

FERRY_DETAIL_INLINE void read_parts(search job, reading own, pass pass, size_t first_part,
                                    size_t last_part, uint64_t *counters) {
    enum { block = 64 };
    size_t each = ferry_detail_divide_up(own.count, job.parts);
    size_t last = ferry_detail_min_size(last_part * each, own.count);
    for (size_t begin = first_part * each; begin < last; begin += block) {
        size_t end = ferry_detail_min_size(begin + block, last);
        if (!own.is_from_list && !may_have_any(job, own, begin, end)) {
            continue;
        }
        for (size_t at = begin; at < end; at++) {
            size_t index = own.is_from_list ? AT(size_t, job.list, at) : at;
            uint32_t digit = visit(job, own, pass, place_at(job, index));
            if (pass == counts && digit < digits) {
                counters[digit]++;
            }
        }
    }
}

FERRY_DETAIL_INLINE void filter_on_cores(size_t begin, size_t end, search job) {
    read_parts(job, reading_for(job, filters), filters, begin, end, NULL);
}
FERRY_DETAIL_CPU_KERNEL(filter_on_cores, search);

FERRY_DETAIL_INLINE void collect_on_cores(size_t begin, size_t end, search job) {
    read_parts(job, reading_for(job, collects), collects, begin, end, NULL);
}
FERRY_DETAIL_CPU_KERNEL(collect_on_cores, search);

FERRY_DETAIL_INLINE void count_on_cores(size_t begin, size_t end, search job) {
    progress *now = progress_of(job);
    if (now->is_narrow) {
        return;
    }
    const reading own = reading_for(job, counts);
    uint64_t counters[digits] = {0};
    read_parts(job, own, counts, begin, end, counters);
    for (uint32_t digit = 0; digit < digits; digit++) {
        if (counters[digit] != 0) {
            (void)ferry_atomic_add(&now->counts[digit], counters[digit]);
        }
    }
    if (ferry_detail_finished_last(job.ticket, (uint32_t)(end - begin), job.parts)) {
        size_t before = own.bucket.before;
        uint32_t digit = 0;
        while (digit + 1 < digits && before + now->counts[digit] < job.k) {
            before += now->counts[digit++];
        }
        narrow_to(job, own, digit, before, now->counts[digit]);
        FERRY_DETAIL_ZERO(now->counts);
    }
}
FERRY_DETAIL_CPU_KERNEL(count_on_cores, search);

FERRY_DETAIL_INLINE void order_on_cores(size_t begin, size_t end, search job) {
    (void)begin, (void)end;
    size_t count = collected_count(job);
    for (size_t i = 0; i < count; i++) {
        const place own = collected_at(job, i);
        size_t rank = 0;
        for (size_t other = 0; other < count; other++) {
            rank += is_before(collected_at(job, other), own);
        }
        write_result(job, own, rank);
    }
}
FERRY_DETAIL_CPU_KERNEL(order_on_cores, search);

#endif
