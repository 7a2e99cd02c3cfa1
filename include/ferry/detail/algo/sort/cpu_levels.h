/* Part of cpu.h: the sort that starts at the highest digit. In each level all threads together
 * split the spans that are too long for one, and then draw the buckets that are not. */

typedef struct {
    size_t spans, keys, drawn;
} FERRY_DETAIL_MY(level);

typedef struct {
    FERRY_DETAIL_MY(part) keys;
    size_t edges[ferry_detail_radix + 1]; /* of its buckets */
} FERRY_DETAIL_MY(span);

/* A longer bucket is a span of the next level, which so has fewer than this many for each part. */
enum { FERRY_DETAIL_MY(spans_in_part) = 2 };

FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(longest_bucket)(ferry_detail_radix_job job, size_t n) {
    return ferry_detail_divide_up(n, (size_t)FERRY_DETAIL_MY(spans_in_part) * job.parts);
}

/* They lie at the job's `levels`, and the spans follow them. */
enum { FERRY_DETAIL_MY(levels) = FERRY_DETAIL_MY(key_size) };

typedef struct {
    FERRY_DETAIL_MY(level) * level;
    FERRY_DETAIL_MY(span) * spans;
    FERRY_DETAIL_RADIX_DIGIT digit;
    uint32_t lower_digits;
    bool is_last, to_scratch;
    ferry_detail_radix_move move;
} FERRY_DETAIL_MY(split);

/* Levels take the digits that vary. The last must end in the output, so in place their number is
 * made even, with one that has no digit and only copies. */
