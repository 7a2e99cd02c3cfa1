/* Part of instance.h: the GPU's first kernel. It reads the keys once, to find which digits vary and
 * where each value of each digit starts in the output. It also clears the tiles' states, and
 * chooses the digits that the passes take. */

enum {
    FERRY_DETAIL_MY(digit_histogram_tile) =
        ferry_detail_radix * FERRY_DETAIL_RADIX_DIGIT_HISTOGRAM_LOADS,
    FERRY_DETAIL_MY(banks) = 32
};

FERRY_DETAIL_ASSERT((FERRY_DETAIL_MY(key_size) + 1) * sizeof(uint64_t) * ferry_detail_radix <=
                        ferry_detail_totals_bytes,
                    "each digit has a row of totals, and so has the sample");

/* Each bank of shared memory counts the digits of one pass. The lanes take the passes in different
 * orders, so that no two are ever in the same bank. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(tally)(ferry_item it, uint32_t *counts,
                                                FERRY_DETAIL_RADIX_WORD bits) {
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t turn = 0; turn < FERRY_DETAIL_MY(key_size); turn++) {
        uint32_t bank = ferry_local_rank(it) % FERRY_DETAIL_MY(banks) ^ turn;
        uint32_t pass = bank % FERRY_DETAIL_MY(key_size);
        /* One rotation both finds the digit and makes it the offset of a row of 2^7 bytes. */
        uint32_t word = (uint32_t)((uint64_t)bits >> pass / 4 * 32);
        uint32_t row = __builtin_rotateright32(word, pass % 4 * ferry_detail_radix_bits + 32 - 7) &
                       (ferry_detail_radix - 1) << 7;
        ferry_atomic_add((uint32_t *)(void *)((char *)counts + (row | bank * 4)), 1U);
    }
}

/* The sample's counts follow those of the banks. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sample)(ferry_detail_radix_job job, uint32_t *counts,
                                                 const FERRY_DETAIL_RADIX_WORD *bits,
                                                 uint32_t count) {
    uint32_t least = UINT32_MAX;
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t k = 0; k < count; k++) {
        least = ferry_detail_min_u32(least, ferry_detail_radix_hash(bits[k]));
    }
    if (!FERRY_DETAIL_MY(finishes_runs) || __builtin_expect(least >= job.sampled_below, 1)) {
        return;
    }
    uint32_t *samples = counts + (size_t)FERRY_DETAIL_MY(banks) * ferry_detail_radix;
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t k = 0; k < count; k++) {
        uint32_t hash = ferry_detail_radix_hash(bits[k]);
        if (hash < job.sampled_below) {
            ferry_atomic_add(samples + ferry_detail_radix_sample_digit(hash), 1U);
        }
    }
}

/* Adds up the banks, and adds the sums to the totals of all groups. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(report)(ferry_item it, uint64_t *totals,
                                                 const uint32_t *counts) {
    uint32_t digit = ferry_local_rank(it);
    FERRY_DETAIL_RADIX_ROLLED
    for (uint32_t pass = 0; pass < FERRY_DETAIL_MY(key_size); pass++) {
        uint32_t sum = 0;
        FERRY_DETAIL_RADIX_UNROLLED
        for (uint32_t k = 0; k < FERRY_DETAIL_MY(banks) / FERRY_DETAIL_MY(key_size); k++) {
            uint32_t bank =
                ((digit + k) * FERRY_DETAIL_MY(key_size) + pass) % FERRY_DETAIL_MY(banks);
            sum += counts[digit * FERRY_DETAIL_MY(banks) + bank];
        }
        if (sum != 0) {
            ferry_atomic_add(totals + (pass * ferry_detail_radix + digit), (uint64_t)sum);
        }
    }
    uint64_t samples = counts[FERRY_DETAIL_MY(banks) * ferry_detail_radix + digit];
    if (samples != 0) {
        ferry_atomic_add(totals + (FERRY_DETAIL_MY(key_size) * ferry_detail_radix + digit),
                         samples);
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(tally_keys)(ferry_item it, ferry_detail_radix_job job,
                                                     size_t n, uint32_t *counts) {
    FERRY_DETAIL_RADIX_DIGIT all = FERRY_DETAIL_MY(bits_of)(job, 0, 64);
    size_t at =
        ferry_group_id(it, 0) * FERRY_DETAIL_MY(digit_histogram_tile) + ferry_local_rank(it);
    FERRY_DETAIL_RADIX_ROLLED
    for (; at + FERRY_DETAIL_MY(digit_histogram_tile) - ferry_detail_radix < n;
         at += (size_t)job.parts * FERRY_DETAIL_MY(digit_histogram_tile)) {
        FERRY_DETAIL_RADIX_WORD keys[FERRY_DETAIL_RADIX_DIGIT_HISTOGRAM_LOADS];
        FERRY_DETAIL_RADIX_UNROLLED
        for (size_t i = 0; i < FERRY_DETAIL_RADIX_DIGIT_HISTOGRAM_LOADS; i++) {
            keys[i] = FERRY_DETAIL_MY(key_at)((uintptr_t)job.keys_in, at + i * ferry_detail_radix);
        }
        FERRY_DETAIL_RADIX_UNROLLED
        for (size_t i = 0; i < FERRY_DETAIL_RADIX_DIGIT_HISTOGRAM_LOADS;
             i += FERRY_DETAIL_MY(chunk)) {
            FERRY_DETAIL_RADIX_WORD bits[FERRY_DETAIL_MY(chunk)];
            FERRY_DETAIL_MY(of_chunk)(bits, all, keys + i);
            FERRY_DETAIL_RADIX_UNROLLED
            for (size_t k = 0; k < FERRY_DETAIL_MY(chunk); k++) {
                FERRY_DETAIL_MY(tally)(it, counts, bits[k]);
            }
            FERRY_DETAIL_MY(sample)(job, counts, bits, FERRY_DETAIL_MY(chunk));
        }
    }
    FERRY_DETAIL_RADIX_ROLLED
    for (; at < n; at += ferry_detail_radix) {
        FERRY_DETAIL_RADIX_WORD key = FERRY_DETAIL_MY(key_at)((uintptr_t)job.keys_in, at);
        FERRY_DETAIL_RADIX_WORD bits = FERRY_DETAIL_MY(of_key)(all, key);
        FERRY_DETAIL_MY(tally)(it, counts, bits);
        FERRY_DETAIL_MY(sample)(job, counts, &bits, 1);
    }
}

/* Item d has the `total` of the value d. Only item 0 gets the result. */
FERRY_DETAIL_INLINE ferry_detail_radix_spread FERRY_DETAIL_MY(spread_of)(ferry_item it,
                                                                         uint64_t total, float n) {
    float mean = n / (float)ferry_detail_radix, excess = (float)total - mean;
    float most = ferry_group_reduce_to_first(it, (float)total, FERRY_MAX);
    float squares = ferry_group_reduce_to_first(it, excess * excess, FERRY_SUM);
    ferry_detail_radix_spread spread = {most / n, squares / (mean * (ferry_detail_radix - 1))};
    return spread;
}

