/** @file
 * Random numbers from Philox4x32-10, the counter-based generator of Salmon, Moraes, Dror and Shaw.
 *
 * A seed names a sequence, and any element of it can be worked out from its index alone. So bits
 * and uniform numbers are the same on every device, however a range is split among calls, ranks or
 * threads. Normal numbers are too, but for their rounding from one device to another.
 *
 * All kinds are made of the same words. So give each fill a seed of its own, unless they are parts
 * of one sequence.
 *
 * The fills do not block. `out` is memory of the queue's device, or pinned. They fail with
 * FERRY_ERR_ARGUMENT for a NULL, a misaligned pointer or an array that the device cannot reach, and
 * with FERRY_ERR_BOUNDS for a range that leaves its allocation.
 *
 * The inline functions work on the host, in kernels and in a program's own target regions.
 */
#ifndef FERRY_RANDOM_H
#define FERRY_RANDOM_H

#include <ferry/detail/random.h>
#include <ferry/exact.h>
#include <ferry/queue.h>

/** Sets `out[i]` to ferry_random_bits_at() of @p seed and `first + i`, for each `i` below @p n. */
FERRY_DETAIL_API ferry_status ferry_random_bits(ferry_queue *queue, uint32_t *out, size_t n,
                                                uint64_t seed, uint64_t first);

/** The same for floats or doubles that are uniform in [0, 1). It has functions for f32 and f64. */
#define ferry_random_uniform(queue, out, n, seed, first)                                           \
    FERRY_DETAIL_BY_REAL(ferry_random_uniform_, *(out), )(queue, out, n, seed, first)

/** The same for normal numbers, with a mean of 0 and a deviation of 1. */
#define ferry_random_normal(queue, out, n, seed, first)                                            \
    FERRY_DETAIL_BY_REAL(ferry_random_normal_, *(out), )(queue, out, n, seed, first)

/** Four random words. */
typedef struct ferry_random_block {
    uint32_t words[4]; /**< in the order of the sequence */
} ferry_random_block;

/** Philox4x32-10 of a key, and of the counter that has these two halves. Low words come first. */
FERRY_DETAIL_INLINE ferry_random_block ferry_philox(uint64_t key, uint64_t counter_low,
                                                    uint64_t counter_high) {
    uint32_t a = (uint32_t)counter_low, b = (uint32_t)(counter_low >> 32);
    uint32_t c = (uint32_t)counter_high, d = (uint32_t)(counter_high >> 32);
    FERRY_DETAIL_UNROLL_SERIES
    for (uint32_t round = 0; round < 10; round++) {
        uint64_t first = (uint64_t)a * 0xD2511F53U, second = (uint64_t)c * 0xCD9E8D57U;
        a = (uint32_t)(second >> 32) ^ b ^ ((uint32_t)key + round * 0x9E3779B9U);
        c = (uint32_t)(first >> 32) ^ d ^ ((uint32_t)(key >> 32) + round * 0xBB67AE85U);
        b = (uint32_t)second;
        d = (uint32_t)first;
    }
    ferry_random_block block = {{a, b, c, d}};
    return block;
}

/* An index that is not a constant would put the block in a GPU's memory. */
FERRY_DETAIL_INLINE uint64_t ferry_detail_half_of(ferry_random_block block, bool is_second) {
    return is_second ? ferry_detail_join_words(block.words[2], block.words[3])
                     : ferry_detail_join_words(block.words[0], block.words[1]);
}

FERRY_DETAIL_INLINE uint32_t ferry_detail_word_of(ferry_random_block block, uint64_t index) {
    return (uint32_t)(ferry_detail_half_of(block, (index & 2) != 0) >> 32 * (index & 1));
}

/** Word `index % 4` of counter `index / 4`, with @p seed as the key. */
FERRY_DETAIL_INLINE uint32_t ferry_random_bits_at(uint64_t seed, uint64_t index) {
    return ferry_detail_word_of(ferry_philox(seed, index / 4, 0), index);
}

/** The highest 24 bits of ferry_random_bits_at(), as a fraction. */
FERRY_DETAIL_INLINE float ferry_random_uniform_f32_at(uint64_t seed, uint64_t index) {
    return ferry_detail_unit_f32(ferry_random_bits_at(seed, index));
}

