/* Part of instance.h: the kernel that finishes the runs of runs.h, in place.
 *
 * A group takes the runs that begin in its span of the output, a *window* of whole runs at a time.
 * It spreads a window over buckets by the keys' values, so that few share one. Each key then finds
 * its place by comparing itself with the others in its bucket.
 *
 * A group may read a key that its neighbour is moving. That key stays within its run, and the group
 * only asks which run it is in. On a CPU those accesses are atomic. A GPU's plain ones to a whole
 * word are indivisible already. */

enum {
    FERRY_DETAIL_MY(window_threads) = FERRY_DETAIL_RADIX_WINDOW_THREADS,
    FERRY_DETAIL_MY(window_rows) =
        FERRY_DETAIL_RADIX_WINDOW_KEYS(FERRY_DETAIL_MY(key_size)) / FERRY_DETAIL_MY(window_threads),
    FERRY_DETAIL_MY(buckets) = 1 << FERRY_DETAIL_RADIX_BUCKET_BITS,
    FERRY_DETAIL_MY(bucket_words) = FERRY_DETAIL_MY(buckets) / 2 / FERRY_DETAIL_MY(window_threads),
    FERRY_DETAIL_MY(bucket_bytes) = FERRY_DETAIL_MY(buckets) * sizeof(uint16_t) + 16,
    FERRY_DETAIL_MY(window_cell_bytes) =
        FERRY_DETAIL_MY(key_size) + FERRY_DETAIL_MY(value_size) + sizeof(uint16_t)
};

typedef uint16_t __attribute__((may_alias)) FERRY_DETAIL_MY(half);

typedef struct {
    /* Each bucket has half a word: its count, and later its start. One more has the total. */
    uint32_t *words;
    const FERRY_DETAIL_MY(half) * starts;
    FERRY_DETAIL_VALUE *values;   /* in their first order */
    FERRY_DETAIL_RADIX_KEY *keys; /* by bucket */
    uint16_t *origins;            /* where each of those keys was */
    bool ties_are_alike;          /* so that their order cannot be seen, and needs no origins */

    FERRY_DETAIL_RADIX_DIGIT all;
    size_t begin;
    FERRY_DETAIL_RADIX_WORD low, high; /* the least and the greatest order that it takes */
    uint32_t shift;                    /* from an order to a bucket */
} FERRY_DETAIL_MY(window);