/* The last group turns the totals into starts, and clears them for the next call. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(plan_passes)(ferry_item it, ferry_detail_radix_job job,
                                                      size_t n) {
    FERRY_SHARED ferry_detail_radix_spread shared_spreads[FERRY_DETAIL_MY(key_size)];
    ferry_detail_radix_spread *spreads = (ferry_detail_radix_spread *)shared_spreads;
    uint32_t rank = ferry_local_rank(it);
    bool may_finish = FERRY_DETAIL_MY(finishes_runs) && job.runs != 0;
    uint64_t *cell = (uint64_t *)job.totals + rank;
    uint64_t next = *cell;
    uint32_t varying = 0;
    FERRY_DETAIL_RADIX_ROLLED
    for (uint32_t pass = 0; pass < FERRY_DETAIL_MY(key_size); pass++, cell += ferry_detail_radix) {
        uint64_t total = next;
        next = cell[ferry_detail_radix];
        varying |= (uint32_t)!ferry_barrier_any(it, total == n) << pass;
        *cell = 0;
        ((uint64_t *)job.counts)[pass * ferry_detail_radix + rank] =
            ferry_group_scan_exclusive(it, total, FERRY_SUM);
        if (may_finish && n > 0) {
            ferry_detail_radix_spread spread = FERRY_DETAIL_MY(spread_of)(it, total, (float)n);
            if (rank == 0) {
                spreads[pass] = spread;
            }
        }
    }
    *cell = 0;
    float samples = (float)n * (float)job.sampled_below * 0x1p-32f;
    float copies = may_finish && n > 0 ? FERRY_DETAIL_MY(spread_of)(it, next, samples).clump : 0;
    if (rank != 0) {
        return;
    }
    if (may_finish) {
        ferry_detail_radix_runs runs = {
            n > 0 ? ferry_detail_radix_low_digits(spreads, FERRY_DETAIL_MY(key_size), n, copies,
                                                  job.window_keys)
                  : 0,
            0};
        *(ferry_detail_radix_runs *)job.runs = runs;
        varying = varying >> runs.low_digits << runs.low_digits;
    }
    *(uint32_t *)job.varying = varying;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(digit_histogram)(ferry_item it,
                                                          ferry_detail_radix_job job) {
    enum { cells = (FERRY_DETAIL_MY(banks) + 1) * ferry_detail_radix };
    FERRY_SHARED uint32_t counts[cells];
    uint32_t rank = ferry_local_rank(it);
    size_t n = ferry_detail_counted(job.n, job.count);
    if (n == 0 && job.start != NULL) {
        return; /* the usual case in a segmented sort; every later kernel tests the count too */
    }
    FERRY_DETAIL_MY(skip_to_start)(&job);
    FERRY_DETAIL_RADIX_ROLLED
    for (uint32_t cell = rank; cell < cells; cell += ferry_detail_radix) {
        counts[cell] = 0;
    }
    ferry_barrier(it);
    FERRY_DETAIL_MY(tally_keys)(it, job, n, (uint32_t *)counts);
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t index = ferry_group_id(it, 0); index * job.tile_keys < n; index += job.parts) {
        ((FERRY_DETAIL_GLOBAL uint32_t *)job.states)[index * ferry_detail_radix + rank] = 0;
    }
    ferry_barrier(it);
    FERRY_DETAIL_MY(report)(it, (uint64_t *)job.totals, (uint32_t *)counts);
    ferry_barrier(it);
    if (!ferry_barrier_any(it, rank == 0 && ferry_detail_finished_last(job.ticket, 1, job.parts))) {
        return;
    }
    if (rank == 0) {
        ferry_detail_check_counted(job.n, job.count, job.count_error);
    }
    FERRY_DETAIL_MY(plan_passes)(it, job, n);
}
FERRY_DETAIL_BOUNDED_KERNEL(ferry_detail_radix, 4, FERRY_DETAIL_MY(digit_histogram),
                            ferry_detail_radix_job);
