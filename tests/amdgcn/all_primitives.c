/* Uses every kernel primitive and the basic templates, so that compiling it for a GPU compiles them
 * all. It is never run. */
#include <ferry/ferry.h>

typedef struct line {
    float scale, shift;
} line;

static inline line then(line f, line g) {
    return (line){f.scale * g.scale, f.shift * g.scale + g.shift};
}

#define FERRY_NAME compose
#define FERRY_TYPE line
#define FERRY_OPERATOR then
#include <ferry/algo/collectives.h>

#define FERRY_NAME sort_lines
#define FERRY_KEY_TYPE float
#define FERRY_VALUE_TYPE line
#define FERRY_MAX_GROUP_SIZE 256
#define FERRY_KEYS_PER_ITEM 2
#include <ferry/algo/group_sort.h>

#define FERRY_NAME compose_all
#define FERRY_TYPE line
#define FERRY_OPERATOR then
#define FERRY_IDENTITY {1, 0}
#include <ferry/algo/reduce.h>

#define FERRY_NAME halve
#define FERRY_TYPE float
#define FERRY_MAP(x) ((x) / 2)
#include <ferry/algo/transform.h>

#define NUMERIC_ATOMICS(cell)                                                                      \
    (ferry_atomic_add(cell, 1), ferry_atomic_min(cell, 2), ferry_atomic_max(cell, 3),              \
     ferry_atomic_exchange(cell, 4), ferry_atomic_compare_swap(cell, 5, 6),                        \
     ferry_store_release(cell, ferry_load_acquire(cell)))

#define ALL_ATOMICS(cell)                                                                          \
    (NUMERIC_ATOMICS(cell), ferry_atomic_and(cell, 7), ferry_atomic_or(cell, 8),                   \
     ferry_atomic_xor(cell, 9))

typedef struct words {
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    uint64_t u64;
    float f32;
    double f64;
} words;

static inline void update(words *cells) {
    ALL_ATOMICS(&cells->i32);
    ALL_ATOMICS(&cells->u32);
    ALL_ATOMICS(&cells->i64);
    ALL_ATOMICS(&cells->u64);
    NUMERIC_ATOMICS(&cells->f32);
    NUMERIC_ATOMICS(&cells->f64);
}

static inline void independent(ferry_item it, words *cells, const line *lines) {
    size_t i = ferry_global_id(it, 0) + ferry_local_id(it, 1) + ferry_group_id(it, 2) +
               ferry_global_size(it, 0) + ferry_local_size(it, 1) + ferry_group_count(it, 2);
    cells[i].f32 = ferry_load_cached(&lines[i]).shift;
    ferry_fence_group();
    update(cells);
    ferry_fence_device();
    cells[i].u32 = 0;
    ferry_fence_system();
}
FERRY_KERNEL(independent, words *, const line *);

static inline void cooperative(ferry_item it, words *out, line *lines) {
    FERRY_SHARED words cells;
    uint64_t *masks = ferry_dynamic_shared(it);
    unsigned rank = ferry_local_rank(it);
    line own = lines[rank];
    update((words *)&cells);
    masks[rank] = ferry_warp_ballot(it, own.scale > 0) ^ ferry_warp_match(it, own);
    ferry_warp_barrier(it);
    own =
        ferry_warp_shuffle_up(it, ferry_warp_shuffle(it, own, masks[rank ^ 1]), ferry_warp_id(it));
    own = ferry_warp_shuffle_xor(it, ferry_warp_shuffle_down(it, own, ferry_warp_count(it)),
                                 ferry_lane(it));
    ferry_barrier(it);
    out[rank] = *(words *)&cells;
    out[rank].u32 = ferry_barrier_count(it, ferry_warp_any(it, own.shift > 0)) +
                    ferry_barrier_any(it, ferry_warp_all(it, own.shift > 1)) +
                    ferry_barrier_all(it, ferry_lane_count(it) == ferry_warp_width(it));
}
FERRY_GROUP_KERNEL(cooperative, words *, line *);

static inline void collective(ferry_item it, words *out, line *lines) {
    words *own = &out[ferry_global_id(it, 0)];
    own->i32 = ferry_warp_reduce(it, own->i32, FERRY_MIN);
    own->u32 = ferry_group_reduce(it, own->u32, FERRY_SUM);
    own->i64 = ferry_warp_scan_inclusive(it, own->i64, FERRY_PRODUCT);
    own->u64 = ferry_warp_scan_exclusive(it, own->u64, FERRY_SUM);
    own->f32 = ferry_group_scan_inclusive(it, own->f32, FERRY_SUM);
    own->f64 = ferry_group_scan_exclusive(it, own->f64, FERRY_MAX);

    line f = ferry_warp_broadcast(it, lines[ferry_global_id(it, 0)], 1);
    line g = compose_warp_scan_exclusive(it, compose_warp_scan_inclusive(it, f),
                                         compose_warp_reduce(it, f));
    line h = compose_group_scan_exclusive(it, compose_group_scan_inclusive(it, g),
                                          compose_group_reduce(it, g));
    float keys[] = {g.scale, h.scale};
    line values[] = {h, ferry_group_broadcast(it, g, 1)};
    if (sort_lines(it, keys, values, own->u32)) {
        lines[ferry_global_id(it, 0)] = then(values[0], values[1]);
    }
}
FERRY_GROUP_KERNEL(collective, words *, line *);

/* It has no shared memory, which the back end can place here only after linking OpenMP's runtime.
 */
static inline void bounded(ferry_item it, float *numbers) {
    numbers[ferry_global_id(it, 0)] =
        ferry_warp_reduce(it, numbers[ferry_global_id(it, 0)], FERRY_SUM);
    ferry_barrier(it);
}
FERRY_GROUP_KERNEL_BOUNDED(256, 2, bounded, float *);

bool launch_all(ferry_queue *queue, ferry_range range, words *cells, line *lines, float *numbers);

bool launch_all(ferry_queue *queue, ferry_range range, words *cells, line *lines, float *numbers) {
    return independent_launch(queue, range, cells, lines) == FERRY_OK &&
           cooperative_launch(queue, range, cells, lines) == FERRY_OK &&
           collective_launch(queue, range, cells, lines) == FERRY_OK &&
           bounded_launch(queue, range, numbers) == FERRY_OK &&
           compose_all(queue, lines, lines, range.global[0]) == FERRY_OK &&
           halve(queue, numbers, numbers, range.global[0]) == FERRY_OK;
}
