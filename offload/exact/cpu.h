/* Part of instance.h: the path for a CPU. Each thread fills an accumulator of its own, and
 * the last to finish merges them. */

enum { MY(bins) = 2 << EXACT_EXPONENT_BITS(sizeof(FERRY_TYPE)) };

/* Moves a bin of significands, which share a sign and a normal exponent, into the accumulator. */
FERRY_DETAIL_INLINE void MY(empty_bin)(ferry_exact *sum, uint64_t bin, uint64_t total) {
    exact_format format = MY(terms)().format;
    exact_term term = exact_term_of(bin << format.fraction_bits, format);
    term.low = total;
    exact_deposit(sum, term, 64);
    sum->seen[FERRY_EXACT_PLUS + term.sign] = 1;
}

/* Adds each significand to the bin for its sign and exponent, as Neal's large superaccumulator
 * does. A bin is full when its top bit is set. The bins of zeros, subnormals, infinities and NaNs
 * are always full, so that one test finds every unusual case. */
FERRY_DETAIL_INLINE void MY(add_binned)(ferry_exact *sum, const void *in, size_t begin,
                                        size_t end) {
    const exact_format format = MY(terms)().format;
    const uint64_t full = UINT64_C(1) << 63, hidden = UINT64_C(1) << format.fraction_bits;
    uint64_t bins[MY(bins)] = {0};
    bins[0] = bins[MY(bins) / 2 - 1] = bins[MY(bins) / 2] = bins[MY(bins) - 1] = full;
    for (size_t i = begin; i < end; i++) {
        uint64_t bits = MY(bits_at)(in, i), bin = bits >> format.fraction_bits;
        uint64_t total = bins[bin] + (exact_fraction(bits, format) | hidden);
        if (__builtin_expect(total < full, 1)) {
            bins[bin] = total;
        } else if (bins[bin] == full) {
            exact_include(sum, MY(terms)(), bits, 0);
        } else {
            MY(empty_bin)(sum, bin, total);
            bins[bin] = 0;
        }
    }
    for (uint64_t bin = 0; bin < MY(bins); bin++) {
        if (bins[bin] % full != 0) {
            MY(empty_bin)(sum, bin, bins[bin]);
        }
    }
}

FERRY_DETAIL_INLINE void MY(add_span)(ferry_exact *sum, exact_job job, size_t begin, size_t end) {
    if (EXACT_FACTORS == 1 && end - begin >= FERRY_DETAIL_EXACT_BINNED_ELEMENTS) {
        MY(add_binned)(sum, job.x, begin, end);
        return;
    }
    for (size_t i = begin; i < end; i++) {
        exact_include(sum, MY(terms)(), MY(bits_at)(job.x, i), MY(factor_at)(job, i));
    }
}

FERRY_DETAIL_INLINE void MY(cores)(size_t first_part, size_t end_part, exact_job job) {
    enum { terms_between_carries = 1 << 22 };
    ferry_exact *partials = (ferry_exact *)job.partials;
    size_t n = ferry_detail_counted(job.n, job.count), span = ferry_detail_divide_up(n, job.parts);
    ferry_detail_check_counted(job.n, job.count, job.count_error);
    for (size_t part = first_part; part < end_part; part++) {
        ferry_exact sum = {0};
        size_t end = ferry_detail_min_size(n, (part + 1) * span);
        for (size_t at = part * span; at < end; at += terms_between_carries) {
            MY(add_span)(&sum, job, at, ferry_detail_min_size(end, at + terms_between_carries));
            exact_normalise(&sum);
        }
        partials[part] = sum;
    }
    if (!ferry_detail_finished_last(job.tickets, (uint32_t)(end_part - first_part), job.parts)) {
        return;
    }
    for (size_t part = 1; part < job.parts; part++) {
        exact_merge(partials, &partials[part]);
    }
    if (job.out_bytes == sizeof(ferry_exact)) {
        exact_merge((ferry_exact *)job.out, partials);
    } else {
        exact_round_into((void *)job.out, job.out_bytes, partials, 0, FERRY_EXACT_DIGITS - 1);
    }
}
FERRY_DETAIL_CPU_KERNEL(MY(cores), exact_job);
