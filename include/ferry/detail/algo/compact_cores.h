/* Part of compact.h: the path for a CPU. Threads take chunks in order. Each sifts its chunk into a
 * buffer without branching, gets its place from the chunk before, and copies the buffer there. So
 * all that it overwrites has been read. */

enum {
    FERRY_DETAIL_MY(chunk) = FERRY_DETAIL_COMPACT_CHUNK_BYTES /
                             (sizeof(FERRY_DETAIL_VALUE) > 4 ? sizeof(FERRY_DETAIL_VALUE) : 4)
};

typedef struct {
    FERRY_DETAIL_VALUE kept[FERRY_DETAIL_MY(chunk)];
    FERRY_DETAIL_VALUE rest[FERRY_DETAIL_KEEPS_REST ? FERRY_DETAIL_MY(chunk) : 1];
    uint16_t starts[FERRY_DETAIL_HAS_LENGTHS ? FERRY_DETAIL_MY(chunk) : 1];
} FERRY_DETAIL_MY(sieve);

/* Returns how many it keeps. With no sieve it only counts. */
FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(sift)(FERRY_DETAIL_JOB job,
                                                 FERRY_DETAIL_MY(sieve) * sieve, size_t first,
                                                 size_t length) {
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
        if (sieve != NULL) {
            sieve->kept[kept] = element;
#if FERRY_DETAIL_KEEPS_REST
            sieve->rest[i - kept] = element;
#elif FERRY_DETAIL_HAS_LENGTHS
            sieve->starts[kept] = (uint16_t)i;
#endif
        }
        kept += keep;
        previous = element;
    }
    return kept;
}

/* Returns what all chunks up to this one keep. */
FERRY_DETAIL_INLINE ferry_detail_kept FERRY_DETAIL_MY(move_chunk)(FERRY_DETAIL_JOB job,
                                                                  uint32_t chunk, size_t first,
                                                                  size_t length) {
    FERRY_DETAIL_MY(sieve) sieve;
    ferry_detail_kept mine = {FERRY_DETAIL_MY(sift)(job, &sieve, first, length), 0},
                      before = {0, 0};
    if (FERRY_DETAIL_HAS_LENGTHS && mine.count > 0) {
        mine.last = first + sieve.starts[mine.count - 1];
    }
    uint32_t *turn = (uint32_t *)job.plan.tickets + 1;
    ferry_detail_kept *so_far = (ferry_detail_kept *)job.plan.board;
    while (ferry_load_acquire(turn) != chunk) {
        ferry_detail_back_off(0);
    }
    if (chunk > 0) {
        before = *so_far;
    }
    ferry_detail_kept all = ferry_detail_join_kept(before, mine);
    *so_far = all;
    ferry_store_release(turn, chunk + 1);

    if (!ferry_detail_stays_put(job.plan, before.count, mine.count, first, length)) {
        __builtin_memcpy((void *)(job.out + before.count), (const void *)sieve.kept,
                         mine.count * sizeof *job.out);
    }
#if FERRY_DETAIL_KEEPS_REST
    size_t place = *(const size_t *)job.plan.total + first - before.count;
    __builtin_memcpy((void *)(job.out + place), (const void *)sieve.rest,
                     (length - mine.count) * sizeof *job.out);
#elif FERRY_DETAIL_HAS_LENGTHS
    for (uint32_t j = 0; j < mine.count; j++) {
        ferry_detail_close_run(job.plan, before, first, sieve.starts, j);
    }
#endif
    return all;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end, FERRY_DETAIL_JOB job) {
    size_t n = ferry_detail_counted(job.plan.n, job.plan.count);
    if (FERRY_DETAIL_KEEPS_REST && job.plan.only_counts) {
        size_t first = begin * n / job.plan.threads;
        size_t kept = FERRY_DETAIL_MY(sift)(job, NULL, first, end * n / job.plan.threads - first);
        ferry_atomic_add((size_t *)job.plan.total, kept);
        return;
    }
    uint32_t *tickets = (uint32_t *)job.plan.tickets;
    size_t chunks = n > 0 ? ferry_detail_divide_up(n, FERRY_DETAIL_MY(chunk)) : 1;
    /* Each item ends by taking one ticket too many, and the last to do so resets them. */
    for (size_t item = begin; item < end;) {
        uint32_t chunk = ferry_detail_add_ordered(tickets, 1);
        if (chunk < chunks) {
            size_t first = (size_t)chunk * FERRY_DETAIL_MY(chunk);
            size_t length = ferry_detail_min_size(FERRY_DETAIL_MY(chunk), n - first);
            ferry_detail_kept all = FERRY_DETAIL_MY(move_chunk)(job, chunk, first, length);
            if (chunk == chunks - 1) {
                ferry_detail_finish_compaction(job.plan, all, n);
            }
            continue;
        }
        if (chunk == chunks + job.plan.threads - 1) {
            tickets[0] = tickets[1] = 0;
        }
        item++;
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_JOB);

FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add_cores)(ferry_detail_batch *batch,
                                                       FERRY_DETAIL_JOB *job) {
    ferry_detail_workspace workspace = ferry_detail_batch_workspace(batch);
    job->plan.tickets = (uintptr_t)workspace.tickets;
    job->plan.board = (uintptr_t)workspace.memory;
    job->plan.threads = (uint32_t)ferry_detail_min_size(
        batch->threads, ferry_detail_divide_up(job->plan.n, FERRY_DETAIL_MY(chunk)));
    FERRY_DETAIL_ADD_CORES(batch, FERRY_DETAIL_MY(cores), *job, job->plan.threads, false);
}