FERRY_DETAIL_INLINE FERRY_DETAIL_RADIX_WORD FERRY_DETAIL_MY(moving_key_at)(uintptr_t keys,
                                                                           size_t at) {
#if FERRY_DETAIL_ON_GPU
    return FERRY_DETAIL_MY(key_at)(keys, at);
#else
    return __atomic_load_n((const FERRY_DETAIL_RADIX_KEY *)keys + at, __ATOMIC_RELAXED);
#endif
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(move_within_run)(ferry_detail_radix_move move, size_t at,
                                                          FERRY_DETAIL_RADIX_WORD key,
                                                          FERRY_DETAIL_VALUE value) {
#if FERRY_DETAIL_ON_GPU
    FERRY_DETAIL_MY(put_key)(move, at, key);
#else
    __atomic_store_n((FERRY_DETAIL_RADIX_KEY *)move.to.keys + at, (FERRY_DETAIL_RADIX_KEY)key,
                     __ATOMIC_RELAXED);
#endif
    FERRY_DETAIL_MY(put_value)(move, at, value);
}

/* The number by which a key sorts. */
FERRY_DETAIL_INLINE FERRY_DETAIL_RADIX_WORD FERRY_DETAIL_MY(order_of)(FERRY_DETAIL_RADIX_DIGIT all,
                                                                      FERRY_DETAIL_RADIX_WORD key) {
    return ((all.is_float ? FERRY_DETAIL_MY(from_float)(all, key) : key) ^ all.flip) &
           all.mask << all.shift;
}

FERRY_DETAIL_INLINE FERRY_DETAIL_RADIX_WORD FERRY_DETAIL_MY(order_at)(ferry_detail_radix_job job,
                                                                      FERRY_DETAIL_RADIX_DIGIT all,
                                                                      size_t at) {
    return FERRY_DETAIL_MY(order_of)(all,
                                     FERRY_DETAIL_MY(moving_key_at)((uintptr_t)job.keys_out, at));
}

FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(bucket_of)(const FERRY_DETAIL_MY(window) * window,
                                                        FERRY_DETAIL_RADIX_WORD order) {
    return (uint32_t)((order - window->low) >> window->shift);
}

/* The first key from `from` on whose order is above `high`, or else `limit`. */
FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(end_of_run)(ferry_item it, ferry_detail_radix_job job,
                                                       FERRY_DETAIL_RADIX_DIGIT all, size_t from,
                                                       size_t limit, FERRY_DETAIL_RADIX_WORD high) {
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t step = 32; step > 0;) {
        size_t probe = from + (ferry_local_rank(it) + 1) * step - 1;
        uint32_t inside =
            ferry_barrier_count(it, probe < limit && ferry_local_rank(it) < ferry_detail_radix &&
                                        FERRY_DETAIL_MY(order_at)(job, all, probe) <= high);
        from += inside * step;
        step = inside < ferry_detail_radix ? step / 32 : step;
    }
    return from;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(leave_range)(ferry_item it, ferry_detail_radix_job job,
                                                      size_t begin, size_t end) {
    if (ferry_local_rank(it) == 0) {
        ferry_detail_radix_runs *runs = (ferry_detail_radix_runs *)job.runs;
        ferry_detail_radix_range range = {begin, end};
        ((ferry_detail_radix_range *)(runs + 1))[ferry_atomic_add(&runs->range_count, 1U)] = range;
    }
}

/* Turns the buckets' counts into their starts. No half of a word can overflow into the other. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(find_starts)(ferry_item it, uint32_t *words) {
    uint32_t rank = ferry_local_rank(it);
    uint32_t *own = (uint32_t *)__builtin_assume_aligned(
        words + (size_t)rank * FERRY_DETAIL_MY(bucket_words), 16);
    uint32_t counts[FERRY_DETAIL_MY(bucket_words)];
    uint32_t sums = 0;
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(bucket_words); k++) {
        counts[k] = own[k];
        sums += counts[k];
    }
    uint32_t start = ferry_group_scan_exclusive(it, (sums & UINT16_MAX) + (sums >> 16), FERRY_SUM);
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(bucket_words); k++) {
        own[k] = start * 0x10001 + (counts[k] << 16);
        start += counts[k] * 0x10001 >> 16;
    }
    if (rank == FERRY_DETAIL_MY(window_threads) - 1) {
        words[FERRY_DETAIL_MY(buckets) / 2] = start;
    }
}

/* Writes each key, and its value, to its place among those of its bucket. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(write_window)(ferry_item it, ferry_detail_radix_job job,
                                                       const FERRY_DETAIL_MY(window) * window,
                                                       uint32_t count) {
    ferry_detail_radix_move move = {
        .to = {(uintptr_t)job.keys_out + window->begin * FERRY_DETAIL_MY(key_size),
               (uintptr_t)job.values_out + window->begin * FERRY_DETAIL_MY(value_size)}};
    __builtin_assume(move.to.keys != 0);
    FERRY_DETAIL_RADIX_ROLLED
    for (uint32_t slot = ferry_local_rank(it); slot < count;
         slot += FERRY_DETAIL_MY(window_threads)) {
        FERRY_DETAIL_RADIX_WORD key = window->keys[slot];
        FERRY_DETAIL_RADIX_WORD order = FERRY_DETAIL_MY(order_of)(window->all, key);
        uint32_t bucket = FERRY_DETAIL_MY(bucket_of)(window, order);
        uint32_t place = window->starts[bucket], last = window->starts[bucket + 1] - 1U;
        FERRY_DETAIL_RADIX_ROLLED
        for (uint32_t each = place; each < last; each++) {
            uint32_t other = each == slot ? last : each;
            FERRY_DETAIL_RADIX_WORD rival =
                FERRY_DETAIL_MY(order_of)(window->all, window->keys[other]);
            place += rival < order || (window->ties_are_alike && rival == order && other < slot);
            if (!window->ties_are_alike && __builtin_expect(rival == order, 0)) {
                place += window->origins[other] < window->origins[slot];
            }
        }
        FERRY_DETAIL_MY(move_within_run)(
            move, place, key,
            FERRY_DETAIL_MY(value_size) != 0 ? window->values[window->origins[slot]] : 0);
    }
}

/* Counts a key in its bucket. Returns the bucket, above the key's number in it. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(join_bucket)(const FERRY_DETAIL_MY(window) * window,
                                                          FERRY_DETAIL_RADIX_WORD order) {
    uint32_t bucket = FERRY_DETAIL_MY(bucket_of)(window, order);
    uint32_t half = bucket % 2 * 16;
    uint32_t old = ferry_atomic_add(window->words + bucket / 2, 1U << half);
    return bucket << 16 | (old >> half & UINT16_MAX);
}

/* Sorts those of `keys` that the window takes, or leaves them if a bucket is crowded. They are the
 * first ones, and it returns how many. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(finish_window)(ferry_item it,
                                                            ferry_detail_radix_job job,
                                                            const FERRY_DETAIL_MY(window) * window,
                                                            const FERRY_DETAIL_RADIX_WORD *keys,
                                                            uint32_t size) {
    uint32_t rank = ferry_local_rank(it);
    uint32_t seats[FERRY_DETAIL_MY(window_rows)];
    uint32_t all_seats = 0;
    uint64_t policy = FERRY_DETAIL_MY(value_size) != 0 ? ferry_detail_once_policy() : 0;
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t row = 0; row < FERRY_DETAIL_MY(window_rows); row++) {
        uint32_t at = row * FERRY_DETAIL_MY(window_threads) + rank;
        FERRY_DETAIL_RADIX_WORD order = FERRY_DETAIL_MY(order_of)(window->all, keys[row]);
        seats[row] = 0;
        if (at < size && order <= window->high) {
            seats[row] = FERRY_DETAIL_MY(join_bucket)(window, order);
            if (FERRY_DETAIL_MY(value_size) != 0) {
                const FERRY_DETAIL_VALUE *values = (const FERRY_DETAIL_VALUE *)job.values_out;
                ferry_detail_stage_once(window->values + at, values + (window->begin + at),
                                        sizeof *values, policy);
            }
        }
        all_seats |= seats[row];
    }
    bool is_crowded =
        ferry_barrier_any(it, (all_seats & UINT16_MAX) >= FERRY_DETAIL_RADIX_BUCKET_KEYS);
    FERRY_DETAIL_MY(find_starts)(it, window->words);
    ferry_barrier(it);
    uint32_t count = window->starts[FERRY_DETAIL_MY(buckets)];
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t row = 0; row < FERRY_DETAIL_MY(window_rows); row++) {
        uint32_t at = row * FERRY_DETAIL_MY(window_threads) + rank;
        if (at < count) {
            uint32_t slot = window->starts[seats[row] >> 16] + (seats[row] & UINT16_MAX);
            window->keys[slot] = (FERRY_DETAIL_RADIX_KEY)keys[row];
            if (!window->ties_are_alike) {
                window->origins[slot] = (uint16_t)at;
            }
        }
    }
    if (FERRY_DETAIL_MY(value_size) != 0) {
        ferry_detail_await_staged();
    }
    ferry_barrier(it);
    if (is_crowded) {
        FERRY_DETAIL_MY(leave_range)(it, job, window->begin, window->begin + count);
    } else {
        FERRY_DETAIL_MY(write_window)(it, job, window, count);
    }
    ferry_barrier(it);
    return count;
}

/* Integers, and if they are alone, all their bits. */
FERRY_DETAIL_INLINE bool FERRY_DETAIL_MY(is_plain)(ferry_detail_radix_job job) {
    return !job.is_float && (FERRY_DETAIL_MY(value_size) != 0 ||
                             job.end_bit - job.begin_bit == 8 * FERRY_DETAIL_MY(key_size));
}

FERRY_DETAIL_INLINE FERRY_DETAIL_MY(window)
    FERRY_DETAIL_MY(window_for)(ferry_item it, ferry_detail_radix_job job, bool is_plain) {
    char *memory = (char *)ferry_dynamic_shared(it);
    char *values = memory + FERRY_DETAIL_MY(bucket_bytes);
    char *keys = values + (size_t)job.window_keys * FERRY_DETAIL_MY(value_size);
    FERRY_DETAIL_MY(window)
    window = {.words = (void *)memory,
              .starts = (void *)memory,
              .values = (void *)values,
              .keys = (void *)keys,
              .origins = (void *)(keys + (size_t)job.window_keys * FERRY_DETAIL_MY(key_size)),
              .all = FERRY_DETAIL_MY(bits_of)(job, 0, 64)};
    window.all.is_float &= !is_plain;
    window.ties_are_alike = is_plain && FERRY_DETAIL_MY(value_size) == 0;
    return window;
}

/* Loads the keys that a window may take, and returns how many. It also empties the buckets. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(load_window)(ferry_item it, ferry_detail_radix_job job,
                                                          const FERRY_DETAIL_MY(window) * window,
                                                          FERRY_DETAIL_RADIX_WORD *keys, size_t n) {
    uint32_t rank = ferry_local_rank(it);
    uint32_t size = (uint32_t)ferry_detail_min_size(job.window_keys, n - window->begin);
    uintptr_t own = (uintptr_t)job.keys_out + (window->begin + rank) * FERRY_DETAIL_MY(key_size);
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t row = 0; row < FERRY_DETAIL_MY(window_rows); row++) {
        uint32_t further = row * FERRY_DETAIL_MY(window_threads);
        keys[row] = rank + further < size ? FERRY_DETAIL_MY(moving_key_at)(own, further) : 0;
    }
    FERRY_DETAIL_RADIX_UNROLLED
    for (uint32_t k = 0; k < FERRY_DETAIL_MY(bucket_words); k += 4) {
        uint32_t *quad = window->words + (k * FERRY_DETAIL_MY(window_threads) + rank * 4);
        __builtin_memset(__builtin_assume_aligned(quad, 16), 0, 16);
    }
    ferry_barrier(it);
    return size;
}

/* A key's order with all of `low_bits` set is the greatest in its run. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(finish_span)(ferry_item it, ferry_detail_radix_job job,
                                                      ferry_detail_radix_range span, size_t n,
                                                      FERRY_DETAIL_RADIX_WORD low_bits,
                                                      bool is_plain) {
    FERRY_DETAIL_MY(window) window = FERRY_DETAIL_MY(window_for)(it, job, is_plain);
    FERRY_DETAIL_RADIX_DIGIT all = window.all;
    FERRY_DETAIL_RADIX_WORD last = FERRY_DETAIL_MY(order_at)(job, all, span.end - 1) | low_bits;
    if (span.begin > 0) {
        window.begin = FERRY_DETAIL_MY(end_of_run)(
            it, job, all, span.begin, span.end,
            FERRY_DETAIL_MY(order_at)(job, all, span.begin - 1) | low_bits);
    }
    FERRY_DETAIL_RADIX_ROLLED
    while (window.begin < span.end) {
        size_t beyond = window.begin + job.window_keys;
        if (ferry_local_rank(it) == 0 && beyond < span.end) {
            FERRY_DETAIL_MY(warm)((uintptr_t)job.keys_out, FERRY_DETAIL_MY(key_size), beyond,
                                  job.window_keys + 32, n);
            FERRY_DETAIL_MY(warm)((uintptr_t)job.values_out, FERRY_DETAIL_MY(value_size), beyond,
                                  job.window_keys, n);
        }
        FERRY_DETAIL_RADIX_WORD first = FERRY_DETAIL_MY(order_at)(job, all, window.begin);
        FERRY_DETAIL_RADIX_WORD next =
            FERRY_DETAIL_MY(order_at)(job, all, ferry_detail_min_size(beyond, n - 1));
        FERRY_DETAIL_RADIX_WORD keys[FERRY_DETAIL_MY(window_rows)];
        uint32_t size = FERRY_DETAIL_MY(load_window)(it, job, &window, keys, n);
        window.low = first & ~low_bits;
        next &= ~low_bits;
        if (beyond < n && next == window.low) {
            size_t end = FERRY_DETAIL_MY(end_of_run)(it, job, all, beyond, n, first | low_bits);
            FERRY_DETAIL_MY(leave_range)(it, job, window.begin, end);
            window.begin = end;
            continue;
        }
        window.high = beyond < n && next <= last ? next - 1 : last;
        window.shift = 64 - FERRY_DETAIL_RADIX_BUCKET_BITS -
                       (uint32_t)__builtin_clzll(window.high - window.low);
        window.begin += FERRY_DETAIL_MY(finish_window)(it, job, &window, keys, size);
    }
}

/* `job.tile_keys` is the length of a span. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(finish)(ferry_item it, ferry_detail_radix_job job) {
    uint32_t low_digits = ((const ferry_detail_radix_runs *)job.runs)->low_digits;
    size_t n = ferry_detail_counted(job.n, job.count);
    size_t begin = ferry_group_id(it, 0) * job.tile_keys;
    if (low_digits == 0 || begin >= n) {
        return;
    }
    FERRY_DETAIL_MY(skip_to_start)(&job);
    ferry_detail_radix_range span = {begin, ferry_detail_min_size(begin + job.tile_keys, n)};
    FERRY_DETAIL_RADIX_WORD low_bits =
        ((FERRY_DETAIL_RADIX_WORD)1 << (job.begin_bit + low_digits * ferry_detail_radix_bits)) - 1;
    /* On a GPU, plain keys are worth a copy of their own. */
    bool is_plain = FERRY_DETAIL_MY(is_plain)(job);
    if (FERRY_DETAIL_ON_GPU && is_plain) {
        FERRY_DETAIL_MY(finish_span)(it, job, span, n, low_bits, true);
    } else {
        FERRY_DETAIL_MY(finish_span)(it, job, span, n, low_bits, !FERRY_DETAIL_ON_GPU && is_plain);
    }
}
FERRY_DETAIL_BOUNDED_KERNEL(FERRY_DETAIL_MY(window_threads), FERRY_DETAIL_RADIX_WINDOW_GROUPS,
                            FERRY_DETAIL_MY(finish), ferry_detail_radix_job);
