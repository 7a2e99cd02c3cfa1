/* Fills with random numbers. Each counter gives 16 bytes of any of them. */
#include <ferry/detail/algo/common/support.h>
#include <ferry/random.h>

typedef enum kind { bits, uniform_f32, normal_f32, uniform_f64, normal_f64 } kind;

/* Block b has the elements from `b * per_block - skipped` on, and the counter `first_counter + b`.
 */
typedef struct filling {
    char *out;
    size_t n, skipped;
    uint64_t seed, first_counter;
} filling;

typedef union block {
    uint32_t words[4];
    float floats[4];
    double doubles[2];
} block;

enum { threads = 256, share = 8, tile = threads * share };

FERRY_DETAIL_INLINE size_t size_of(kind kind) {
    return kind >= uniform_f64 ? sizeof(double) : sizeof(float);
}

/* The elements' indices wrap round at 2^64. */
FERRY_DETAIL_INLINE block block_at(filling job, size_t index, kind kind) {
    uint64_t last_counter = UINT64_MAX / (sizeof(block) / size_of(kind));
    const ferry_random_block from =
        ferry_philox(job.seed, (job.first_counter + index) & last_counter, 0);
    block to;
    FERRY_DETAIL_UNROLL_SERIES
    for (size_t k = 0; k < sizeof(block) / size_of(kind); k++) {
        if (kind == bits) {
            to.words[k] = from.words[k];
        } else if (kind == uniform_f32) {
            to.floats[k] = ferry_detail_unit_f32(from.words[k]);
        } else if (kind == normal_f32) {
            to.floats[k] =
                ferry_detail_normal_of_words(from.words[k & 2], from.words[k | 1], k % 2 != 0);
        } else if (kind == uniform_f64) {
            to.doubles[k] = ferry_detail_unit_f64(ferry_detail_half_of(from, k != 0));
        } else {
            to.doubles[k] = ferry_detail_normal_of_pairs(ferry_detail_half_of(from, false),
                                                         ferry_detail_half_of(from, true), k != 0);
        }
    }
    return to;
}

FERRY_DETAIL_INLINE void write_block(filling job, size_t index, kind kind) {
    const size_t size = size_of(kind), per_block = sizeof(block) / size;
    const block made = block_at(job, index, kind);
    size_t first = index * per_block - job.skipped;
    uintptr_t to = (uintptr_t)job.out + first * size;
    if (first < job.n && first + per_block <= job.n && to % sizeof made == 0) {
        ferry_detail_move_pack((void *)to, &made, sizeof made, true);
        return;
    }
    FERRY_DETAIL_UNROLL_SERIES
    for (size_t k = 0; k < per_block; k++) {
        if (first + k < job.n) {
            ferry_detail_move_pack((void *)(to + k * size), (const char *)&made + k * size, size,
                                   true);
        }
    }
}

/* Tests of the bounds would take as long as the rounds, so a whole and aligned tile has none. */
FERRY_DETAIL_INLINE void write_tile(ferry_item it, filling job, kind kind) {
    const size_t size = size_of(kind), per_block = sizeof(block) / size;
    size_t begin = ferry_group_id(it, 0) * tile, index = begin + ferry_local_rank(it);
    size_t first = begin * per_block - job.skipped;
    uintptr_t to = (uintptr_t)job.out + first * size;
    if (first < job.n && first + tile * per_block <= job.n && to % sizeof(block) == 0) {
        block *blocks = (block *)to + ferry_local_rank(it);
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < share; k++) {
            const block made = block_at(job, index + k * threads, kind);
            ferry_detail_move_pack(blocks + k * threads, &made, sizeof made, true);
        }
        return;
    }
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t k = 0; k < share; k++) {
        write_block(job, index + k * threads, kind);
    }
}

/* Each kind has a kernel of its own, since the normal ones need more registers. */
#define DEFINE_FILL(name, type, call)                                                              \
    FERRY_DETAIL_INLINE void name##_on_groups(ferry_item it, filling job) {                        \
        write_tile(it, job, name);                                                                 \
    }                                                                                              \
    FERRY_DETAIL_GROUP_KERNEL(threads, name##_on_groups, filling);                                 \
                                                                                                   \
    FERRY_DETAIL_INLINE void name##_on_cores(size_t begin, size_t end, filling job) {              \
        for (size_t index = begin; index < end; index++) {                                         \
            write_block(job, index, name);                                                         \
        }                                                                                          \
    }                                                                                              \
    FERRY_DETAIL_CPU_KERNEL(name##_on_cores, filling);                                             \
                                                                                                   \
    ferry_status ferry_random_##name(ferry_queue *queue, type *out, size_t n, uint64_t seed,       \
                                     uint64_t first) {                                             \
        enum { per_block = sizeof(block) / sizeof *out };                                          \
        ferry_detail_builder builder;                                                              \
        ferry_detail_builder_begin(&builder, call, queue);                                         \
        ferry_detail_builder_check_output(&builder, (ferry_detail_array)FERRY_DETAIL_ARRAY(out),   \
                                          n);                                                      \
        const filling job = {(char *)out, n, first % per_block, seed, first / per_block};          \
        size_t blocks = n > 0 ? ferry_detail_divide_up(n + job.skipped, per_block) : 0;            \
        if (builder.on_groups) {                                                                   \
            FERRY_DETAIL_ADD_GPU_STEP(&builder, name##_on_groups, job,                             \
                                      ferry_detail_divide_up(blocks, tile), 0);                    \
        } else {                                                                                   \
            FERRY_DETAIL_ADD_CPU_STEP(&builder, name##_on_cores, job, blocks, blocks < tile);      \
        }                                                                                          \
        return ferry_detail_builder_submit(&builder);                                              \
    }

DEFINE_FILL(bits, uint32_t, "ferry_random_bits")
DEFINE_FILL(uniform_f32, float, "ferry_random_uniform")
DEFINE_FILL(uniform_f64, double, "ferry_random_uniform")
DEFINE_FILL(normal_f32, float, "ferry_random_normal")
DEFINE_FILL(normal_f64, double, "ferry_random_normal")
