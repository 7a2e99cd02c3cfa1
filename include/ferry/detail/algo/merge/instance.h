/* Part of the templates that merge: turns their parameters into one set of names, and defines what
 * finds and merges the pieces of a pass. The includer has defined FERRY_DETAIL_MERGE_KIND.
 *
 * The library's own instances have three further parameters. FERRY_DETAIL_RECODE(key, context) is
 * its own inverse, and gives the key that is compared. FERRY_DETAIL_ANY_VALUES lets a call have
 * values of 4 or 8 bytes, or none. FERRY_DETAIL_TIES_ARE_ALIKE says that nobody can tell equal keys
 * apart. */
#include <ferry/detail/algo/merge/plan.h>

/* NOLINTBEGIN(misc-redundant-expression): the kind is a parameter */
enum {
    FERRY_DETAIL_MY(sorts) = FERRY_DETAIL_MERGE_KIND != ferry_detail_kind_merge,
    FERRY_DETAIL_MY(segmented) = FERRY_DETAIL_MERGE_KIND == ferry_detail_kind_segmented_sort
};
/* NOLINTEND(misc-redundant-expression) */

typedef FERRY_KEY_TYPE FERRY_DETAIL_KEY;
#ifdef FERRY_VALUE_TYPE
typedef FERRY_VALUE_TYPE FERRY_DETAIL_VALUE;
#define FERRY_DETAIL_IF_PAIRS(with, without) with
#define FERRY_DETAIL_PAIRS_PARAMETERS(qualifier, keys, values)                                     \
    qualifier FERRY_DETAIL_KEY *keys, qualifier FERRY_DETAIL_VALUE *values
#define FERRY_DETAIL_PAIRS_ARGUMENTS(keys, values) keys, values
#define FERRY_DETAIL_PAIRS_ARRAYS(keys, values)                                                    \
    {FERRY_DETAIL_ARRAY(keys), FERRY_DETAIL_ARRAY(values)}
#else
typedef char FERRY_DETAIL_VALUE;
#define FERRY_DETAIL_IF_PAIRS(with, without) without
#define FERRY_DETAIL_PAIRS_PARAMETERS(qualifier, keys, values) qualifier FERRY_DETAIL_KEY *keys
#define FERRY_DETAIL_PAIRS_ARGUMENTS(keys, values) keys
#define FERRY_DETAIL_PAIRS_ARRAYS(keys, values) {FERRY_DETAIL_ARRAY(keys), {NULL, NULL, 0, 1}}
#endif

FERRY_DETAIL_ASSERT(sizeof(FERRY_DETAIL_KEY) <= 512, "FERRY_KEY_TYPE may take up 512 bytes");

#ifdef FERRY_CONTEXT
typedef FERRY_CONTEXT FERRY_DETAIL_MY(context);
#define FERRY_DETAIL_CONTEXT_PARAMETER FERRY_CONTEXT context,
#define FERRY_DETAIL_CONTEXT_ARGUMENT context,
#define FERRY_DETAIL_CONTEXT_VALUE context
#else
typedef char FERRY_DETAIL_MY(context);
#define FERRY_DETAIL_CONTEXT_PARAMETER
#define FERRY_DETAIL_CONTEXT_ARGUMENT
#define FERRY_DETAIL_CONTEXT_VALUE 0
#endif

typedef struct {
    ferry_detail_merge_plan plan;
    FERRY_DETAIL_MY(context) context;
} FERRY_DETAIL_JOB;

/* Compares recoded keys. */
FERRY_DETAIL_INLINE FERRY_DETAIL_INLINING bool FERRY_DETAIL_MY(less)(FERRY_DETAIL_JOB ferry_job,
                                                                     FERRY_DETAIL_KEY ferry_a,
                                                                     FERRY_DETAIL_KEY ferry_b) {
    (void)ferry_job;
#if !defined(FERRY_LESS)
    return FERRY_DETAIL_DEFAULT_LESS(ferry_a, ferry_b);
#elif defined(FERRY_CONTEXT)
    return FERRY_LESS(ferry_a, ferry_b, ferry_job.context);
#else
    return FERRY_LESS(ferry_a, ferry_b);
#endif
}

FERRY_DETAIL_INLINE FERRY_DETAIL_KEY FERRY_DETAIL_MY(recode)(FERRY_DETAIL_JOB job,
                                                             FERRY_DETAIL_KEY key) {
#ifdef FERRY_DETAIL_RECODE
    return FERRY_DETAIL_RECODE(key, job.context);
#else
    (void)job;
    return key;
#endif
}

FERRY_DETAIL_INLINE FERRY_DETAIL_KEY FERRY_DETAIL_MY(load_key)(FERRY_DETAIL_JOB job,
                                                               const char *keys, size_t index) {
    FERRY_DETAIL_KEY key;
    ferry_detail_move_element(&key, keys + index * sizeof key, sizeof key, __alignof__(key), false);
    return FERRY_DETAIL_MY(recode)(job, key);
}

FERRY_DETAIL_INLINE void FERRY_DETAIL_MY(store_key)(FERRY_DETAIL_JOB job, char *keys, size_t index,
                                                    FERRY_DETAIL_KEY key) {
    key = FERRY_DETAIL_MY(recode)(job, key);
    ferry_detail_move_element(keys + index * sizeof key, &key, sizeof key, __alignof__(key), true);
}

FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(value_size)(FERRY_DETAIL_JOB job) {
    (void)job;
#ifdef FERRY_DETAIL_ANY_VALUES
    return job.plan.value_size;
#else
    return FERRY_DETAIL_IF_PAIRS(sizeof(FERRY_DETAIL_VALUE), 0);
#endif
}

/* The arrays from element `count` on. */
FERRY_DETAIL_INLINE ferry_detail_pairs FERRY_DETAIL_MY(skip)(FERRY_DETAIL_JOB job,
                                                             ferry_detail_pairs pairs,
                                                             size_t count) {
    pairs.keys += count * sizeof(FERRY_DETAIL_KEY);
    pairs.values += count * FERRY_DETAIL_MY(value_size)(job);
    return pairs;
}

FERRY_DETAIL_INLINE ferry_detail_pairs FERRY_DETAIL_MY(array)(FERRY_DETAIL_JOB job, bool spare,
                                                              size_t position) {
    ferry_detail_pairs pairs = {spare ? job.plan.spare.keys : job.plan.out.keys,
                                spare ? job.plan.spare.values : job.plan.out.values};
    return FERRY_DETAIL_MY(skip)(job, pairs, position);
}

/* The earlier and the later run of a piece, from `position` on. */
FERRY_DETAIL_INLINE ferry_detail_pairs FERRY_DETAIL_MY(left_run)(FERRY_DETAIL_JOB job,
                                                                 ferry_detail_piece piece,
                                                                 size_t position) {
    if (!FERRY_DETAIL_MY(sorts)) {
        return FERRY_DETAIL_MY(skip)(job, job.plan.a, position);
    }
    return FERRY_DETAIL_MY(array)(job, !piece.to_spare, position);
}

FERRY_DETAIL_INLINE ferry_detail_pairs FERRY_DETAIL_MY(right_run)(FERRY_DETAIL_JOB job,
                                                                  ferry_detail_piece piece,
                                                                  size_t position) {
    if (!FERRY_DETAIL_MY(sorts)) {
        return FERRY_DETAIL_MY(skip)(job, job.plan.b, position - piece.middle);
    }
    return FERRY_DETAIL_MY(array)(job, !piece.to_spare, position);
}

/* How far the earlier run has been used up when the output has reached `position`. It stays inside
 * both runs whatever the comparison says. Searches from multiples of `grain` share their first
 * probes, so that the cache has them. */
FERRY_DETAIL_INLINE size_t FERRY_DETAIL_MY(search_path)(FERRY_DETAIL_JOB job,
                                                        ferry_detail_piece piece, size_t position,
                                                        size_t grain) {
    const char *left = FERRY_DETAIL_MY(left_run)(job, piece, piece.begin).keys;
    const char *right = FERRY_DETAIL_MY(right_run)(job, piece, piece.middle).keys;
    size_t merged = position - piece.begin;
    size_t fewest = merged - ferry_detail_min_size(merged, piece.end - piece.middle);
    size_t most = ferry_detail_min_size(merged, piece.middle - piece.begin);
    while (fewest < most) {
        size_t guess = (fewest + most) / 2;
        guess -= guess - guess % grain >= fewest ? guess % grain : 0;
        bool too_many =
            FERRY_DETAIL_MY(less)(job, FERRY_DETAIL_MY(load_key)(job, right, merged - guess - 1),
                                  FERRY_DETAIL_MY(load_key)(job, left, guess));
        most = too_many ? guess : most;
        fewest = too_many ? fewest : guess + 1;
    }
    return piece.begin + fewest;
}

#include <ferry/detail/algo/merge/cpu.h>
#include <ferry/detail/algo/merge/gpu.h>

FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add_pass)(ferry_detail_builder *builder,
                                                      const FERRY_DETAIL_JOB *job) {
    size_t pieces = ferry_detail_piece_count(job->plan, FERRY_DETAIL_MERGE_KIND);
    if (!builder->on_groups) {
        FERRY_DETAIL_ADD_CPU_STEP(builder, FERRY_DETAIL_MY(merge_on_cores), *job, job->plan.tiles,
                                  false);
        return;
    }
    size_t groups = ferry_detail_min_size(
        pieces, FERRY_DETAIL_MY(segmented)
                    ? (size_t)builder->compute_units *
                          FERRY_DETAIL_MERGE_SPARSE_GROUPS_PER_UNIT(job->plan.pass)
                    : SIZE_MAX);
    FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(find_pieces), *job,
                              pieces / FERRY_DETAIL_MY(searchers) + 1, 0);
    FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(merge_on_groups), *job, groups, 0);
}

/* Returns whether there are steps to add. */
FERRY_DETAIL_GENERATED bool FERRY_DETAIL_MY(begin)(ferry_detail_builder *builder,
                                                   FERRY_DETAIL_JOB *job, ferry_queue *queue,
                                                   const ferry_detail_merge_call *call,
                                                   FERRY_DETAIL_MY(context) context) {
    FERRY_DETAIL_ASSERT(FERRY_DETAIL_SAME_TYPE(__typeof__(context), FERRY_DETAIL_MY(context)),
                        "FERRY_CONTEXT is an array; wrap it in a struct");
    FERRY_DETAIL_ZERO(*job);
    __builtin_memcpy((void *)&job->context, (const void *)&context, sizeof job->context);
    return ferry_detail_plan_merge(builder, &job->plan, queue, call, FERRY_DETAIL_MERGE_KIND,
                                   FERRY_DETAIL_MY(capacity));
}
