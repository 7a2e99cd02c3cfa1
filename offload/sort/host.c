#include "sort/host.h"

#include "common/scalar.h"
#include "common/scratch_copy.h"

#include <ferry/detail/algo/common/support.h>
#include <ferry/detail/arch/tuning/sort.h>

ferry_bit_range ferry_bits(unsigned begin, unsigned end) {
    return (ferry_bit_range){{true, begin, end}};
}

ferry_sort_options ferry_detail_sort_defaults(void) {
    return (ferry_sort_options){0};
}

static uintptr_t scratch_for(ferry_detail_builder *builder, size_t n, size_t size) {
    return size == 0 ? 0 : (uintptr_t)ferry_detail_builder_scratch(builder, n, size);
}

uint32_t ferry_detail_radix_prepare(ferry_detail_builder *builder, ferry_detail_radix_job *job,
                                    size_t key_size, size_t value_size) {
    uint32_t passes = ferry_detail_radix_digits(*job);
    if (passes == 0) {
        return 1;
    }
    job->in_place =
        job->keys_out == job->keys_in || (value_size != 0 && job->values_out == job->values_in);
    passes += job->in_place && passes % 2 == 1;
    if (passes > 1 && job->odd.keys == 0) {
        job->odd.keys = scratch_for(builder, job->n, key_size);
        job->odd.values = scratch_for(builder, job->n, value_size);
    }
    job->even = (ferry_detail_radix_arrays){(uintptr_t)job->keys_out, (uintptr_t)job->values_out};
    if (passes > 2 && job->keys_out == NULL) {
        /* Until the last move, an output of wide indices has room to spare. */
        if (!job->widens) {
            job->even.keys = scratch_for(builder, job->n, key_size);
        } else if (key_size + value_size <= sizeof(size_t)) {
            job->even_keys_follow_values = true;
        } else {
            job->even.keys = (uintptr_t)job->values_out;
            job->even.values = scratch_for(builder, job->n, value_size);
        }
    }
    return passes;
}

size_t ferry_detail_radix_scratch_bytes(const ferry_detail_builder *builder, size_t n,
                                        size_t cell_bytes) {
    size_t parts =
        builder->on_groups
            ? 0
            : ferry_detail_min_size(builder->threads,
                                    ferry_detail_divide_up(n, FERRY_DETAIL_RADIX_PART_KEYS));
    size_t for_a_digit = (FERRY_DETAIL_RADIX_GATHERED_KEYS * (cell_bytes + 1)) + sizeof(size_t);
    return (n * (cell_bytes + 1)) + (parts * ferry_detail_radix * for_a_digit);
}

static ferry_detail_array count_array(const size_t *count) {
    return (ferry_detail_array){"options.count", count, sizeof *count, _Alignof(size_t)};
}

static ferry_detail_array key_array(const char *name, const void *keys, ferry_detail_type type) {
    return (ferry_detail_array){name, keys, ferry_type_size(type), ferry_type_size(type)};
}

void ferry_radix_check_output(ferry_detail_builder *builder, ferry_detail_array out,
                              size_t out_count, ferry_detail_array in, size_t in_count,
                              const size_t *count, ferry_detail_sharing allowed) {
    ferry_detail_builder_check_output(builder, out, out_count);
    ferry_detail_builder_check_apart(builder, out, out_count, in, in_count, allowed);
    ferry_detail_builder_check_apart(builder, out, out_count, count_array(count), count != NULL,
                                     ferry_detail_share_nothing);
}

static void read_bits(ferry_detail_builder *builder, ferry_detail_radix_job *job,
                      ferry_bit_range bits, unsigned width) {
    unsigned begin = bits.detail.given ? bits.detail.begin : 0;
    unsigned end = bits.detail.given ? bits.detail.end : width;
    if (begin > end || end > width) {
        ferry_detail_builder_fail(builder, FERRY_ERR_ARGUMENT,
                                  "options.bits is [%u, %u); use a range within the key's [0, %u)",
                                  begin, end, width);
    } else if (job->is_float && begin != end && end - begin != width) {
        ferry_detail_builder_fail(
            builder, FERRY_ERR_ARGUMENT,
            "options.bits is [%u, %u); use all of a float's bits, or sort integers", begin, end);
    } else if (begin != end) {
        job->begin_bit = begin;
        job->end_bit = end;
    }
}

ferry_detail_radix_job ferry_detail_begin_sort(ferry_detail_builder *builder,
                                               ferry_detail_array keys, ferry_detail_type type,
                                               size_t n, ferry_sort_options options) {
    unsigned width = 8 * (unsigned)ferry_type_size(type);
    uint64_t sign = type <= ferry_detail_type_i64 ? (uint64_t)1 << (width - 1) : 0;
    ferry_detail_radix_job job = {.keys_in = keys.pointer,
                                  .n = n,
                                  .count = options.count,
                                  .flip = options.descending ? ~sign : sign,
                                  .is_float = type >= ferry_detail_type_f32};
    read_bits(builder, &job, options.bits, width);
    ferry_detail_builder_check(builder, keys, n);
    ferry_detail_builder_check(builder, count_array(options.count), options.count != NULL);
    return job;
}

static bool has_work(const ferry_detail_builder *builder, size_t n) {
    return n > 0 && builder->status == FERRY_OK;
}

