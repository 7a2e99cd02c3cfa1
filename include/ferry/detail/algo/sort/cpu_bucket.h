/* Part of cpu.h: one thread's sort of one bucket, which goes back and forth between its places in
 * the scratch and in the output, and stays in the cache meanwhile. */

typedef struct {
    size_t begin, end;
    uint32_t digits; /* a bit for each that is yet to be sorted by */
    bool in_scratch;
} FERRY_DETAIL_MY(bucket);

FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(highest)(uint32_t digits) {
    return 31 - (uint32_t)__builtin_clz(digits);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(move_cell)(ferry_detail_radix_arrays to, size_t place,
                                                    ferry_detail_radix_arrays from, size_t at) {
    ((FERRY_DETAIL_RADIX_KEY *)to.keys)[place] = ((const FERRY_DETAIL_RADIX_KEY *)from.keys)[at];
    if (FERRY_DETAIL_MY(value_size) != 0) {
        ((FERRY_DETAIL_VALUE *)to.values)[place] = ((const FERRY_DETAIL_VALUE *)from.values)[at];
    }
}

/* The bucket is in the output. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_by_insertion)(const ferry_detail_radix_job *job,
                                                            FERRY_DETAIL_MY(bucket) bucket) {
    FERRY_DETAIL_RADIX_DIGIT all = FERRY_DETAIL_MY(bits_of)(*job, 0, 64);
    ferry_detail_radix_arrays out = job->even;
    FERRY_DETAIL_RADIX_KEY key = 0;
    FERRY_DETAIL_VALUE value = 0;
    ferry_detail_radix_arrays held = {(uintptr_t)&key, (uintptr_t)&value};
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t at = bucket.begin + 1; at < bucket.end; at++) {
        FERRY_DETAIL_MY(move_cell)(held, 0, out, at);
        FERRY_DETAIL_RADIX_WORD rank = FERRY_DETAIL_MY(of_key)(all, key);
        size_t place = at;
        FERRY_DETAIL_RADIX_ROLLED
        for (; place > bucket.begin &&
               FERRY_DETAIL_MY(of_key)(all, FERRY_DETAIL_MY(key_at)(out.keys, place - 1)) > rank;
             place--) {
            FERRY_DETAIL_MY(move_cell)(out, place, out, place - 1);
        }
        FERRY_DETAIL_MY(move_cell)(out, place, held, 0);
    }
}

/* Returns whether it moved the bucket, which it need not if the digit is constant there. */
FERRY_DETAIL_RADIX_CALLED bool FERRY_DETAIL_MY(sort_by_digit)(const ferry_detail_radix_job *job,
                                                              FERRY_DETAIL_MY(bucket) bucket,
                                                              FERRY_DETAIL_RADIX_DIGIT digit) {
    ferry_detail_radix_arrays from = bucket.in_scratch ? job->odd : job->even;
    ferry_detail_radix_arrays to = bucket.in_scratch ? job->even : job->odd;
    size_t next[ferry_detail_radix];
    FERRY_DETAIL_MY(count_part)(digit, from.keys,
                                (FERRY_DETAIL_MY(part)){bucket.begin, bucket.end, 0}, next);
    size_t first_digit =
        FERRY_DETAIL_MY(of_key)(digit, FERRY_DETAIL_MY(key_at)(from.keys, bucket.begin));
    if (next[first_digit] == bucket.end - bucket.begin) {
        return false;
    }
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t d = 0, start = bucket.begin; d < ferry_detail_radix; d++) {
        size_t count = next[d];
        next[d] = start;
        start += count;
    }
    uint8_t digits[FERRY_DETAIL_MY(block)];
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t at = bucket.begin; at < bucket.end; at += FERRY_DETAIL_MY(block)) {
        size_t count = FERRY_DETAIL_MY(find_digits)(digits, digit, from.keys, at, bucket.end);
        FERRY_DETAIL_RADIX_BY_FOUR
        for (size_t i = 0; i < count; i++) {
            FERRY_DETAIL_MY(move_cell)(to, next[digits[i]]++, from, at + i);
        }
    }
    return true;
}

