/* Part of cpu.h: the walks of one thread over its part of the keys. */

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

/* A walk takes its keys in blocks, and first finds their digits, since that vectorises. */
enum { FERRY_DETAIL_MY(block) = FERRY_DETAIL_RADIX_BLOCK_KEYS };

FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(digits_in)(FERRY_DETAIL_RADIX_WORD bits) {
    uint32_t digits = 0;
    FERRY_DETAIL_RADIX_ROLLED
    for (uint32_t bit = 1; bits != 0; bits >>= ferry_detail_radix_bits, bit <<= 1) {
        digits |= bits % ferry_detail_radix != 0 ? bit : 0;
    }
    return digits;
}

/* It stops once all digits have varied, which random keys do at once. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(find_varying_digits)(ferry_detail_radix_job job,
                                                              FERRY_DETAIL_MY(part) part) {
    enum { stride = 4096 };
    FERRY_DETAIL_RADIX_DIGIT all = FERRY_DETAIL_MY(bits_of)(job, 0, 64);
    const FERRY_DETAIL_RADIX_KEY *keys = job.keys_in;
    FERRY_DETAIL_RADIX_WORD first = FERRY_DETAIL_MY(of_key)(all, keys[0]);
    uint32_t varying = 0, possible = FERRY_DETAIL_MY(digits_in)(all.mask);
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t begin = part.begin; begin < part.end && varying != possible; begin += stride) {
        size_t end = ferry_detail_min_size(begin + stride, part.end);
        FERRY_DETAIL_RADIX_WORD differing = 0;
        for (size_t at = begin; at < end; at++) {
            differing |= FERRY_DETAIL_MY(of_key)(all, keys[at]) ^ first;
        }
        varying |= FERRY_DETAIL_MY(digits_in)(differing);
    }
    ferry_atomic_or((uint32_t *)job.varying, varying);
}

/* Finds the digits of the block at `at`, and returns how many keys that has before `end`. */
FERRY_DETAIL_RADIX_CALLED size_t FERRY_DETAIL_MY(find_digits)(uint8_t *restrict digits,
                                                              FERRY_DETAIL_RADIX_DIGIT digit,
                                                              uintptr_t keys, size_t at,
                                                              size_t end) {
    size_t count = ferry_detail_min_size(FERRY_DETAIL_MY(block), end - at);
    ferry_detail_prefetch((const void *)(keys + at * FERRY_DETAIL_MY(key_size)),
                          count * FERRY_DETAIL_MY(key_size));
    FERRY_DETAIL_RADIX_WIDE
    for (size_t i = 0; i < count; i++) {
        digits[i] = (uint8_t)FERRY_DETAIL_MY(of_key)(digit, FERRY_DETAIL_MY(key_at)(keys, at + i));
    }
    return count;
}

FERRY_DETAIL_RADIX_CALLED void FERRY_DETAIL_MY(count_part)(FERRY_DETAIL_RADIX_DIGIT digit,
                                                           uintptr_t keys,
                                                           FERRY_DETAIL_MY(part) part,
                                                           size_t *counts) {
    /* Several tables shorten the wait for a counter that was just written. */
    enum { copies = FERRY_DETAIL_RADIX_COUNTER_COPIES, unrolled = 8 };
    size_t tables[copies][ferry_detail_radix + 8] = {{0}};
    uint8_t digits[FERRY_DETAIL_MY(block)];
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t at = part.begin; at < part.end; at += FERRY_DETAIL_MY(block)) {
        size_t count = FERRY_DETAIL_MY(find_digits)(digits, digit, keys, at, part.end), i = 0;
        FERRY_DETAIL_RADIX_ROLLED
        for (; i + unrolled <= count; i += unrolled) {
            for (size_t j = 0; j < unrolled; j++) {
                tables[j % copies][digits[i + j]]++;
            }
        }
        FERRY_DETAIL_RADIX_ROLLED
        for (; i < count; i++) {
            tables[0][digits[i]]++;
        }
    }
    for (size_t d = 0; d < ferry_detail_radix; d++) {
        size_t count = 0;
        for (size_t copy = 0; copy < copies; copy++) {
            count += tables[copy][d];
        }
        counts[d] = count;
    }
}

/* Writing a digit's keys in runs spares the caches, where 256 streams would evict each other. */
enum { FERRY_DETAIL_MY(gathered) = ferry_detail_radix * FERRY_DETAIL_RADIX_GATHERED_KEYS };
typedef struct {
    FERRY_DETAIL_RADIX_KEY keys[FERRY_DETAIL_MY(gathered)];
    FERRY_DETAIL_VALUE values[FERRY_DETAIL_MY(value_size) != 0 ? FERRY_DETAIL_MY(gathered) : 1];
} __attribute__((aligned(64))) FERRY_DETAIL_MY(runs);

