/* Part of instance.h: the path for a CPU. A first walk finds the digits that vary. A long sort of
 * wide keys then goes by levels, from the highest digit. Any other makes a pass for each digit,
 * from the lowest, in which each thread counts its part of the keys and then scatters it. */
#define FERRY_DETAIL_RADIX_CALLED static __attribute__((noinline, unused))
#define FERRY_DETAIL_RADIX_BY_FOUR _Pragma("clang loop unroll_count(4)")
#define FERRY_DETAIL_RADIX_WIDE _Pragma("clang loop vectorize_width(16) interleave_count(1)")

/* Sanitizers, for one, keep those requests from being met. */
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wpass-failed"
#include <ferry/detail/algo/sort/cpu_walks.h>

#include <ferry/detail/algo/sort/cpu_bucket.h>
#include <ferry/detail/algo/sort/cpu_levels.h>
#pragma clang diagnostic pop

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(pass_over_part)(ferry_detail_radix_job job,
                                                         FERRY_DETAIL_MY(part) part, size_t index,
                                                         bool only_counts) {
    ferry_detail_radix_move move =
        ferry_detail_radix_route(job, *(const uint32_t *)job.varying, part.n);
    size_t *counts = (size_t *)job.counts;
    if (move.sorts && only_counts) {
        FERRY_DETAIL_MY(count_part)(FERRY_DETAIL_MY(digit_for)(job), move.from.keys, part,
                                    counts + index * ferry_detail_radix);
    } else if (move.sorts) {
        size_t next[ferry_detail_radix];
        FERRY_DETAIL_MY(find_places)(next, counts, job.parts, index, 0);
        FERRY_DETAIL_MY(scatter_part)(FERRY_DETAIL_MY(digit_for)(job), &move, part, next,
                                      (FERRY_DETAIL_MY(runs) *)job.states + index);
    } else if (move.moves && !only_counts) {
        FERRY_DETAIL_RADIX_ROLLED
        for (size_t at = part.begin; at < part.end; at++) {
            FERRY_DETAIL_MY(put)(move, at, FERRY_DETAIL_MY(key_at)(move.from.keys, at),
                                 FERRY_DETAIL_MY(value_at)(move.from.values, at));
        }
    }
}

typedef struct {
    ferry_detail_radix_job job;
    enum {
        FERRY_DETAIL_MY(finding_digits),
        FERRY_DETAIL_MY(counting),
        FERRY_DETAIL_MY(moving),
        FERRY_DETAIL_MY(sorting_buckets)
    } phase;
} FERRY_DETAIL_MY(step);

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end,
                                                FERRY_DETAIL_MY(step) step) {
    ferry_detail_radix_job job = step.job;
    FERRY_DETAIL_MY(skip_to_start)(&job);
    /* The first test spares narrow keys the code. */
    bool by_levels = FERRY_DETAIL_MY(key_size) >= sizeof(uint32_t) && job.levels != 0;
    bool only_counts = step.phase == FERRY_DETAIL_MY(counting);
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t index = begin; index < end; index++) {
        FERRY_DETAIL_MY(part) part = FERRY_DETAIL_MY(part_of)(job, index);
        if (step.phase == FERRY_DETAIL_MY(finding_digits)) {
            ferry_detail_check_counted(job.n, job.count, job.count_error);
            FERRY_DETAIL_MY(find_varying_digits)(job, part);
            if (by_levels && index == 0) {
                FERRY_DETAIL_MY(start_levels)(job, part.n);
            }
        } else if (!by_levels) {
            FERRY_DETAIL_MY(pass_over_part)(job, part, index, only_counts);
        } else if (step.phase == FERRY_DETAIL_MY(sorting_buckets)) {
            FERRY_DETAIL_MY(sort_buckets)(job, index, part.n);
        } else {
            FERRY_DETAIL_MY(split_spans)(job, index, only_counts);
        }
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_MY(step));

FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add_phase)(ferry_detail_builder *builder,
                                                       FERRY_DETAIL_MY(step) step) {
    FERRY_DETAIL_ADD_CPU_STEP(builder, FERRY_DETAIL_MY(cores), step, step.job.parts,
                              step.job.parts == 1);
}

FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add_cores)(ferry_detail_builder *builder,
                                                       ferry_detail_radix_job job) {
    uint32_t passes = ferry_detail_radix_prepare(builder, &job, FERRY_DETAIL_MY(key_size),
                                                 FERRY_DETAIL_MY(value_size));
    job.parts = (uint32_t)ferry_detail_min_size(
        builder->threads, ferry_detail_divide_up(job.n, FERRY_DETAIL_RADIX_PART_KEYS));
    /* Wide indices would overwrite what other buckets keep in the output. */
    bool by_levels = passes > 2 && !job.widens && job.n >= FERRY_DETAIL_RADIX_LEVELS_FROM_KEYS;
    size_t spans = by_levels ? (size_t)FERRY_DETAIL_MY(spans_in_part) * job.parts : 0;
    if (by_levels) {
        job.levels = (uintptr_t)ferry_detail_builder_scratch(
            builder,
            FERRY_DETAIL_MY(levels) * sizeof(FERRY_DETAIL_MY(level)) +
                spans * sizeof(FERRY_DETAIL_MY(span)),
            1);
    }
    job.states =
        (uintptr_t)ferry_detail_builder_scratch(builder, job.parts, sizeof(FERRY_DETAIL_MY(runs)));
    size_t cells = (job.parts + spans) * ferry_detail_radix;
    job.counts = (uintptr_t)ferry_detail_builder_scratch(builder, cells + 1, sizeof(size_t));
    job.varying = job.counts + cells * sizeof(size_t);
    ferry_detail_builder_zero(builder, (void *)job.varying, sizeof(uint32_t));
    FERRY_DETAIL_MY(add_phase)(builder,
                               (FERRY_DETAIL_MY(step)){job, FERRY_DETAIL_MY(finding_digits)});
    for (job.pass = 0; job.pass < passes; job.pass++) {
        FERRY_DETAIL_MY(add_phase)(builder,
                                   (FERRY_DETAIL_MY(step)){job, FERRY_DETAIL_MY(counting)});
        FERRY_DETAIL_MY(add_phase)(builder, (FERRY_DETAIL_MY(step)){job, FERRY_DETAIL_MY(moving)});
        if (by_levels && job.pass + 1 < passes) {
            FERRY_DETAIL_MY(add_phase)(
                builder, (FERRY_DETAIL_MY(step)){job, FERRY_DETAIL_MY(sorting_buckets)});
        }
    }
}

#undef FERRY_DETAIL_RADIX_CALLED
#undef FERRY_DETAIL_RADIX_BY_FOUR
#undef FERRY_DETAIL_RADIX_WIDE
