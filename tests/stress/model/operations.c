/* The operations on arrays, each as Ferry does it and as a plain loop. All can be recorded. */
#include "copies.h"
#include "model.h"

enum { TILE = 32, MOST_TILED = 8 * TILE };

static inline uint32_t blended(uint32_t old, uint32_t other, uint32_t value, size_t i) {
    return old * 2654435761U + 2 * other + value * (uint32_t)(i + 1);
}

static inline void blend(ferry_item it, uint32_t *to, const uint32_t *from, uint32_t value) {
    size_t i = ferry_global_id(it, 0);
    to[i] = blended(to[i], from[i], value, i);
}
FERRY_KERNEL(blend, uint32_t *, const uint32_t *, uint32_t);

static ferry_status enqueue_blend(ferry_queue *queue, operands on) {
    return blend_launch(queue, ferry_range_1d(on.count), on.to, on.from, on.value);
}

static void model_blend(operands on) {
    for (size_t i = 0; i < on.count; i++) {
        on.to[i] = blended(on.to[i], on.from[i], on.value, i);
    }
}

static ferry_status blend_on_host(void *on) {
    model_blend(*(operands *)on);
    return FERRY_OK;
}

static ferry_status enqueue_host_blend(ferry_queue *queue, operands on) {
    return ferry_enqueue(queue, blend_on_host, &on, sizeof on);
}

static inline void reverse_tiles(ferry_item it, uint32_t *to, const uint32_t *from) {
    FERRY_SHARED uint32_t tile[TILE];
    tile[ferry_local_rank(it)] = from[ferry_global_id(it, 0)];
    ferry_barrier(it);
    to[ferry_global_id(it, 0)] = tile[ferry_local_volume(it) - 1 - ferry_local_rank(it)];
}
FERRY_GROUP_KERNEL(reverse_tiles, uint32_t *, const uint32_t *);

static size_t at_most(size_t value, size_t limit) {
    return value < limit ? value : limit;
}

static ferry_status enqueue_reverse(ferry_queue *queue, operands on) {
    ferry_range range = ferry_range_1d(at_most(on.count, MOST_TILED));
    range.local[0] = TILE;
    return reverse_tiles_launch(queue, range, on.to, on.from);
}

static void model_reverse(operands on) {
    size_t count = at_most(on.count, MOST_TILED);
    for (size_t first = 0; first < count; first += TILE) {
        uint32_t tile[TILE];
        size_t size = at_most(count - first, TILE);
        memcpy(tile, on.from + first, size * sizeof *tile);
        for (size_t i = 0; i < size; i++) {
            on.to[first + i] = tile[size - 1 - i];
        }
    }
}

static ferry_status enqueue_sum(ferry_queue *queue, operands on) {
    return ferry_reduce(queue, on.to, on.from, on.count, FERRY_SUM);
}

static void model_sum(operands on) {
    uint32_t sum = 0;
    for (size_t i = 0; i < on.count; i++) {
        sum += on.from[i];
    }
    *on.to = sum;
}

static ferry_status enqueue_scan(ferry_queue *queue, operands on) {
    return ferry_scan_inclusive_u32(queue, on.to, on.from, on.count, FERRY_SUM);
}

static void model_scan(operands on) {
    for (size_t i = 0; i < on.count; i++) {
        on.to[i] = on.from[i] + (i > 0 ? on.to[i - 1] : 0);
    }
}

static ferry_status enqueue_sort(ferry_queue *queue, operands on) {
    return ferry_sort(queue, on.to, on.from, on.count);
}

static int compare_cells(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void model_sort(operands on) {
    model_copy(on);
    qsort(on.to, on.count, sizeof *on.to, compare_cells);
}

typedef enum reach { ANYWHERE, BY_KERNELS, BY_THE_HOST } reach;
typedef enum source { NO_SOURCE, ANY_SOURCE, OTHER_SOURCE } source;

static const struct {
    enqueuer *enqueue;
    modeller *model;
    reach to, from;
    source source;
} kinds[] = {{enqueue_fill, model_fill, ANYWHERE, ANYWHERE, NO_SOURCE},
             {enqueue_copy, model_copy, ANYWHERE, ANYWHERE, OTHER_SOURCE},
             {enqueue_matrix, model_matrix, ANYWHERE, ANYWHERE, OTHER_SOURCE},
             {enqueue_boxes, model_boxes, ANYWHERE, ANYWHERE, OTHER_SOURCE},
             {enqueue_transposed, model_transposed, ANYWHERE, ANYWHERE, OTHER_SOURCE},
             {enqueue_box_fill, model_box_fill, ANYWHERE, ANYWHERE, NO_SOURCE},
             {enqueue_blend, model_blend, BY_KERNELS, BY_KERNELS, ANY_SOURCE},
             {enqueue_blend, model_blend, BY_KERNELS, BY_KERNELS, NO_SOURCE},
             {enqueue_host_blend, model_blend, BY_THE_HOST, BY_THE_HOST, ANY_SOURCE},
             {enqueue_reverse, model_reverse, BY_KERNELS, BY_KERNELS, ANY_SOURCE},
             {enqueue_sum, model_sum, ANYWHERE, BY_KERNELS, OTHER_SOURCE},
             {enqueue_scan, model_scan, BY_KERNELS, BY_KERNELS, ANY_SOURCE},
             {enqueue_sort, model_sort, BY_KERNELS, BY_KERNELS, ANY_SOURCE}};

static bool is_within(reach needed, const ferry_queue *queue, const array *target) {
    return target->cells && (needed != BY_KERNELS || kernels_reach(queue, target)) &&
           (needed != BY_THE_HOST || host_reaches(target));
}

static size_t draw_offset(player *self, const array *in, size_t count) {
    return draw(self, in->count - count + 1);
}

operation draw_operation(player *self, size_t queue, array *to) {
    for (;;) {
        size_t kind = draw(self, COUNT_OF(kinds));
        array *from = kinds[kind].source == NO_SOURCE ? to : &self->arrays[draw(self, ARRAYS)];
        if (!is_within(kinds[kind].to, self->queues[queue], to) ||
            !is_within(kinds[kind].from, self->queues[queue], from) ||
            (from == to && kinds[kind].source == OTHER_SOURCE)) {
            continue;
        }
        /* A fill of everything would hide an earlier fault. */
        size_t most = at_most(kind == 0 ? to->count / 8 + 1 : to->count, from->count);
        operation step = {.kind = kind, .to = to, .from = from != to ? from : NULL};
        step.count = draw(self, 2) == 0 ? most : 1 + draw(self, most);
        step.to_at = draw_offset(self, to, step.count);
        step.from_at = draw_offset(self, from, step.count);
        step.value = (uint32_t)draw(self, UINT32_MAX);
        return step;
    }
}

operation first_operation(player *self, array *to) {
    return (operation){.to = to, .count = to->count, .value = (uint32_t)draw(self, UINT32_MAX)};
}

ferry_status enqueue_operation(ferry_queue *queue, operation step) {
    uint32_t *to = step.to->cells + step.to_at;
    const uint32_t *from = step.from ? step.from->cells + step.from_at : to;
    return kinds[step.kind].enqueue(queue, (operands){to, from, step.count, step.value});
}

void model_operation(operation step) {
    uint32_t *to = step.to->model + step.to_at;
    const uint32_t *from = step.from ? step.from->model + step.from_at : to;
    kinds[step.kind].model((operands){to, from, step.count, step.value});
}
