/* How merges, merge sorts and segmented sorts divide their work, whatever the type of their keys.
 *
 * The output is cut into tiles. A sort first sorts each tile. A segment that lies in several tiles
 * then takes passes, each of which merges its runs in pairs, between `out` and a spare array. It
 * starts in the array that makes it end in `out`, so no pass touches a segment that is finished. A
 * plain sort has one segment, and a merge is one pass.
 *
 * A built-in segmented sort leaves a *huge* segment, of which there is at most one, to the radix
 * sort. */
#ifndef FERRY_DETAIL_ALGO_MERGE_PLAN_H
#define FERRY_DETAIL_ALGO_MERGE_PLAN_H

#include <ferry/detail/algo/common/group_support.h>
#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/detail/algo/common/offsets.h>
#include <ferry/detail/algo/common/resident.h>
#include <ferry/detail/arch/tuning/merge.h>

/* For a loop over an item's share. A CPU's compiler would unroll it unasked, and take long. */
#if FERRY_DETAIL_ON_GPU
#define FERRY_DETAIL_OVER_SHARE FERRY_DETAIL_UNROLL
#else
#define FERRY_DETAIL_OVER_SHARE _Pragma("clang loop unroll(disable) vectorize(disable)")
#endif

typedef enum ferry_detail_merge_kind {
    ferry_detail_kind_merge,
    ferry_detail_kind_merge_sort,
    ferry_detail_kind_segmented_sort
} ferry_detail_merge_kind;

/* Arguments. `values` has no name if there are none. */
typedef struct ferry_detail_pair_arrays {
    ferry_detail_array keys, values;
} ferry_detail_pair_arrays;

struct ferry_detail_merge_plan;

/* The input of a sort is `a`. */
typedef struct ferry_detail_merge_call {
    const char *name;
    ferry_detail_pair_arrays out, a, b;
    size_t a_count, b_count;
    const size_t *count;
    ferry_detail_offsets offsets;
    size_t segments;
    bool is_builtin; /* and so takes values of only 4 or 8 bytes, at any alignment */
    /* Adds the steps that sort a huge segment, or is NULL. */
    void (*sort_huge)(ferry_detail_builder *builder, const struct ferry_detail_merge_plan *plan,
                      const struct ferry_detail_merge_call *call);
    uint64_t radix_flip;
} ferry_detail_merge_call;

typedef struct ferry_detail_pairs {
    char *keys, *values;
} ferry_detail_pairs;

/* Where a tile starts, and the segment that is cut there. `passes` is 0 if none is, or it
 * `is_huge`. */
typedef struct ferry_detail_cut {
    size_t start, begin, end, first_tile;
    uint32_t passes;
    bool is_huge;
} ferry_detail_cut;

/* The `count` outputs from `first` on, of the merge of [begin, middle) and [middle, end). */
typedef struct ferry_detail_piece {
    size_t begin, middle, end, first;
    size_t left; /* where it starts in the earlier run, once that has been searched for */
    uint32_t count;
    bool to_spare;
} ferry_detail_piece;

typedef struct ferry_detail_segment_marks {
    uint32_t disordered; /* the offsets decrease or pass n, so there are no segments */
    uint32_t passes;     /* the most that any segment needs */
    size_t huge_begin, huge_count;
} ferry_detail_segment_marks;

typedef struct ferry_detail_merge_plan {
    ferry_detail_pairs out, spare, a, b;
    size_t n, a_count, tiles;
    const size_t *count;
    ferry_detail_kernel_error count_error;
    ferry_detail_piece *pieces;
    uint32_t stride; /* from one tile to the next */
    uint32_t slack;  /* how much earlier a tile may start, so as not to cut a segment */
    uint32_t pass, value_size;

    ferry_detail_offsets offsets;
    size_t segments;
    size_t longest; /* of the segments that are merged; any longer one is huge */
    ferry_detail_cut *cuts;
    ferry_detail_segment_marks *marks;
    uint32_t *heads; /* a bit for each element that begins a segment */
} ferry_detail_merge_plan;

/* Begins a call, checks the call and takes its scratch. A GPU's tile holds `capacity` elements.
 * Returns whether there are steps to add. */
