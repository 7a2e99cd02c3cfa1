/* Part of compact.h: the path for a CPU. Threads take chunks in order. Each filters its chunk into
 * a buffer without branching, gets its place from the chunk before, and copies the buffer there. So
 * all that it overwrites has been read. */

enum {
    FERRY_DETAIL_MY(chunk) = FERRY_DETAIL_COMPACT_CHUNK_BYTES /
                             (sizeof(FERRY_DETAIL_VALUE) > 4 ? sizeof(FERRY_DETAIL_VALUE) : 4)
};

typedef struct {
    FERRY_DETAIL_VALUE kept[FERRY_DETAIL_MY(chunk)];
    FERRY_DETAIL_VALUE rest[FERRY_DETAIL_KEEPS_REST ? FERRY_DETAIL_MY(chunk) : 1];
    uint16_t starts[FERRY_DETAIL_HAS_LENGTHS ? FERRY_DETAIL_MY(chunk) : 1];
} FERRY_DETAIL_MY(kept_buffer);

/* Returns how many it keeps. With no buffer it only counts. */
FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(filter)(FERRY_DETAIL_JOB job,
                                                   FERRY_DETAIL_MY(kept_buffer) * kept_buffer,
                                                   size_t first, size_t length) {
    size_t kept = 0;
    FERRY_DETAIL_VALUE previous;
    FERRY_DETAIL_ZERO(previous);
    if (FERRY_DETAIL_BY_RUNS && first > 0) {
        previous = FERRY_DETAIL_MY(element)(job.source, first - 1);
    }
    for (size_t i = 0; i < length; i++) {
        size_t index = first + i;
        FERRY_DETAIL_VALUE element = FERRY_DETAIL_MY(element)(job.source, index);
        bool keep =
            (FERRY_DETAIL_BY_RUNS && index == 0) ||
            FERRY_DETAIL_MY(keeps)(job.source, &previous, &element, job.plan.flags, index, index);
        if (kept_buffer != NULL) {
            kept_buffer->kept[kept] = element;
#if FERRY_DETAIL_KEEPS_REST
            kept_buffer->rest[i - kept] = element;
#elif FERRY_DETAIL_HAS_LENGTHS
            kept_buffer->starts[kept] = (uint16_t)i;
#endif
        }
        kept += keep;
        previous = element;
    }
    return kept;
}

#define FERRY_DETAIL_CPU_LOOKBACK_TYPE ferry_detail_kept
#define FERRY_DETAIL_CPU_LOOKBACK_COMBINE ferry_detail_join_kept
#include <ferry/detail/algo/common/cpu_lookback.h>

/* Moves the chunk that comes at `turn` of `turns`. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(move_chunk)(FERRY_DETAIL_JOB job, uint32_t turn,
                                                     size_t turns, size_t n) {
    enum { size = sizeof(FERRY_DETAIL_VALUE) };
    size_t first = (size_t)turn * FERRY_DETAIL_MY(chunk);
#if FERRY_DETAIL_KEEPS_REST
    ferry_detail_sides sides = ferry_detail_sides_of(job.plan, job.out, size, n);
    first = sides.is_backward ? (turns - 1 - turn) * FERRY_DETAIL_MY(chunk) : first;
#endif
    size_t length = ferry_detail_min_size(FERRY_DETAIL_MY(chunk), n - first);
    FERRY_DETAIL_MY(kept_buffer) kept_buffer;
    ferry_detail_kept mine = {FERRY_DETAIL_MY(filter)(job, &kept_buffer, first, length), 0};
    if (FERRY_DETAIL_HAS_LENGTHS && mine.count > 0) {
        mine.last = first + kept_buffer.starts[mine.count - 1];
    }
    ferry_detail_kept before = FERRY_DETAIL_MY(cpu_lookback)(job.plan.cpu_lookback, 0, turn, mine);
    if (turn + 1 == turns) {
        ferry_detail_finish_compaction(job.plan, ferry_detail_join_kept(before, mine), n);
    }
#if FERRY_DETAIL_KEEPS_REST
    size_t place = sides.is_backward ? sides.total - before.count - mine.count : before.count;
    __builtin_memcpy((void *)(sides.kept + place * size), (const void *)kept_buffer.kept,
                     mine.count * size);
    __builtin_memcpy((void *)(sides.rest + (first - place) * size), (const void *)kept_buffer.rest,
                     (length - mine.count) * size);
#else
    if (!ferry_detail_stays_put(job.plan, before.count, mine.count, first, length)) {
        __builtin_memcpy((void *)(job.out + before.count), (const void *)kept_buffer.kept,
                         mine.count * size);
    }
#endif
#if FERRY_DETAIL_HAS_LENGTHS
    for (uint32_t j = 0; j < mine.count; j++) {
        ferry_detail_close_run(job.plan, before, first, kept_buffer.starts, j);
    }
#endif
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end, FERRY_DETAIL_JOB job) {
    size_t n = ferry_detail_counted(job.plan.n, job.plan.count);
    __attribute__((unused)) size_t threads = job.plan.cpu_lookback.threads;
    if (FERRY_DETAIL_KEEPS_REST && job.plan.pass == ferry_detail_pass_counts) {
        size_t first = begin * n / threads;
        size_t kept = FERRY_DETAIL_MY(filter)(job, NULL, first, end * n / threads - first);
        ferry_atomic_add((size_t *)job.plan.total, kept);
        return;
    }
    if (FERRY_DETAIL_KEEPS_REST && job.plan.pass == ferry_detail_pass_restores) {
        ferry_detail_set_aside aside = ferry_detail_set_aside_of(job.plan, n);
        size_t first = begin * aside.count / threads;
        __builtin_memcpy((void *)(job.out + aside.first + first),
                         (const void *)(job.plan.spare + first * sizeof(FERRY_DETAIL_VALUE)),
                         (end * aside.count / threads - first) * sizeof(FERRY_DETAIL_VALUE));
        return;
    }
    size_t turns = n > 0 ? ferry_detail_divide_up(n, FERRY_DETAIL_MY(chunk)) : 1;
    for (size_t item = begin; item < end;) {
        uint32_t turn = ferry_detail_draw_tile(job.plan.cpu_lookback, turns);
        if (turn < turns) {
            FERRY_DETAIL_MY(move_chunk)(job, turn, turns, n);
        } else {
            item++;
        }
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_JOB);

FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add_cores)(ferry_detail_builder *builder,
                                                       FERRY_DETAIL_JOB *job) {
    job->plan.cpu_lookback = ferry_detail_builder_cpu_lookback(
        builder, ferry_detail_divide_up(job->plan.n, FERRY_DETAIL_MY(chunk)));
    FERRY_DETAIL_ADD_CPU_STEP(builder, FERRY_DETAIL_MY(cores), *job, job->plan.cpu_lookback.threads,
                              false);
}