/* Asks for cells that are soon to be written. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(warm_cells)(uintptr_t array, size_t size, size_t at,
                                                     size_t count) {
    enum { cache_line = 64, into_second_level = 2 };
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t byte = 0; byte < count * size; byte += cache_line) {
        __builtin_prefetch((const void *)(array + at * size + byte), 1, into_second_level);
    }
}

/* A full run is copied without a call, and the next will follow it. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(copy_run)(void *to, const void *from, size_t size,
                                                   size_t count) {
    enum { full = FERRY_DETAIL_RADIX_GATHERED_KEYS };
    if (count == full) {
        __builtin_memcpy(to, from, full * size);
        FERRY_DETAIL_MY(warm_cells)((uintptr_t)to + 63, size, full, full);
    } else {
        __builtin_memcpy(to, from, count * size);
    }
}

/* Writes the run of digit `d` to `at`. */
FERRY_DETAIL_RADIX_CALLED void FERRY_DETAIL_MY(write_run)(const ferry_detail_radix_move *move,
                                                          size_t at,
                                                          const FERRY_DETAIL_MY(runs) * runs,
                                                          size_t d, size_t count) {
    enum { full = FERRY_DETAIL_RADIX_GATHERED_KEYS };
    FERRY_DETAIL_RADIX_KEY *keys = (FERRY_DETAIL_RADIX_KEY *)move->to.keys;
    FERRY_DETAIL_VALUE *values = (FERRY_DETAIL_VALUE *)move->to.values;
    if (keys != NULL) {
        FERRY_DETAIL_MY(copy_run)(keys + at, runs->keys + d * full, sizeof *keys, count);
    }
    if (FERRY_DETAIL_MY(value_size) == sizeof(uint32_t) && move->widens) {
        for (size_t i = 0; i < count; i++) {
            ((size_t *)move->to.values)[at + i] = runs->values[d * full + i];
        }
    } else if (FERRY_DETAIL_MY(value_size) != 0) {
        FERRY_DETAIL_MY(copy_run)(values + at, runs->values + d * full, sizeof *values, count);
    }
}

/* Finds where the keys of each digit start for row `own` of `rows` of counts, which share an output
 * from `first` on. */
FERRY_DETAIL_RADIX_CALLED void FERRY_DETAIL_MY(find_places)(size_t *starts, const size_t *counts,
                                                            size_t rows, size_t own, size_t first) {
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t d = 0; d < ferry_detail_radix; d++) {
        starts[d] = first;
        FERRY_DETAIL_RADIX_ROLLED
        for (size_t row = 0; row < rows; row++) {
            starts[d] += row < own ? counts[row * ferry_detail_radix + d] : 0;
            first += counts[row * ferry_detail_radix + d];
        }
    }
}

/* `next` holds the starts, and `runs` is the thread's own. */
FERRY_DETAIL_RADIX_CALLED void FERRY_DETAIL_MY(scatter_part)(FERRY_DETAIL_RADIX_DIGIT digit,
                                                             const ferry_detail_radix_move *move,
                                                             FERRY_DETAIL_MY(part) part,
                                                             size_t *next,
                                                             FERRY_DETAIL_MY(runs) * runs) {
    enum { full = FERRY_DETAIL_RADIX_GATHERED_KEYS };
    uint32_t slots[ferry_detail_radix];
    for (uint32_t d = 0; d < ferry_detail_radix; d++) {
        slots[d] = d * full;
    }
    ferry_detail_radix_arrays from = move->from;
    uint8_t digits[FERRY_DETAIL_MY(block)];
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t at = part.begin; at < part.end; at += FERRY_DETAIL_MY(block)) {
        size_t count = FERRY_DETAIL_MY(find_digits)(digits, digit, from.keys, at, part.end);
        FERRY_DETAIL_RADIX_BY_FOUR
        for (size_t i = 0; i < count; i++) {
            size_t d = digits[i];
            uint32_t slot = slots[d]++;
            runs->keys[slot] = (FERRY_DETAIL_RADIX_KEY)FERRY_DETAIL_MY(key_at)(from.keys, at + i);
            if (FERRY_DETAIL_MY(value_size) != 0) {
                runs->values[slot] = FERRY_DETAIL_MY(value_at)(from.values, at + i);
            }
            if (__builtin_expect((slot + 1) % full == 0, 0)) {
                FERRY_DETAIL_MY(write_run)(move, next[d], runs, d, full);
                next[d] += full;
                slots[d] = slot + 1 - full;
            }
        }
    }
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t d = 0; d < ferry_detail_radix; d++) {
        FERRY_DETAIL_MY(write_run)(move, next[d], runs, d, slots[d] % full);
    }
}