ferry_status ferry_radix_sort(ferry_queue *queue, void *out, const void *in, size_t n,
                              ferry_sort_options options, ferry_detail_type type,
                              ferry_detail_radix_instance *instance) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_sort", queue);
    ferry_detail_array keys = key_array("in", in, type);
    ferry_detail_radix_job job = ferry_detail_begin_sort(&builder, keys, type, n, options);
    job.keys_out = out;
    ferry_radix_check_output(&builder, key_array("out", out, type), n, keys, n, job.count,
                             ferry_detail_share_in_place);
    if (has_work(&builder, n)) {
        instance(&builder, job);
    }
    return ferry_detail_builder_submit(&builder);
}

/* Kernels move a value as one word, but a struct may be aligned to less than its size. */
static void add_pairs(ferry_detail_builder *builder, ferry_detail_radix_job job, size_t size,
                      ferry_detail_radix_instance *instance) {
    void *out = job.values_out;
    if (((uintptr_t)job.values_in | (uintptr_t)out) % size == 0) {
        instance(builder, job);
        return;
    }
    void *copy = ferry_scratch_copy(builder, job.values_in, job.n, size);
    bool keeps_a_tail = job.count != NULL && out != job.values_in;
    job.values_in = copy;
    job.values_out = keeps_a_tail ? ferry_scratch_copy(builder, out, job.n, size) : copy;
    instance(builder, job);
    ferry_detail_builder_copy(builder, out, job.values_out, job.n * size);
}

ferry_status ferry_radix_sort_pairs(ferry_queue *queue, void *keys_out, void *values_out,
                                    const void *keys_in, const void *values_in, size_t n,
                                    size_t value_size, ferry_sort_options options,
                                    ferry_detail_type type, ferry_radix_pairs instances) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_sort_pairs", queue);
    if (value_size != sizeof(uint32_t) && value_size != sizeof(uint64_t)) {
        ferry_detail_builder_fail(&builder, FERRY_ERR_ARGUMENT,
                                  "a value has %zu bytes; use 4 or 8, or ferry_argsort()",
                                  value_size);
        return ferry_detail_builder_submit(&builder);
    }
    const ferry_detail_array in[] = {key_array("keys_in", keys_in, type),
                                     {"values_in", values_in, value_size, 1}};
    const ferry_detail_array out[] = {key_array("keys_out", keys_out, type),
                                      {"values_out", values_out, value_size, 1}};
    ferry_detail_radix_job job = ferry_detail_begin_sort(&builder, in[0], type, n, options);
    job.keys_out = keys_out;
    job.values_in = values_in;
    job.values_out = values_out;
    ferry_detail_builder_check(&builder, in[1], n);
    for (size_t i = 0; i < 2; i++) {
        ferry_radix_check_output(&builder, out[i], n, in[i], n, job.count,
                                 ferry_detail_share_in_place);
        ferry_detail_builder_check_apart(&builder, out[i], n, in[1 - i], n,
                                         ferry_detail_share_nothing);
    }
    ferry_detail_builder_check_apart(&builder, out[0], n, out[1], n, ferry_detail_share_nothing);
    if (has_work(&builder, n)) {
        add_pairs(&builder, job, value_size,
                  value_size == sizeof(uint32_t) ? instances.narrow : instances.wide);
    }
    return ferry_detail_builder_submit(&builder);
}

size_t ferry_detail_order_index_size(size_t n) {
    return n <= UINT32_MAX ? sizeof(uint32_t) : sizeof(size_t);
}

void ferry_radix_add_indexed(ferry_detail_builder *builder, ferry_detail_radix_job job,
                             ferry_radix_pairs instances) {
    if (has_work(builder, job.n)) {
        job.widens = ferry_detail_order_index_size(job.n) == sizeof(uint32_t);
        (job.widens ? instances.narrow : instances.wide)(builder, job);
    }
}

ferry_status ferry_radix_argsort(ferry_queue *queue, size_t *indices, const void *keys, size_t n,
                                 ferry_sort_options options, ferry_detail_type type,
                                 ferry_radix_pairs instances) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "ferry_argsort", queue);
    ferry_detail_array in = key_array("keys", keys, type);
    ferry_detail_radix_job job = ferry_detail_begin_sort(&builder, in, type, n, options);
    job.values_out = indices;
    ferry_radix_check_output(&builder, (ferry_detail_array)FERRY_DETAIL_ARRAY(indices), n, in, n,
                             job.count, ferry_detail_share_nothing);
    ferry_radix_add_indexed(&builder, job, instances);
    return ferry_detail_builder_submit(&builder);
}

bool ferry_detail_plan_order(ferry_detail_builder *builder, ferry_detail_radix_job *job,
                             const ferry_detail_order_call *call) {
    size_t n = call->n;
    *job = ferry_detail_begin_sort(builder, call->in, call->key_type, n, call->options);
    ferry_radix_check_output(builder, call->out, n, call->in, n, job->count,
                             ferry_detail_share_in_place);
    if (!has_work(builder, n)) {
        return false;
    }
    void *keys = ferry_detail_builder_scratch(builder, n, ferry_type_size(call->key_type));
    job->keys_in = keys;
    /* The sorted keys are of no use, but from the third pass on their array saves another. */
    job->keys_out = ferry_detail_radix_digits(*job) > 2 ? keys : NULL;
    job->values_out = ferry_detail_builder_scratch(builder, n, ferry_detail_order_index_size(n));
    return builder->status == FERRY_OK;
}

void ferry_radix_add_order(ferry_detail_builder *builder, ferry_detail_radix_job job,
                           ferry_radix_pairs instances) {
    bool is_narrow = ferry_detail_order_index_size(job.n) == sizeof(uint32_t);
    (is_narrow ? instances.narrow : instances.wide)(builder, job);
}
