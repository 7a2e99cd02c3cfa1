/** @file
 * A template that combines each element of an array with the one before it.
 *
 *     #define FERRY_NAME growth
 *     #define FERRY_TYPE double
 *     #define FERRY_OPERATOR(earlier, later) ((later) / (earlier))
 *     #include <ferry/algo/adjacent.h>
 *
 *     growth(queue, prices, prices, n);
 *
 * Define the parameters, then include this header, which undefines them. A function may be a macro.
 *
 * | Parameter      | Is                                                                           |
 * | -------------- | ---------------------------------------------------------------------------- |
 * | FERRY_NAME     | the name of the static function to define                                    |
 * | FERRY_TYPE     | the type of the elements                                                     |
 * | FERRY_OPERATOR | optional: `TYPE operator(TYPE earlier, TYPE later)`; by default it subtracts |
 *
 * The instance is this function, and `name_ex`, which takes a further ferry_adjacent_options:
 *
 *     ferry_status name(ferry_queue *, TYPE *out, const TYPE *in, size_t n);
 *
 * It sets `out[0]` to `in[0]`, and every other `out[i]` to `operator(in[i - 1], in[i])`. The
 * operator need not be associative, and sees no other pairs. Otherwise it works and fails like
 * ferry_adjacent_difference().
 */
#define FERRY_DETAIL_NEEDS FERRY_DETAIL_P_TYPE
#define FERRY_DETAIL_OPTIONS FERRY_DETAIL_P_OPERATOR
#include <ferry/detail/algo/common/begin.h>

#include <ferry/adjacent.h>
#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/detail/arch/tuning/adjacent.h>

typedef FERRY_TYPE FERRY_DETAIL_VALUE;

/* In place, a first launch saves the element before each tile, which another tile overwrites. */
typedef struct {
    FERRY_DETAIL_VALUE *out;
    const FERRY_DETAIL_VALUE *in;
    const size_t *count;
    size_t n;
    uintptr_t edges; /* or 0; not the user's pointer, to be checked */
    bool saves_edges;
    ferry_detail_kernel_error count_error;
} FERRY_DETAIL_JOB;

enum {
    FERRY_DETAIL_MY(threads) = FERRY_DETAIL_ADJACENT_THREADS,
    FERRY_DETAIL_MY(pack) = FERRY_DETAIL_PER_PACK(sizeof(FERRY_DETAIL_VALUE)),
    FERRY_DETAIL_MY(loads) = sizeof(FERRY_DETAIL_VALUE) <= 16 ? FERRY_DETAIL_ADJACENT_LOADS : 1,
    FERRY_DETAIL_MY(stride) = FERRY_DETAIL_MY(threads) * FERRY_DETAIL_MY(pack),
    FERRY_DETAIL_MY(tile) = FERRY_DETAIL_MY(stride) * FERRY_DETAIL_MY(loads),
    FERRY_DETAIL_MY(core_tile) = FERRY_DETAIL_ADJACENT_CORE_ELEMENTS
};

#ifdef FERRY_OPERATOR
#define FERRY_DETAIL_ONE_PATH
#include <ferry/detail/algo/common/operator.h>
#else
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(combine)(FERRY_DETAIL_VALUE earlier,
                                                                FERRY_DETAIL_VALUE later) {
    later -= earlier;
    return later;
}
#endif

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(save_edge)(FERRY_DETAIL_JOB job, size_t part,
                                                    size_t tile) {
    if (part > 0 && part * tile < job.n) {
        ((FERRY_DETAIL_VALUE *)job.edges)[part] = job.in[part * tile - 1];
    }
}

/* The element before `at`, which is in tile `part`. Element 0 gets itself. */
FERRY_DETAIL_INLINE FERRY_DETAIL_VALUE FERRY_DETAIL_MY(before)(FERRY_DETAIL_JOB job, size_t at,
                                                               size_t part, size_t tile) {
    if (job.edges != 0 && at == part * tile && part > 0) {
        return ((const FERRY_DETAIL_VALUE *)job.edges)[part];
    }
    return job.in[at - (at > 0)];
}