FERRY_DETAIL_API bool ferry_detail_plan_merge(ferry_detail_builder *builder,
                                              ferry_detail_merge_plan *plan, ferry_queue *queue,
                                              const ferry_detail_merge_call *call,
                                              ferry_detail_merge_kind kind, uint32_t capacity);

/* Submits the call that ferry_detail_plan_merge() began with a plan of all zeros. */
FERRY_DETAIL_API ferry_status ferry_detail_finish_merge(ferry_detail_builder *builder,
                                                        const ferry_detail_merge_plan *plan,
                                                        const ferry_detail_merge_call *call);

/* Adds the steps that fill a segmented sort's cuts, marks and heads. */
FERRY_DETAIL_API void ferry_detail_mark_segments(ferry_detail_builder *builder,
                                                 ferry_detail_merge_plan *plan);

/* As far as the host knows. */
FERRY_DETAIL_GENERATED size_t ferry_detail_longest_segment(const ferry_detail_merge_call *call) {
    return call->offsets.length != 0 ? call->offsets.length : call->a_count + call->b_count;
}

/* The passes that make one run out of `runs`. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_passes_for(size_t runs) {
    return runs > 1 ? 64 - (uint32_t)__builtin_clzll(runs - 1) : 0;
}

/* The tiles at the ends of a huge segment reorder their part of it. If that changes only one of the
 * input's arrays, all its tiles do so, and the radix sort then reads the output. */
FERRY_DETAIL_INLINE bool ferry_detail_is_half_in_place(ferry_detail_merge_plan plan) {
    return (plan.a.keys == plan.out.keys) != (plan.a.values == plan.out.values);
}

/* The most passes that a sort can need. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_most_passes(ferry_detail_merge_plan plan) {
    size_t runs = plan.longest <= plan.slack ? 1 : plan.longest / plan.stride + 2;
    return ferry_detail_passes_for(ferry_detail_min_size(runs, plan.tiles));
}

/* How far `position` lies beyond `start`, as a number from 0 to `most`. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_beyond(size_t position, size_t start, uint32_t most) {
    return position > start ? (uint32_t)ferry_detail_min_size(position - start, most) : 0;
}

/* In a segmented sort, a tile can hold the rest of one long segment and the start of another. */
FERRY_DETAIL_INLINE size_t ferry_detail_piece_count(ferry_detail_merge_plan plan,
                                                    ferry_detail_merge_kind kind) {
    return kind == ferry_detail_kind_segmented_sort ? 2 * plan.tiles : plan.tiles;
}

FERRY_DETAIL_INLINE bool ferry_detail_pass_is_idle(ferry_detail_merge_plan plan,
                                                   ferry_detail_merge_kind kind) {
    return kind == ferry_detail_kind_segmented_sort &&
           (plan.marks->disordered != 0 || plan.marks->passes <= plan.pass);
}

FERRY_DETAIL_INLINE size_t ferry_detail_run_edge(ferry_detail_cut cut, size_t tile, size_t stride) {
    return tile <= cut.first_tile ? cut.begin : ferry_detail_min_size(tile * stride, cut.end);
}

/* Piece `index` of this pass, which may be empty. Those from `plan.tiles` on begin a segment. */
FERRY_DETAIL_INLINE ferry_detail_piece ferry_detail_piece_at(ferry_detail_merge_plan plan,
                                                             ferry_detail_merge_kind kind,
                                                             size_t index) {
    ferry_detail_piece piece = {0, plan.a_count, plan.n, index * plan.stride, 0, 0, false};
    if (kind == ferry_detail_kind_merge) {
        piece.count = ferry_detail_beyond(plan.n, piece.first, plan.stride);
        return piece;
    }
    size_t tile = index;
    ferry_detail_cut cut = {0, 0, 0, 0, 0, false};
    if (kind == ferry_detail_kind_merge_sort) {
        cut.end = ferry_detail_counted(plan.n, plan.count);
        cut.passes = ferry_detail_passes_for(ferry_detail_divide_up(cut.end, plan.stride));
    } else if (index < plan.tiles) {
        cut = plan.cuts[tile];
    } else if (index < 2 * plan.tiles) {
        tile -= plan.tiles;
        cut = plan.cuts[tile + 1];
        cut.passes = cut.first_tile == tile ? cut.passes : 0;
    }
    if (plan.pass < cut.passes) {
        size_t run = (size_t)1 << plan.pass;
        size_t pair = cut.first_tile + ((tile - cut.first_tile) & ~(2 * run - 1));
        piece.begin = ferry_detail_run_edge(cut, pair, plan.stride);
        piece.middle = ferry_detail_run_edge(cut, pair + run, plan.stride);
        piece.end = ferry_detail_run_edge(cut, pair + 2 * run, plan.stride);
        piece.first = ferry_detail_run_edge(cut, tile, plan.stride);
        piece.count = (uint32_t)(ferry_detail_run_edge(cut, tile + 1, plan.stride) - piece.first);
        piece.to_spare = (cut.passes - plan.pass) % 2 == 0;
    }
    return piece;
}

