/* The search for the first k elements, for keys of KEY_BITS that may be floats.
 *
 * An element's key and then its index give it a place that no other has. The steps are:
 *
 * 1. If k is small, a sample gives a bound that almost surely has k elements before it. One pass
 *    lists those, and later steps read only the list, unless it is too short or too long.
 * 2. Each further pass counts a digit among the elements of the *bucket* that holds the kth, and so
 *    narrows the bucket. Once it is small enough, the remaining passes do nothing.
 * 3. The elements in the bucket and before it are collected, and put in order.
 *
 * To save scratch, a large k takes several searches, each of which collects what the last did not.
 * Lists are filled in any order, which the result does not depend on. */
#ifndef FERRY_OFFLOAD_TOP_K_PLAN_H
#define FERRY_OFFLOAD_TOP_K_PLAN_H

#include "common/address.h"

#include <ferry/atomic.h>
#include <ferry/detail/algo/common/support.h>

typedef FERRY_DETAIL_JOIN(FERRY_DETAIL_JOIN(uint, KEY_BITS), _t) word;

enum { digit_bits = 11, digits = 1 << digit_bits, samplers = 256 };

typedef struct place {
    word key;
    size_t index;
} place;

/* Its indices are narrowed only once it has one key. */
typedef struct bucket {
    place first, last;
    size_t before, inside;
} bucket;

typedef struct progress {
    bucket bucket;
    place bound;
    place taken;               /* the end of the last search's bucket */
    bool is_narrow, is_listed; /* of the bucket */
    uint64_t filtered, listed, collected;
    uint64_t counts[digits];
    place bests[samplers];
} progress;

typedef struct search {
    uintptr_t in, list, progress, ticket;
    uintptr_t keys, indices; /* of what is collected; 0 if the whole input is put in order */
    uintptr_t values_out, indices_out;
    size_t n, k;
    size_t list_capacity;
    size_t slack;     /* how many more than are wanted may be collected */
    uint32_t samples; /* for each sampler; 0 if there is no bound */
    uint32_t bound_rank, parts;
    word flip;
    bool wants_one, continues;
} search;

typedef enum pass { filters, counts, collects } pass;

FERRY_DETAIL_INLINE progress *progress_of(search job) {
    return (progress *)job.progress;
}

/* Keys ascend as unsigned integers. */
FERRY_DETAIL_INLINE word key_of(search job, word bits) {
#if IS_FLOAT
    const word sign = (word)1 << (KEY_BITS - 1), size = bits & (sign - 1);
    const word infinity = (word)(KEY_BITS == 32 ? 0x7F800000 : 0x7FF0000000000000);
    word key = ((bits ^ job.flip) & sign) != 0 ? sign - size : sign + size;
    return size > infinity ? (word)-1 : key;
#else
    return bits ^ job.flip;
#endif
}

FERRY_DETAIL_INLINE place place_at(search job, size_t index) {
    return (place){key_of(job, AT(word, job.in, index)), index};
}

FERRY_DETAIL_INLINE bool is_before(place a, place b) {
    return a.key < b.key || (a.key == b.key && a.index < b.index);
}

FERRY_DETAIL_INLINE place earlier_of(place a, place b) {
    return is_before(a, b) ? a : b;
}

FERRY_DETAIL_INLINE bucket whole_input(search job) {
    return (bucket){{0, 0}, {(word)-1, SIZE_MAX >> __builtin_clzll((job.n - 1) | 1)}, 0, job.n};
}

/* Each of the equal parts of the input gives one sample. Neighbours go to different samplers, in
 * case the input is sorted. */
FERRY_DETAIL_INLINE place sample_at(search job, uint32_t sampler, uint32_t turn) {
    size_t part = job.n / ((size_t)samplers * job.samples), number = turn * samplers + sampler;
    uint64_t mixed = (number + 1) * 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9;
    return place_at(job, number * part + ((mixed >> 40) * part >> 24));
}

FERRY_DETAIL_INLINE uint32_t rank_among(place own, const place *others) {
    uint32_t rank = 0;
#pragma unroll 8
    for (uint32_t i = 0; i < samplers; i++) {
        rank += is_before(others[i], own);
    }
    return rank;
}

/* What a pass reads, and does. */
typedef struct reading {
    bucket bucket;
    place last;   /* it passes over all after this */
    size_t count; /* of the list, or of the input */
    bool is_from_list, lists;
    uint32_t shift; /* of the digit */
} reading;