FERRY_DETAIL_INLINE FERRY_DETAIL_MY(split) FERRY_DETAIL_MY(split_for)(ferry_detail_radix_job job) {
    uint32_t digits = *(const uint32_t *)job.varying;
    uint32_t levels = digits == 0 ? 1 : (uint32_t)__builtin_popcount(digits);
    levels += job.in_place && levels % 2 == 1;
    FERRY_DETAIL_MY(level) *first = (FERRY_DETAIL_MY(level) *)job.levels;
    FERRY_DETAIL_MY(split)
    split = {.level = first + job.pass,
             .spans = (FERRY_DETAIL_MY(span) *)(first + FERRY_DETAIL_MY(levels)),
             .is_last = job.pass + 1 == levels,
             .to_scratch = (levels - job.pass) % 2 == 0,
             .move = ferry_detail_radix_only_move(job)};
    uint32_t position = 0, bits = 0;
    FERRY_DETAIL_RADIX_ROLLED
    for (uint32_t pass = 0; pass <= job.pass; pass++) {
        bits = digits != 0 ? ferry_detail_radix_bits : 0;
        position = FERRY_DETAIL_MY(highest)(digits | 1);
        digits &= ~(1U << position);
    }
    split.digit = FERRY_DETAIL_MY(bits_of)(job, position * ferry_detail_radix_bits, bits);
    split.lower_digits = digits;
    split.move.to = split.to_scratch ? job.odd : job.even;
    if (job.pass > 0) {
        split.move.from = split.to_scratch ? job.even : job.odd;
    }
    return split;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(start_levels)(ferry_detail_radix_job job, size_t n) {
    FERRY_DETAIL_MY(level) *levels = (FERRY_DETAIL_MY(level) *)job.levels;
    __builtin_memset(levels, 0, FERRY_DETAIL_MY(levels) * sizeof *levels);
    levels->spans = n > 0;
    levels->keys = n;
    ((FERRY_DETAIL_MY(span) *)(levels + FERRY_DETAIL_MY(levels)))->keys =
        (FERRY_DETAIL_MY(part)){0, n, n};
}

/* The threads share the spans' keys evenly. Each piece that a thread has of a span gets a row of
 * counts, whose number is the sum of theirs. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(split_spans)(ferry_detail_radix_job job, size_t index,
                                                      bool only_counts) {
    FERRY_DETAIL_MY(split) split = FERRY_DETAIL_MY(split_for)(job);
    size_t share = ferry_detail_divide_up(split.level->keys, job.parts);
    size_t after = 0;
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t i = 0; i < split.level->spans; i++) {
        FERRY_DETAIL_MY(span) *span = split.spans + i;
        size_t before = after;
        after += span->keys.end - span->keys.begin;
        size_t first = before / share, last = (after - 1) / share;
        if (index < first || index > last) {
            continue;
        }
        FERRY_DETAIL_MY(part) piece = span->keys;
        piece.begin += index > first ? index * share - before : 0;
        piece.end -= index < last ? after - (index + 1) * share : 0;
        size_t *counts = (size_t *)job.counts + (first + i) * ferry_detail_radix;
        if (only_counts) {
            FERRY_DETAIL_MY(count_part)(split.digit, split.move.from.keys, piece,
                                        counts + (index - first) * ferry_detail_radix);
            continue;
        }
        size_t next[ferry_detail_radix];
        FERRY_DETAIL_MY(find_places)(next, counts, last + 1 - first, index - first,
                                     span->keys.begin);
        if (index == first) {
            __builtin_memcpy(span->edges, next, sizeof next);
            span->edges[ferry_detail_radix] = span->keys.end;
        }
        FERRY_DETAIL_MY(scatter_part)(split.digit, &split.move, piece, next,
                                      (FERRY_DETAIL_MY(runs) *)job.states + index);
    }
}

/* Other threads meanwhile read only the spans' edges. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(list_long_buckets)(FERRY_DETAIL_MY(split) split,
                                                            size_t longest) {
    FERRY_DETAIL_MY(level) *next = split.level + 1;
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t i = 0; i < split.level->spans * ferry_detail_radix; i++) {
        const size_t *edges = split.spans[i / ferry_detail_radix].edges + i % ferry_detail_radix;
        if (edges[1] - edges[0] > longest) {
            split.spans[next->spans++].keys = (FERRY_DETAIL_MY(part)){edges[0], edges[1], 0};
            next->keys += edges[1] - edges[0];
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(sort_buckets)(ferry_detail_radix_job job, size_t index,
                                                       size_t n) {
    FERRY_DETAIL_MY(split) split = FERRY_DETAIL_MY(split_for)(job);
    size_t buckets = split.is_last ? 0 : split.level->spans * ferry_detail_radix;
    size_t longest = FERRY_DETAIL_MY(longest_bucket)(job, n);
    if (buckets > 0 && index == 0) {
        FERRY_DETAIL_MY(list_long_buckets)(split, longest);
    }
    FERRY_DETAIL_RADIX_ROLLED
    for (size_t i; buckets > 0 && (i = ferry_atomic_add(&split.level->drawn, 1)) < buckets;) {
        const size_t *edges = split.spans[i / ferry_detail_radix].edges + i % ferry_detail_radix;
        size_t length = edges[1] - edges[0];
        if (length == 0 || length > longest) {
            continue;
        }
        /* The first pass would otherwise wait for each line that it writes. */
        ferry_detail_radix_arrays other = split.to_scratch ? job.even : job.odd;
        size_t warmed = ferry_detail_min_size(
            length, FERRY_DETAIL_RADIX_CACHED_BYTES /
                        (FERRY_DETAIL_MY(key_size) + FERRY_DETAIL_MY(value_size)));
        FERRY_DETAIL_MY(warm_cells)(other.keys, FERRY_DETAIL_MY(key_size), edges[0], warmed);
        FERRY_DETAIL_MY(warm_cells)(other.values, FERRY_DETAIL_MY(value_size), edges[0], warmed);
        FERRY_DETAIL_MY(sort_bucket)(
            &job,
            (FERRY_DETAIL_MY(bucket)){edges[0], edges[1], split.lower_digits, split.to_scratch});
    }
}