/* A tile that is whole and aligned. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(by_packs)(ferry_item it, FERRY_DETAIL_JOB job,
                                                   size_t part) {
    size_t first =
        part * FERRY_DETAIL_MY(tile) + (size_t)ferry_local_rank(it) * FERRY_DETAIL_MY(pack);
    FERRY_DETAIL_VALUE packs[FERRY_DETAIL_MY(loads)][FERRY_DETAIL_MY(pack)];
    FERRY_DETAIL_VALUE earlier[FERRY_DETAIL_MY(loads)];
    FERRY_DETAIL_UNROLL
    for (size_t load = 0; load < FERRY_DETAIL_MY(loads); load++) {
        ferry_detail_move_pack(packs[load], job.in + first + load * FERRY_DETAIL_MY(stride),
                               sizeof packs[load], false);
    }
    FERRY_DETAIL_UNROLL
    for (size_t load = 1; load < FERRY_DETAIL_MY(loads); load++) {
        earlier[load] = job.in[first + load * FERRY_DETAIL_MY(stride) - 1];
    }
    earlier[0] = FERRY_DETAIL_MY(before)(job, first, part, FERRY_DETAIL_MY(tile));
    if (job.edges != 0) {
        ferry_barrier(it);
    }
    FERRY_DETAIL_UNROLL
    for (size_t load = 0; load < FERRY_DETAIL_MY(loads); load++) {
        FERRY_DETAIL_VALUE *pack = packs[load];
        FERRY_DETAIL_UNROLL
        for (size_t k = FERRY_DETAIL_MY(pack) - 1; k > 0; k--) {
            pack[k] = FERRY_DETAIL_MY(combine)(pack[k - 1], pack[k]);
        }
        if (load > 0 || first > 0) {
            pack[0] = FERRY_DETAIL_MY(combine)(earlier[load], pack[0]);
        }
        ferry_detail_move_pack(job.out + first + load * FERRY_DETAIL_MY(stride), pack,
                               sizeof packs[load], true);
    }
}

/* Any tile, in rounds from its end, so that none overwrites what a later round reads. */
FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(by_singles)(ferry_item it, FERRY_DETAIL_JOB job,
                                                     size_t part) {
    FERRY_DETAIL_KEEP_ROLLED
    for (size_t round = FERRY_DETAIL_MY(pack); round-- > 0;) {
        size_t first = part * FERRY_DETAIL_MY(tile) + ferry_local_rank(it) +
                       round * FERRY_DETAIL_MY(loads) * FERRY_DETAIL_MY(threads);
        FERRY_DETAIL_VALUE earlier[FERRY_DETAIL_MY(loads)], later[FERRY_DETAIL_MY(loads)];
        FERRY_DETAIL_ZERO(earlier);
        FERRY_DETAIL_ZERO(later);
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < FERRY_DETAIL_MY(loads); k++) {
            size_t at = first + k * FERRY_DETAIL_MY(threads);
            if (at < job.n) {
                later[k] = job.in[at];
                earlier[k] = FERRY_DETAIL_MY(before)(job, at, part, FERRY_DETAIL_MY(tile));
            }
        }
        if (job.edges != 0) {
            ferry_barrier(it);
        }
        FERRY_DETAIL_UNROLL
        for (size_t k = 0; k < FERRY_DETAIL_MY(loads); k++) {
            size_t at = first + k * FERRY_DETAIL_MY(threads);
            if (at < job.n) {
                job.out[at] = at > 0 ? FERRY_DETAIL_MY(combine)(earlier[k], later[k]) : later[k];
            }
        }
    }
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(groups)(ferry_item it, FERRY_DETAIL_JOB job) {
    size_t part = ferry_group_id(it, 0);
    size_t alignment = ferry_detail_pack_alignment(FERRY_DETAIL_MY(pack) * sizeof *job.in);
    if (ferry_global_id(it, 0) == 0) {
        ferry_detail_check_counted(job.n, job.count, job.count_error);
    }
    job.n = ferry_detail_counted(job.n, job.count);
    if (job.saves_edges) {
        FERRY_DETAIL_MY(save_edge)(job, ferry_global_id(it, 0), FERRY_DETAIL_MY(tile));
    } else if ((part + 1) * FERRY_DETAIL_MY(tile) <= job.n &&
               ferry_detail_is_aligned(job.in, alignment) &&
               ferry_detail_is_aligned(job.out, alignment)) {
        FERRY_DETAIL_MY(by_packs)(it, job, part);
    } else if (part * FERRY_DETAIL_MY(tile) < job.n) {
        FERRY_DETAIL_MY(by_singles)(it, job, part);
    }
}
FERRY_DETAIL_GROUP_KERNEL(FERRY_DETAIL_MY(threads), FERRY_DETAIL_MY(groups), FERRY_DETAIL_JOB);

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(on_core)(FERRY_DETAIL_JOB job, size_t part) {
    size_t tile = FERRY_DETAIL_MY(core_tile), begin = part * tile;
    size_t end = ferry_detail_min_size(begin + tile, job.n);
    if (job.out == job.in) {
        /* Backwards and through one pointer, the vectoriser sees that this is safe. */
        for (size_t i = end - 1; i > begin; i--) {
            job.out[i] = FERRY_DETAIL_MY(combine)(job.out[i - 1], job.out[i]);
        }
    } else {
        for (size_t i = begin + 1; i < end; i++) {
            job.out[i] = FERRY_DETAIL_MY(combine)(job.in[i - 1], job.in[i]);
        }
    }
    FERRY_DETAIL_VALUE earlier = FERRY_DETAIL_MY(before)(job, begin, part, tile);
    job.out[begin] = begin > 0 ? FERRY_DETAIL_MY(combine)(earlier, job.in[begin]) : earlier;
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(cores)(size_t begin, size_t end, FERRY_DETAIL_JOB job) {
    ferry_detail_check_counted(job.n, job.count, job.count_error);
    job.n = ferry_detail_counted(job.n, job.count);
    for (size_t part = begin; part < end && part * FERRY_DETAIL_MY(core_tile) < job.n; part++) {
        if (job.saves_edges) {
            FERRY_DETAIL_MY(save_edge)(job, part, FERRY_DETAIL_MY(core_tile));
        } else {
            FERRY_DETAIL_MY(on_core)(job, part);
        }
    }
}
FERRY_DETAIL_CPU_KERNEL(FERRY_DETAIL_MY(cores), FERRY_DETAIL_JOB);

FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add_launch)(ferry_detail_builder *builder,
                                                        FERRY_DETAIL_JOB job, size_t parts) {
    if (builder->on_groups) {
        FERRY_DETAIL_ADD_GPU_STEP(
            builder, FERRY_DETAIL_MY(groups), job,
            job.saves_edges ? ferry_detail_divide_up(parts, FERRY_DETAIL_MY(threads)) : parts, 0);
    } else {
        FERRY_DETAIL_ADD_CPU_STEP(builder, FERRY_DETAIL_MY(cores), job, parts, parts == 1);
    }
}

FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_MY(enqueue)(const char *call, ferry_queue *queue,
                                                             FERRY_DETAIL_VALUE *out,
                                                             const FERRY_DETAIL_VALUE *in, size_t n,
                                                             ferry_adjacent_options options) {
    const ferry_detail_array output = FERRY_DETAIL_ARRAY(out), input = FERRY_DETAIL_ARRAY(in),
                             count = FERRY_DETAIL_ARRAY(options.count);
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, call, queue);
    ferry_detail_builder_check_output(&builder, output, n);
    ferry_detail_builder_check(&builder, input, n);
    ferry_detail_builder_check_count(&builder, options.count);
    ferry_detail_builder_check_apart(&builder, output, n, input, n, ferry_detail_share_in_place);
    ferry_detail_builder_check_apart(&builder, output, n, count, options.count != NULL,
                                     ferry_detail_share_nothing);
    FERRY_DETAIL_JOB job = {out,
                            in,
                            options.count,
                            n,
                            0,
                            false,
                            ferry_detail_builder_count_error(&builder, options.count)};
    size_t parts = ferry_detail_divide_up(n, builder.on_groups ? FERRY_DETAIL_MY(tile)
                                                               : FERRY_DETAIL_MY(core_tile));
    if (out == in && n > 0) {
        job.edges = (uintptr_t)ferry_detail_builder_scratch(&builder, parts, sizeof *in);
    }
    if (out == in && parts > 1) {
        job.saves_edges = true;
        FERRY_DETAIL_MY(add_launch)(&builder, job, parts);
        job.saves_edges = false;
    }
    FERRY_DETAIL_MY(add_launch)(&builder, job, parts);
    return ferry_detail_builder_submit(&builder);
}

FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_NAMED(_ex)(ferry_queue *queue,
                                                            FERRY_DETAIL_VALUE *out,
                                                            const FERRY_DETAIL_VALUE *in, size_t n,
                                                            ferry_adjacent_options options) {
    return FERRY_DETAIL_MY(enqueue)(FERRY_DETAIL_STRING(FERRY_NAME), queue, out, in, n, options);
}

FERRY_DETAIL_GENERATED ferry_status FERRY_NAME(ferry_queue *queue, FERRY_DETAIL_VALUE *out,
                                               const FERRY_DETAIL_VALUE *in, size_t n) {
    return FERRY_DETAIL_NAMED(_ex)(queue, out, in, n, ferry_detail_adjacent_defaults());
}

#include <ferry/detail/algo/common/end.h>
