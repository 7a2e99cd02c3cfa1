/* Makes, verifies and frees a player's arrays. */
#include "model.h"

enum { PAGE_BYTES = 4096 };

bool host_reaches(const array *target) {
    return target->device == ferry_device_find("host");
}

bool kernels_reach(const ferry_queue *queue, const array *target) {
    return target->kind == ARRAY_PINNED || target->kind == ARRAY_PINNED_BY_HAND ||
           target->device == ferry_queue_device(queue);
}

/* Most are small, so that calls and not bytes take the time. A few need many groups or threads. */
static size_t draw_count(player *self) {
    size_t bits = draw(self, 256) == 0 ? 15 + draw(self, 4) : 1 + draw(self, 11);
    return 1 + draw(self, (size_t)1 << bits);
}

static array_kind draw_kind(player *self) {
    static const array_kind common[] = {ARRAY_DEVICE, ARRAY_DEVICE, ARRAY_DEVICE, ARRAY_DEVICE,
                                        ARRAY_PINNED, ARRAY_PINNED, ARRAY_BUFFER, ARRAY_PAGEABLE};
    return draw(self, 64) == 0 && can_pin() ? ARRAY_PINNED_BY_HAND
                                            : common[draw(self, COUNT_OF(common))];
}

/* With no rival, only live blocks can be in the way of an allocation. */
static uint32_t *allocate(player *self, ferry_queue *queue, size_t count, bool pinned) {
    ferry_pool_statistics before;
    succeeded(self, ferry_pool_get_statistics(pinned ? ferry_pinned_pool()
                                                     : ferry_device_pool(ferry_queue_device(queue)),
                                              &before));
    uint32_t *cells = (pinned ? ferry_alloc_pinned : ferry_alloc)(queue, count, sizeof *cells);
    if (!succeeded(self, status_of_pointer(cells)) && self->world->has_one_player &&
        before.live_bytes + count * sizeof *cells + PAGE_BYTES <= before.budget) {
        report(self->world, "memory that fits was refused: %s", ferry_last_error());
    }
    return cells;
}

static uint32_t *obtain(player *self, ferry_queue *queue, array *made) {
    if (made->kind == ARRAY_DEVICE || made->kind == ARRAY_PINNED) {
        return allocate(self, queue, made->count, made->kind == ARRAY_PINNED);
    }
    if (made->kind == ARRAY_BUFFER) {
        made->buffer = ferry_buffer_create(queue, NULL, made->count, sizeof(uint32_t));
        succeeded(self, status_of_pointer(made->buffer));
        return ferry_buffer_device(made->buffer);
    }
    /* The driver pins whole pages. */
    size_t pages = made->count * sizeof(uint32_t) / PAGE_BYTES + 1;
    uint32_t *cells = aligned_alloc(PAGE_BYTES, pages * PAGE_BYTES);
    if (made->kind == ARRAY_PINNED_BY_HAND) {
        succeeded(self, ferry_pin(cells, made->count, sizeof *cells));
    }
    return cells;
}

void make_array(player *self, size_t queue, array *made) {
    ferry_queue *maker = self->queues[queue];
    *made = (array){.kind = draw_kind(self)};
    made->count = draw_count(self);
    bool on_device = made->kind == ARRAY_DEVICE || made->kind == ARRAY_BUFFER;
    made->device = on_device ? ferry_queue_device(maker) : ferry_device_find("host");
    made->cells = obtain(self, maker, made);
    if (!made->cells) {
        return;
    }
    made->model = calloc(made->count, sizeof *made->model);
    if (made->kind == ARRAY_DEVICE) {
        note_use(self, queue, made, true);
    }
    size_t first_user = draw(self, 2) == 0 ? queue : draw(self, QUEUES);
    operation first = first_operation(self, made);
    order_before_use(self, first_user, made, true);
    if (!succeeded(self, enqueue_operation(self->queues[first_user], first))) {
        report(self->world, "a new array was not filled: %s", ferry_last_error());
    }
    note_use(self, first_user, made, true);
    model_operation(first);
}

typedef struct verdict {
    world *world;
    const uint32_t *cells;
    size_t count;
    uint64_t expected;
    array_kind kind;
} verdict;

static uint64_t hash_of(const uint32_t *cells, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = (hash + cells[i] + 1) * 0x9E3779B97F4A7C15;
    }
    return hash;
}

static ferry_status compare(void *argument) {
    const verdict *due = argument;
    if (hash_of(due->cells, due->count) != due->expected) {
        report(due->world, "an array of kind %d with %zu cells differs from its model", due->kind,
               due->count);
    }
    return FERRY_OK;
}

/* In queue order, so that it does not drain the queues. */
void verify_array(player *self, size_t queue, array *target) {
    ferry_queue *reader = self->queues[queue];
    verdict due = {self->world, target->cells, target->count, hash_of(target->model, target->count),
                   target->kind};
    uint32_t *staging = NULL;
    bool writes_host_side = target->kind == ARRAY_BUFFER;
    order_before_use(self, queue, target, writes_host_side);
    if (writes_host_side) {
        succeeded(self, ferry_buffer_to_host(reader, target->buffer));
        succeeded(self, ferry_buffer_part_to_device(reader, target->buffer, due.count / 2,
                                                    due.count / 4));
        due.cells = ferry_buffer_host(target->buffer);
    } else if (!host_reaches(target)) {
        due.cells = staging = allocate(self, reader, target->count, true);
        if (!staging) {
            return;
        }
        succeeded(self, ferry_copy(reader, staging, target->cells, due.count * sizeof *staging));
    }
    succeeded(self, ferry_enqueue(reader, compare, &due, sizeof due));
    succeeded(self, ferry_free(reader, staging));
    note_use(self, queue, target, writes_host_side);
}

void free_array(player *self, size_t queue, array *target) {
    ferry_queue *freer = self->queues[queue];
    order_before_use(self, queue, target, true);
    if (target->kind == ARRAY_DEVICE || target->kind == ARRAY_PINNED) {
        succeeded(self, ferry_free(freer, target->cells));
    } else if (target->kind == ARRAY_BUFFER) {
        succeeded(self, ferry_buffer_destroy(freer, target->buffer));
    } else {
        succeeded(self, target->kind == ARRAY_PAGEABLE ? ferry_queue_wait(freer)
                                                       : ferry_unpin(freer, target->cells));
        free(target->cells);
    }
    free(target->model);
    *target = (array){0};
}
