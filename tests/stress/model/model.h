/* Random programs, compared with a serial model.
 *
 * Each player is a thread with arrays of its own, which it moves over its own queues and those that
 * all players share. It applies each operation at once to a copy of the array in plain memory, and
 * adds an event or a wait only where the documented rules need one. A player's program follows from
 * the seed, except where memory is refused. */
#ifndef TEST_STRESS_MODEL_H
#define TEST_STRESS_MODEL_H

#include "support/test.h"

enum {
    SHARED_QUEUES = 4,
    QUEUES = 8, /* the shared ones, then a player's own */
    ARRAYS = 12,
    GRAPH_STEPS = 6,
    DEVICE_CHOICES = 6,
    MESSAGE_BYTES = 900
};

typedef struct world {
    ferry_device *devices[DEVICE_CHOICES]; /* some more than once */
    ferry_queue *queues[SHARED_QUEUES];
    bool has_budget, has_one_player;
    atomic_size_t refusals;
    atomic_bool failed;
    char failure[MESSAGE_BYTES]; /* written by the thread that set `failed` */
} world;

/* For each queue, the number of one of the player's operations on it. */
typedef struct moment {
    uint64_t on[QUEUES];
} moment;

typedef enum array_kind {
    ARRAY_DEVICE,
    ARRAY_PINNED,
    ARRAY_BUFFER,
    ARRAY_PAGEABLE,
    ARRAY_PINNED_BY_HAND
} array_kind;

typedef struct array {
    uint32_t *cells; /* NULL while the slot is empty */
    uint32_t *model;
    size_t count;
    array_kind kind;
    ferry_device *device;
    ferry_buffer *buffer;
    size_t last_queue;
    moment written, used;
} array;

typedef struct operation {
    size_t kind;
    array *to, *from; /* `from` is NULL for one that works in place */
    size_t to_at, from_at, count;
    uint32_t value;
} operation;

typedef struct recording {
    ferry_graph *graph;
    operation steps[GRAPH_STEPS];
    size_t step_count;
} recording;

typedef struct player {
    world *world;
    uint64_t random;
    size_t operations_left;
    ferry_queue *queues[QUEUES];
    recording recordings[QUEUES];
    array arrays[ARRAYS];
    uint64_t ticks;
    moment follows[QUEUES]; /* what the next work on each queue is ordered after */
    moment finished;        /* what this thread has waited for */
} player;

/* player.c */
void play(player *self);
size_t draw(player *self, size_t below);
__attribute__((format(printf, 2, 3))) void report(world *in, const char *format, ...);
/* Reports any failure but a lack of memory under a budget. */
bool succeeded(player *self, ferry_status status);

/* order.c */
void open_queue(player *self, size_t queue);
void close_queue(player *self, size_t queue);
void wait_for_queue(player *self, size_t queue);
/* Orders the next work on `queue` after the uses of `target` that it conflicts with. */
void order_before_use(player *self, size_t queue, const array *target, bool writes);
/* Notes the work that has just been enqueued. */
void note_use(player *self, size_t queue, array *target, bool writes);

/* arrays.c */
bool kernels_reach(const ferry_queue *queue, const array *target);
bool host_reaches(const array *target);
void make_array(player *self, size_t queue, array *made);
void verify_array(player *self, size_t queue, array *target);
void free_array(player *self, size_t queue, array *target);

/* operations.c */
operation draw_operation(player *self, size_t queue, array *to);
ferry_status enqueue_operation(ferry_queue *queue, operation step);
void model_operation(operation step);
/* Gives every cell a value, in a way that suits any array and queue. */
operation first_operation(player *self, array *to);

#endif