/* The highest digits: enough to leave few ties among random keys, or just one if that is to make
 * the pieces fit the cache. */
FERRY_DETAIL_INLINE uint32_t FERRY_DETAIL_MY(leading_digits)(uint32_t digits, size_t length) {
    enum { places_for_a_key = 16 };
    bool fits = length * (FERRY_DETAIL_MY(key_size) + FERRY_DETAIL_MY(value_size)) <=
                FERRY_DETAIL_RADIX_CACHED_BYTES;
    uint32_t rest = digits;
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t places = fits ? length * places_for_a_key : 1; places > 0 && rest != 0;
         places >>= ferry_detail_radix_bits) {
        rest ^= 1U << FERRY_DETAIL_MY(highest)(rest);
    }
    /* One more pass costs less than the search for ties. */
    return __builtin_popcount(rest) == 1 ? digits : digits ^ rest;
}

/* Sorts by the leading digits, lowest first, and then each run of ties by the others. */
/* NOLINTNEXTLINE(misc-no-recursion): each call takes away a digit */
FERRY_DETAIL_RADIX_CALLED void FERRY_DETAIL_MY(sort_bucket)(const ferry_detail_radix_job *job,
                                                            FERRY_DETAIL_MY(bucket) bucket) {
    enum { key_size = FERRY_DETAIL_MY(key_size), value_size = FERRY_DETAIL_MY(value_size) };
    size_t length = bucket.end - bucket.begin;
    bool is_short = length <= FERRY_DETAIL_RADIX_INSERTED_KEYS;
    uint32_t leading = is_short ? 0 : FERRY_DETAIL_MY(leading_digits)(bucket.digits, length);
    FERRY_DETAIL_RADIX_ROLLED
    for (uint32_t left = leading; left != 0; left &= left - 1) {
        uint32_t first_bit = (uint32_t)__builtin_ctz(left) * ferry_detail_radix_bits;
        if (FERRY_DETAIL_MY(sort_by_digit)(
                job, bucket, FERRY_DETAIL_MY(bits_of)(*job, first_bit, ferry_detail_radix_bits))) {
            bucket.in_scratch = !bucket.in_scratch;
        }
    }
    if (bucket.in_scratch) {
        __builtin_memcpy((void *)(job->even.keys + bucket.begin * key_size),
                         (const void *)(job->odd.keys + bucket.begin * key_size),
                         length * key_size);
        if (FERRY_DETAIL_MY(value_size) != 0) {
            __builtin_memcpy((void *)(job->even.values + bucket.begin * value_size),
                             (const void *)(job->odd.values + bucket.begin * value_size),
                             length * value_size);
        }
    }
    if (bucket.digits == leading) {
        return;
    }
    if (is_short) {
        FERRY_DETAIL_MY(sort_by_insertion)(job, bucket);
        return;
    }
    FERRY_DETAIL_RADIX_DIGIT sorted = FERRY_DETAIL_MY(bits_of)(
        *job, (uint32_t)__builtin_ctz(leading) * ferry_detail_radix_bits, 64);
    uintptr_t keys = job->even.keys;
    size_t start = bucket.begin;
    FERRY_DETAIL_RADIX_WORD tied =
        FERRY_DETAIL_MY(of_key)(sorted, FERRY_DETAIL_MY(key_at)(keys, start));
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t at = start + 1; at <= bucket.end; at++) {
        FERRY_DETAIL_RADIX_WORD rank =
            at < bucket.end ? FERRY_DETAIL_MY(of_key)(sorted, FERRY_DETAIL_MY(key_at)(keys, at))
                            : ~tied;
        if (rank != tied) {
            if (at - start > 1) {
                FERRY_DETAIL_MY(sort_bucket)(
                    job, (FERRY_DETAIL_MY(bucket)){start, at, bucket.digits ^ leading, false});
            }
            start = at;
            tied = rank;
        }
    }
}
