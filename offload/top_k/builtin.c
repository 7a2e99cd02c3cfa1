/* ferry_top_k() and ferry_nth_element(), for the keys that KEY_BITS and IS_FLOAT describe. */
#include "algo/nesting.h"
#include "top_k/cpu.h"
#include "top_k/gpu.h"

#include <ferry/detail/algo/sort/order.h>
#include <ferry/gather.h>
#include <ferry/sort.h>
#include <ferry/top_k.h>

typedef ferry_status pair_sort(ferry_queue *queue, void *keys_out, void *values_out,
                               const void *keys_in, const void *values_in, size_t n,
                               size_t value_size, ferry_sort_options options);

/* Counting ranks takes time in the square of the count. Beyond these, a sort is faster. */
static size_t most_to_rank(const ferry_detail_builder *builder) {
    return builder->on_groups && builder->compute_units > 1 ? 4096 : 128;
}

#define ADD_STEP(builder, name, job, groups, parts_on_cores)                                       \
    do {                                                                                           \
        if ((builder)->on_groups) {                                                                \
            (job).parts = (uint32_t)(groups);                                                      \
            FERRY_DETAIL_ADD_GPU_STEP(builder, name##_on_groups, job, (job).parts, 0);             \
        } else {                                                                                   \
            (job).parts = (uint32_t)(parts_on_cores);                                              \
            FERRY_DETAIL_ADD_CPU_STEP(builder, name##_on_cores, job, (job).parts, false);          \
        }                                                                                          \
    } while (0)

/* A sampler's best is among the first k with a chance of `samples * k / n` at most. The bound is
 * six deviations beyond the number of samplers for which that is to be expected. More samples make
 * the list shorter, and on a GPU its one counter is what limits the pass. */
static void plan_sample(search *job, const ferry_detail_builder *builder) {
    enum { least = 8192, least_for_a_unit = 1024, rarest = 64 };
    if (job->n < least || job->n < (size_t)least_for_a_unit * builder->compute_units ||
        job->k > job->n / rarest) {
        return;
    }
    size_t most_samples =
        builder->on_groups && job->n > 1 << 23 ? ferry_detail_min_size(job->n >> 18, 1024) : 32;
    job->samples = (uint32_t)ferry_detail_min_size(job->n / job->k / 8, most_samples);
    double expected = (double)samplers * job->samples * (double)job->k / (double)job->n;
    job->bound_rank = (uint32_t)(expected + 6 * __builtin_sqrt(expected) + 5);
}

/* Whether the passes after the filter can expect so few elements that one group is quickest. If the
 * sample misleads, that group reads the whole input, so this must be short too. */
static bool suits_one_group(const search *job) {
    enum { most_expected = 8192, longest_input = 1 << 22 };
    size_t expected =
        job->samples > 0 ? job->n / samplers / job->samples * job->bound_rank : job->n;
    return job->n <= longest_input && expected <= most_expected;
}

/* Leaves in `indices` those of the first k elements, or of the kth, and up to `slack` others. */
static void add_search(ferry_detail_builder *builder, search *job) {
    enum { groups_for_a_unit = 4, most_groups = 1 << 20 };
    job->ticket = (uintptr_t)ferry_detail_builder_workspace(builder).tickets;
    plan_sample(job, builder);
    size_t tiles = ferry_detail_divide_up(job->n, tile);
    size_t groups = ferry_detail_min_size(ferry_detail_divide_up(job->n, (size_t)4 * threads),
                                          (size_t)groups_for_a_unit * builder->compute_units);
    size_t parts = ferry_detail_min_size(
        ferry_detail_divide_up(job->n, FERRY_DETAIL_SERIAL_BELOW_ELEMENTS), builder->threads);
    ADD_STEP(builder, start, *job,
             job->samples > 0 ? samplers / (threads / builder->warp_width) : 1, 1);
    if (job->samples > 0) {
        ADD_STEP(builder, filter, *job, ferry_detail_min_size(tiles, most_groups), parts);
    }
    if (builder->on_groups && suits_one_group(job)) {
        job->parts = 1;
        FERRY_DETAIL_ADD_GPU_STEP(builder, narrow_on_groups, *job, 1, 0);
        return;
    }
    size_t index_bits = (size_t)__builtin_popcountll(whole_input(*job).last.index);
    for (size_t left = ferry_detail_divide_up(KEY_BITS, digit_bits) +
                       ferry_detail_divide_up(index_bits, digit_bits);
         left > 0; left--) {
        ADD_STEP(builder, count, *job, groups, parts);
    }
    ADD_STEP(builder, collect, *job, groups, parts);
}

/* The list has half the input's bytes. */
static size_t list_capacity_for(size_t n) {
    return n * sizeof(word) / (2 * sizeof(size_t));
}

static void add_ranked(ferry_detail_builder *builder, search job) {
    size_t most = job.n;
    if (job.n > most_to_rank(builder)) {
        job.progress = (uintptr_t)ferry_detail_builder_workspace(builder).memory;
        job.slack = most_to_rank(builder) / 4;
        most = (job.wants_one ? 1 : job.k) + job.slack;
        job.list_capacity = list_capacity_for(job.n);
        job.list = (uintptr_t)ferry_make_arena(builder, job.list_capacity, sizeof(size_t)).memory;
        job.indices = (uintptr_t)ferry_detail_builder_scratch(builder, most, sizeof(size_t));
        job.keys = (uintptr_t)ferry_detail_builder_scratch(builder, most, sizeof(word));
        add_search(builder, &job);
    }
    size_t groups = ferry_detail_min_size(ferry_detail_divide_up(most, threads / 32),
                                          (size_t)8 * builder->compute_units);
    ADD_STEP(builder, order, job, groups, 1);
}

/* Writes the results from `first` up to `job.k`. The sort by value is stable, so it keeps the order
 * of the indices. */
static void add_sorted_part(ferry_detail_builder *builder, search job, size_t first,
                            ferry_arena arena, bool descending, pair_sort *sort) {
    job.continues = first > 0;
    add_search(builder, &job);
    ferry_queue *queue = builder->queue;
    word *values = (word *)job.values_out + first;
    size_t *indices = (size_t *)job.indices, count = job.k - first;
    unsigned index_bits = (unsigned)__builtin_popcountll(whole_input(job).last.index);
    FERRY_NEST(builder, arena,
               ferry_sort_ex(queue, indices, indices, count,
                             (ferry_sort_options){.bits = ferry_bits(0, index_bits)}));
    FERRY_NEST(builder, arena,
               ferry_gather(queue, values, (const word *)job.in, indices, job.n, count));
    FERRY_NEST(builder, arena,
               sort(queue, values, indices, values, indices, count, sizeof *indices,
                    (ferry_sort_options){.descending = descending}));
}

/* A part is as long as scratch of the input's size allows. That is too long to be sampled, so its
 * bucket comes from the whole input, and ends where the next part starts. */
static void add_sorted(ferry_detail_builder *builder, search job, bool descending,
                       pair_sort *sort) {
    enum { cell = sizeof(word) + sizeof(size_t), for_each = 3 * cell, never_cut = 1 << 14 };
    size_t k = job.k, longest = job.n * sizeof(word) / for_each;
    longest = ferry_detail_min_size(longest > never_cut ? longest : never_cut, k);
    job.list_capacity = list_capacity_for(job.n);
    size_t sort_bytes = ferry_detail_radix_scratch_bytes(builder, longest, cell);
    size_t list_bytes = job.list_capacity * sizeof(size_t);
    const ferry_arena arena =
        ferry_make_arena(builder, list_bytes > sort_bytes ? list_bytes : sort_bytes, 1);
    job.list = (uintptr_t)arena.memory;
    /* The sorts between the searches write to the workspace. */
    job.progress = (uintptr_t)ferry_detail_builder_scratch(builder, 1, sizeof(progress));
    if (job.indices_out == 0) {
        job.indices = (uintptr_t)ferry_detail_builder_scratch(builder, longest, sizeof(size_t));
    }
    for (size_t first = 0; first < k; first += longest) {
        job.k = ferry_detail_min_size(first + longest, k);
        if (job.indices_out != 0) {
            job.indices = job.indices_out + first * sizeof(size_t);
        }
        add_sorted_part(builder, job, first, arena, descending, sort);
    }
}

static void check_arrays(ferry_detail_builder *builder, ferry_detail_array values,
                         ferry_detail_array indices, size_t k, const word *in, size_t n) {
    const ferry_detail_array input = FERRY_DETAIL_ARRAY(in);
    ferry_detail_builder_check(builder, input, n);
    ferry_detail_builder_check_apart(builder, values, k, input, n, ferry_detail_share_start);
    ferry_detail_builder_check_apart(builder, indices, k, input, n, ferry_detail_share_nothing);
    ferry_detail_builder_check_apart(builder, values, k, indices, k, ferry_detail_share_nothing);
}

static ferry_detail_array optional(const char *name, const size_t *pointer) {
    return (ferry_detail_array){pointer != NULL ? name : NULL, pointer, sizeof *pointer,
                                sizeof *pointer};
}

static word flip_for(bool is_signed, bool descending) {
    word sign = (word)((word)is_signed << (KEY_BITS - 1));
    return descending ? sign ^ (word)-1 : sign;
}

static ferry_status top_k(ferry_queue *queue, word *values, size_t *indices, const word *in,
                          size_t n, size_t k, bool is_signed, bool descending, pair_sort *sort) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_top_k", queue);
    if (k > n) {
        ferry_detail_builder_fail(&builder, FERRY_ERR_BOUNDS,
                                  "k is %zu; use at most n, which is %zu", k, n);
    }
    const ferry_detail_array out = FERRY_DETAIL_ARRAY(values);
    ferry_detail_builder_check_output(&builder, out, k);
    ferry_detail_builder_check_output(&builder, optional("indices", indices), k);
    check_arrays(&builder, out, optional("indices", indices), k, in, n);
    if (builder.status != FERRY_OK || k == 0) {
        return ferry_detail_builder_submit(&builder);
    }
    word *apart = values == in ? ferry_detail_builder_scratch(&builder, k, sizeof *values) : values;
    const search job = {.in = (uintptr_t)in,
                        .values_out = (uintptr_t)apart,
                        .indices_out = (uintptr_t)indices,
                        .n = n,
                        .k = k,
                        .flip = flip_for(is_signed, descending)};
    if (k <= most_to_rank(&builder)) {
        add_ranked(&builder, job);
    } else {
        add_sorted(&builder, job, descending, sort);
    }
    ferry_detail_builder_copy(&builder, values, apart, k * sizeof *values);
    return ferry_detail_builder_submit(&builder);
}

static ferry_status nth_element(ferry_queue *queue, word *value, size_t *index, const word *in,
                                size_t n, size_t position, bool is_signed) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_nth_element", queue);
    if (position >= n) {
        ferry_detail_builder_fail(&builder, FERRY_ERR_BOUNDS,
                                  "position is %zu; use one below n, which is %zu", position, n);
    }
    const ferry_detail_array out = FERRY_DETAIL_ARRAY(value);
    check_arrays(&builder, out, optional("index", index), 1, in, n);
    search job = {.in = (uintptr_t)in,
                  .n = n,
                  .k = position + 1,
                  .flip = flip_for(is_signed, false),
                  .wants_one = true};
    word *result = (word *)ferry_detail_builder_result(&builder, out);
    word *apart = result == in ? ferry_detail_builder_scratch(&builder, 1, sizeof *value) : result;
    job.values_out = (uintptr_t)apart;
    if (index != NULL) {
        job.indices_out = ferry_detail_builder_result(&builder, optional("index", index));
    }
    if (builder.status == FERRY_OK) {
        add_ranked(&builder, job);
        ferry_detail_builder_copy(&builder, result, apart, sizeof *value);
    }
    return ferry_detail_builder_submit(&builder);
}

#define DEFINE_AS(suffix, is_signed)                                                               \
    ferry_status ferry_detail_top_k_##suffix(ferry_queue *queue, void *values, size_t *indices,    \
                                             const void *in, size_t n, size_t k,                   \
                                             ferry_top_k_options options) {                        \
        return top_k(queue, values, indices, in, n, k, is_signed, !options.smallest,               \
                     ferry_detail_sort_pairs_##suffix);                                            \
    }                                                                                              \
    ferry_status ferry_detail_nth_element_##suffix(ferry_queue *queue, void *value, size_t *index, \
                                                   const void *in, size_t n, size_t position) {    \
        return nth_element(queue, value, index, in, n, position, is_signed);                       \
    }
#define DEFINE(suffix, is_signed) DEFINE_AS(suffix, is_signed)

#if IS_FLOAT
DEFINE(FERRY_DETAIL_JOIN(f, KEY_BITS), false)
#else
DEFINE(FERRY_DETAIL_JOIN(i, KEY_BITS), true)
DEFINE(FERRY_DETAIL_JOIN(u, KEY_BITS), false)
#endif