FERRY_DETAIL_INLINE bool has_one_key(bucket own) {
    return own.first.key == own.last.key;
}

FERRY_DETAIL_INLINE reading reading_for(search job, pass pass) {
    const progress *now = progress_of(job);
    if (pass == filters) {
        return (reading){.last = now->bound, .count = job.n};
    }
    reading own = {.bucket = now->bucket, .last = now->bucket.last, .count = job.n};
    if (now->filtered >= job.k && now->filtered <= job.list_capacity) {
        own.is_from_list = true;
        own.count = now->filtered;
    } else if (now->is_listed && (pass == counts || job.wants_one)) {
        own.is_from_list = true;
        own.count = now->listed;
    }
    own.lists = !own.is_from_list && own.bucket.inside <= job.list_capacity;
    uint64_t span = has_one_key(own.bucket) ? own.last.index - own.bucket.first.index
                                            : (uint64_t)own.last.key - own.bucket.first.key;
    own.shift = span < digits ? 0 : 64 - digit_bits - (uint32_t)__builtin_clzll(span);
    return own;
}

FERRY_DETAIL_INLINE void append(search job, uint64_t *length, size_t index) {
    uint64_t at = ferry_atomic_add(length, 1U);
    if (at < job.list_capacity) {
        AT(size_t, job.list, at) = index;
    }
}

/* Returns the digit to count, or `digits` if there is none. */
FERRY_DETAIL_INLINE uint32_t visit(search job, reading own, pass pass, place each) {
    progress *now = progress_of(job);
    bool is_ahead = is_before(each, own.bucket.first);
    if (is_before(own.last, each) || (is_ahead && (pass == counts || job.wants_one))) {
        return digits;
    }
    if (pass == collects && job.continues && !is_before(now->taken, each)) {
        return digits;
    }
    if (pass == filters) {
        append(job, &now->filtered, each.index);
    } else if (pass == collects) {
        uint64_t at = ferry_atomic_add(&now->collected, 1U);
        AT(size_t, job.indices, at) = each.index;
        if (job.keys != 0) {
            AT(word, job.keys, at) = each.key;
        }
    } else if (own.lists) {
        append(job, &now->listed, each.index);
    }
    return has_one_key(own.bucket) ? (uint32_t)((each.index - own.bucket.first.index) >> own.shift)
                                   : (uint32_t)((each.key - own.bucket.first.key) >> own.shift);
}

/* For the digit that holds the kth, which has `inside` elements, and `before` ahead of it. */
FERRY_DETAIL_INLINE void narrow_to(search job, reading own, uint32_t digit, size_t before,
                                   size_t inside) {
    bucket next = {own.bucket.first, own.bucket.last, before, inside};
    uint64_t offset = (uint64_t)digit << own.shift, span = ((uint64_t)1 << own.shift) - 1;
    if (has_one_key(next)) {
        next.first.index += offset;
        next.last.index = next.first.index + span;
    } else {
        next.first.key += (word)offset;
        next.last.key = next.first.key + (word)span;
    }
    progress *now = progress_of(job);
    now->bucket = next;
    now->is_listed |= own.lists;
    now->is_narrow = job.wants_one ? inside <= 1 + job.slack : before + inside <= job.k + job.slack;
}

FERRY_DETAIL_INLINE void start(search job) {
    progress *now = progress_of(job);
    if (job.continues) {
        now->taken = now->bucket.last;
    }
    now->bucket = whole_input(job);
    now->is_narrow = !job.wants_one && job.n <= job.k + job.slack;
    now->is_listed = false;
    now->filtered = now->listed = now->collected = 0;
}

/* The last step finds the rank of each collected element by counting those before it. */
FERRY_DETAIL_INLINE size_t collected_count(search job) {
    return job.keys != 0 ? progress_of(job)->collected : job.n;
}

FERRY_DETAIL_INLINE place collected_at(search job, size_t i) {
    return job.keys != 0 ? (place){AT(word, job.keys, i), AT(size_t, job.indices, i)}
                         : place_at(job, i);
}

FERRY_DETAIL_INLINE void write_result(search job, place own, size_t rank) {
    if (job.wants_one) {
        rank += (job.keys != 0 ? progress_of(job)->bucket.before : 0) + 1 - job.k;
    }
    if (rank < (job.wants_one ? 1 : job.k)) {
        ((word *)job.values_out)[rank] = AT(word, job.in, own.index);
        if (job.indices_out != 0) {
            ((size_t *)job.indices_out)[rank] = own.index;
        }
    }
}

#endif