/* A tile that is to be sorted. Positions other than `start` count from there. */
typedef struct ferry_detail_sort_tile {
    size_t start;
    uint32_t count;
    uint32_t sorted_begin, sorted_end; /* the elements outside belong to no segment */
    uint32_t out_begin, out_end;       /* the elements outside go to the spare array */
} ferry_detail_sort_tile;

FERRY_DETAIL_INLINE ferry_detail_sort_tile ferry_detail_whole_tile(ferry_detail_merge_plan plan,
                                                                   size_t index, uint32_t stride) {
    size_t n = ferry_detail_counted(plan.n, plan.count);
    uint32_t count = ferry_detail_beyond(n, index * stride, stride);
    bool to_spare = ferry_detail_passes_for(ferry_detail_divide_up(n, stride)) % 2 == 1;
    ferry_detail_sort_tile tile = {index * stride, count, 0, count, 0, to_spare ? 0 : count};
    return tile;
}

FERRY_DETAIL_INLINE ferry_detail_sort_tile ferry_detail_segmented_tile(ferry_detail_merge_plan plan,
                                                                       size_t index) {
    ferry_detail_cut before = plan.cuts[index], after = plan.cuts[index + 1];
    size_t begin = ferry_detail_offset_at(plan.offsets, 0);
    size_t end = ferry_detail_offset_at(plan.offsets, plan.segments);
    if (plan.marks->disordered != 0) {
        before.start = index * plan.stride;
        after.start = ferry_detail_min_size(before.start + plan.stride, plan.n);
        before.passes = after.passes = 0;
        end = 0;
        if (index == 0) {
            plan.marks->huge_count = 0;
        }
    } else if (before.is_huge && after.is_huge && !ferry_detail_is_half_in_place(plan)) {
        after.start = before.start;
    }
    uint32_t count = (uint32_t)(after.start - before.start);
    ferry_detail_sort_tile tile = {
        before.start,
        count,
        ferry_detail_beyond(begin, before.start, count),
        ferry_detail_beyond(end, before.start, count),
        before.passes % 2 == 1 ? ferry_detail_beyond(before.end, before.start, count) : 0,
        after.passes % 2 == 1 ? ferry_detail_beyond(after.begin, before.start, count) : count};
    return tile;
}

/* Whether each of the 32 elements from `position` on begins a segment. */
FERRY_DETAIL_INLINE uint32_t ferry_detail_heads_from(const uint32_t *heads, size_t position) {
    const uint32_t *words = heads + position / 32;
    return (uint32_t)(((uint64_t)words[1] << 32 | words[0]) >> position % 32);
}

/* Moves an element between registers and an array, in the widest steps that `alignment` allows. */
FERRY_DETAIL_INLINE void ferry_detail_move_element(void *to, const void *from, size_t bytes,
                                                   size_t alignment, bool to_memory) {
#if FERRY_DETAIL_ON_GPU
    size_t step = ferry_detail_min_size(alignment, 16);
    FERRY_DETAIL_UNROLL
    for (size_t at = 0; at < bytes; at += step) {
        ferry_detail_move_pack((char *)to + at, (const char *)from + at, step, to_memory);
    }
#else
    (void)alignment, (void)to_memory;
    __builtin_memcpy(to, from, bytes);
#endif
}

#endif
