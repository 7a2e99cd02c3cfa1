/* Part of instance.h: the path for a CPU. Each thread has one part of the keys. A first walk finds
 * the digits that vary, and for each of those the threads count their parts and then scatter
 * them. */

typedef struct {
    size_t begin, end, n;
} FERRY_DETAIL_MY(part);

FERRY_DETAIL_INLINE FERRY_DETAIL_MY(part)
    FERRY_DETAIL_MY(part_of)(ferry_detail_radix_job job, size_t index) {
    size_t n = ferry_detail_counted(job.n, job.count);
    size_t span = ferry_detail_divide_up(n, job.parts);
    FERRY_DETAIL_MY(part)
    part = {ferry_detail_min_size(index * span, n), ferry_detail_min_size((index + 1) * span, n),
            n};
    return part;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(find_varying_digits)(ferry_detail_radix_job job,
                                                              FERRY_DETAIL_MY(part) part) {
    FERRY_DETAIL_RADIX_DIGIT all = FERRY_DETAIL_MY(bits_of)(job, 0, 64);
    const FERRY_DETAIL_RADIX_KEY *keys = job.keys_in;
    FERRY_DETAIL_RADIX_WORD first = FERRY_DETAIL_MY(of_key)(all, keys[0]);
    FERRY_DETAIL_RADIX_WORD differing = 0;
    for (size_t at = part.begin; at < part.end; at++) {
        differing |= FERRY_DETAIL_MY(of_key)(all, keys[at]) ^ first;
    }
    FERRY_DETAIL_RADIX_ROLLED
    for (uint32_t bit = 1; differing != 0; differing >>= ferry_detail_radix_bits, bit <<= 1) {
        if (differing % ferry_detail_radix != 0) {
            ferry_atomic_or((uint32_t *)job.varying, bit);
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(count_part)(FERRY_DETAIL_RADIX_DIGIT digit, uintptr_t keys,
                                                     FERRY_DETAIL_MY(part) part, size_t *counts) {
    /* Two tables halve the wait for a counter that was just written. */
    size_t tables[2][ferry_detail_radix + 8] = {{0}};
    for (size_t at = part.begin; at < part.end; at++) {
        tables[at % 2][FERRY_DETAIL_MY(of_key)(digit, FERRY_DETAIL_MY(key_at)(keys, at))]++;
    }
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t d = 0; d < ferry_detail_radix; d++) {
        counts[d] = tables[0][d] + tables[1][d];
    }
}

/* Writing a digit's keys in runs spares the caches, where 256 streams would evict each other. */
typedef struct {
    FERRY_DETAIL_RADIX_KEY keys[FERRY_DETAIL_RADIX_GATHERED_KEYS];
    FERRY_DETAIL_VALUE
    values[FERRY_DETAIL_MY(value_size) != 0 ? FERRY_DETAIL_RADIX_GATHERED_KEYS : 1];
} FERRY_DETAIL_MY(run);

static __attribute__((noinline, unused)) void
FERRY_DETAIL_MY(write_run)(const ferry_detail_radix_move *move, size_t at,
                           const FERRY_DETAIL_MY(run) * run, size_t count) {
    FERRY_DETAIL_RADIX_KEY *keys = (FERRY_DETAIL_RADIX_KEY *)move->to.keys;
    FERRY_DETAIL_VALUE *values = (FERRY_DETAIL_VALUE *)move->to.values;
    if (keys != NULL) {
        __builtin_memcpy(keys + at, run->keys, count * sizeof *keys);
    }
    if (FERRY_DETAIL_MY(value_size) == sizeof(uint32_t) && move->widens) {
        for (size_t i = 0; i < count; i++) {
            ((size_t *)move->to.values)[at + i] = run->values[i];
        }
    } else if (FERRY_DETAIL_MY(value_size) != 0) {
        __builtin_memcpy(values + at, run->values, count * sizeof *values);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(scatter_part)(ferry_detail_radix_job job,
                                                       ferry_detail_radix_move move,
                                                       FERRY_DETAIL_MY(part) part, size_t index) {
    const size_t *counts = (const size_t *)job.counts;
    size_t next[ferry_detail_radix];
    size_t total = 0;
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t d = 0; d < ferry_detail_radix; d++) {
        next[d] = total;
        FERRY_DETAIL_RADIX_ROLLED
        for (size_t other = 0; other < job.parts; other++) {
            next[d] += other < index ? counts[other * ferry_detail_radix + d] : 0;
            total += counts[other * ferry_detail_radix + d];
        }
    }
    FERRY_DETAIL_RADIX_DIGIT digit = FERRY_DETAIL_MY(digit_for)(job);
    FERRY_DETAIL_MY(run) *runs = (FERRY_DETAIL_MY(run) *)job.states + index * ferry_detail_radix;
    uint32_t held[ferry_detail_radix] = {0};
    ferry_detail_radix_arrays from = move.from;
    for (size_t at = part.begin; at < part.end; at++) {
        FERRY_DETAIL_RADIX_WORD key = FERRY_DETAIL_MY(key_at)(from.keys, at);
        size_t d = FERRY_DETAIL_MY(of_key)(digit, key);
        uint32_t slot = held[d]++;
        runs[d].keys[slot] = (FERRY_DETAIL_RADIX_KEY)key;
        if (FERRY_DETAIL_MY(value_size) != 0) {
            runs[d].values[slot] = FERRY_DETAIL_MY(value_at)(from.values, at);
        }
        if (slot == FERRY_DETAIL_RADIX_GATHERED_KEYS - 1) {
            FERRY_DETAIL_MY(write_run)(&move, next[d], runs + d, FERRY_DETAIL_RADIX_GATHERED_KEYS);
            next[d] += FERRY_DETAIL_RADIX_GATHERED_KEYS;
            held[d] = 0;
        }
    }
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t d = 0; d < ferry_detail_radix; d++) {
        FERRY_DETAIL_MY(write_run)(&move, next[d], runs + d, held[d]);
    }
}

typedef struct {
    ferry_detail_radix_job job;
    enum {
        FERRY_DETAIL_MY(finding_digits),
        FERRY_DETAIL_MY(counting),
        FERRY_DETAIL_MY(moving)
    } phase;
} FERRY_DETAIL_MY(step);

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end,
                                                FERRY_DETAIL_MY(step) step) {
    ferry_detail_radix_job job = step.job;
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t index = begin; index < end; index++) {
        FERRY_DETAIL_MY(part) part = FERRY_DETAIL_MY(part_of)(job, index);
        if (step.phase == FERRY_DETAIL_MY(finding_digits)) {
            ferry_detail_check_counted(job.n, job.count, job.count_error);
            FERRY_DETAIL_MY(find_varying_digits)(job, part);
            continue;
        }
        ferry_detail_radix_move move =
            ferry_detail_radix_route(job, *(const uint32_t *)job.varying, part.n);
        if (move.sorts && step.phase == FERRY_DETAIL_MY(counting)) {
            FERRY_DETAIL_MY(count_part)(FERRY_DETAIL_MY(digit_for)(job), move.from.keys, part,
                                        (size_t *)job.counts + index * ferry_detail_radix);
        } else if (move.sorts) {
            FERRY_DETAIL_MY(scatter_part)(job, move, part, index);
        } else if (move.moves && step.phase == FERRY_DETAIL_MY(moving)) {
            FERRY_DETAIL_RADIX_ROLLED
            for (size_t at = part.begin; at < part.end; at++) {
                FERRY_DETAIL_MY(put)(move, at, FERRY_DETAIL_MY(key_at)(move.from.keys, at),
                                     FERRY_DETAIL_MY(value_at)(move.from.values, at));
            }
        }
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_MY(step));

FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add_cores)(ferry_detail_builder *builder,
                                                       ferry_detail_radix_job job) {
    uint32_t passes = ferry_detail_radix_prepare(builder, &job, FERRY_DETAIL_MY(key_size),
                                                 FERRY_DETAIL_MY(value_size));
    job.parts = (uint32_t)ferry_detail_min_size(
        builder->threads, ferry_detail_divide_up(job.n, FERRY_DETAIL_RADIX_PART_KEYS));
    size_t cells = (size_t)job.parts * ferry_detail_radix;
    job.states =
        (uintptr_t)ferry_detail_builder_scratch(builder, cells, sizeof(FERRY_DETAIL_MY(run)));
    job.counts = (uintptr_t)ferry_detail_builder_scratch(builder, cells + 1, sizeof(size_t));
    job.varying = job.counts + cells * sizeof(size_t);
    ferry_detail_builder_zero(builder, (void *)job.varying, sizeof(uint32_t));
    FERRY_DETAIL_MY(step) step = {job, FERRY_DETAIL_MY(finding_digits)};
    for (uint32_t i = 0; i <= 2 * passes; i++) {
        FERRY_DETAIL_ADD_CPU_STEP(builder, FERRY_DETAIL_MY(cores), step, job.parts, job.parts == 1);
        step.job.pass = i / 2;
        step.phase = i % 2 == 0 ? FERRY_DETAIL_MY(counting) : FERRY_DETAIL_MY(moving);
    }
}