/** The highest 53 bits of words `2 * index + 1` and `2 * index`, as a fraction. */
FERRY_DETAIL_INLINE double ferry_random_uniform_f64_at(uint64_t seed, uint64_t index) {
    return ferry_detail_unit_f64(
        ferry_detail_half_of(ferry_philox(seed, index / 2, 0), (index & 1) != 0));
}

/** Element @p index of ferry_random_normal() for floats. Two neighbours share two words. */
FERRY_DETAIL_INLINE float ferry_random_normal_f32_at(uint64_t seed, uint64_t index) {
    uint64_t pair = ferry_detail_half_of(ferry_philox(seed, index / 4, 0), (index & 2) != 0);
    return ferry_detail_normal_of_words((uint32_t)pair, (uint32_t)(pair >> 32), (index & 1) != 0);
}

/** Element @p index of ferry_random_normal() for doubles. Two neighbours share four words. */
FERRY_DETAIL_INLINE double ferry_random_normal_f64_at(uint64_t seed, uint64_t index) {
    ferry_random_block block = ferry_philox(seed, index / 2, 0);
    return ferry_detail_normal_of_pairs(ferry_detail_half_of(block, false),
                                        ferry_detail_half_of(block, true), (index & 1) != 0);
}

/** Draws numbers one after another, for an item that needs several. Its members are private. */
typedef struct ferry_generator {
    struct {
        uint64_t seed, stream, position;
        ferry_random_block block;
    } detail;
} ferry_generator;

/** A generator for one of a seed's 2^64 streams, such as that of a particle's id.
 *
 * @p stream is the high half of the counter, so stream 0 has the words of ferry_random_bits().
 */
FERRY_DETAIL_INLINE ferry_generator ferry_generator_for(uint64_t seed, uint64_t stream) {
    ferry_generator generator = {{seed, stream, 0, {{0, 0, 0, 0}}}};
    return generator;
}

/** The generator's next word. */
FERRY_DETAIL_INLINE uint32_t ferry_next_bits(ferry_generator *generator) {
    uint64_t position = generator->detail.position++;
    if (position % 4 == 0) {
        generator->detail.block =
            ferry_philox(generator->detail.seed, position / 4, generator->detail.stream);
    }
    return ferry_detail_word_of(generator->detail.block, position);
}

FERRY_DETAIL_INLINE uint64_t ferry_detail_next_pair(ferry_generator *generator) {
    uint32_t low = ferry_next_bits(generator);
    return ferry_detail_join_words(low, ferry_next_bits(generator));
}

/** A float in [0, 1), from one word. */
FERRY_DETAIL_INLINE float ferry_next_uniform_f32(ferry_generator *generator) {
    return ferry_detail_unit_f32(ferry_next_bits(generator));
}

/** A double in [0, 1), from two words. */
FERRY_DETAIL_INLINE double ferry_next_uniform_f64(ferry_generator *generator) {
    return ferry_detail_unit_f64(ferry_detail_next_pair(generator));
}

/** A normal float, from two words. */
FERRY_DETAIL_INLINE float ferry_next_normal_f32(ferry_generator *generator) {
    uint32_t size = ferry_next_bits(generator);
    return ferry_detail_normal_of_words(size, ferry_next_bits(generator), false);
}

/** A normal double, from four words. */
FERRY_DETAIL_INLINE double ferry_next_normal_f64(ferry_generator *generator) {
    uint64_t size = ferry_detail_next_pair(generator);
    return ferry_detail_normal_of_pairs(size, ferry_detail_next_pair(generator), false);
}

#define FERRY_DETAIL_DECLARE_RANDOM(name, type)                                                    \
    FERRY_DETAIL_API ferry_status ferry_random_##name(ferry_queue *queue, type *out, size_t n,     \
                                                      uint64_t seed, uint64_t first);

FERRY_DETAIL_DECLARE_RANDOM(uniform_f32, float)
FERRY_DETAIL_DECLARE_RANDOM(uniform_f64, double)
FERRY_DETAIL_DECLARE_RANDOM(normal_f32, float)
FERRY_DETAIL_DECLARE_RANDOM(normal_f64, double)

#endif
