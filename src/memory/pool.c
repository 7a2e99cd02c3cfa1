#include "memory/pool.h"

#include "device/device.h"
#include "memory/alloc.h"
#include "queue/queue.h"

#include <stdlib.h>

/* Each doubling of size has this many classes, so rounding wastes at most 12.5%. */
enum { steps_log = 3, steps = 1 << steps_log, class_count = 64 * steps, least_bytes = 4096 };

struct ferry_block {
    void *memory;
    size_t size_class;
    ferry_queue *queue; /* that took it last; the block holds a reference */
    uint64_t position;  /* of that queue, when it gave the block back */
    ferry_block *next;
};

typedef struct pool {
    ferry_block *cached[class_count]; /* the latest first */
} pool;

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static pool pools[ferry_max_devices];

/* Rounds `*bytes` up to its class. */
static size_t classify(size_t *bytes) {
    size_t last = (*bytes > least_bytes ? *bytes : least_bytes) - 1;
    size_t shift = (size_t)(63 - __builtin_clzll(last)) - steps_log;
    *bytes = ((last >> shift) + 1) << shift;
    return (shift * steps) + ((last >> shift) - steps);
}

void *ferry_block_memory(const ferry_block *block) {
    return block->memory;
}

static ferry_block *unlink_block(ferry_block **link) {
    ferry_block *block = *link;
    if (block != NULL) {
        *link = block->next;
    }
    return block;
}

static bool is_unused(const ferry_block *block) {
    return ferry_queue_has_passed(block->queue, block->position);
}

/* A block a few classes larger is better than a new one: callers' sizes often drift. */
static ferry_block *take_cached(const ferry_queue *queue, size_t size_class) {
    ferry_block **lists = pools[queue->device->index].cached;
    ferry_block *found = NULL;
    pthread_mutex_lock(&lock);
    for (int pass = 0; pass < 2 && found == NULL; pass++) {
        for (size_t each = size_class;
             found == NULL && each < size_class + steps && each < class_count; each++) {
            ferry_block **link = &lists[each];
            while (*link != NULL && !(pass == 0 ? (*link)->queue == queue : is_unused(*link))) {
                link = &(*link)->next;
            }
            found = unlink_block(link);
        }
    }
    pthread_mutex_unlock(&lock);
    return found;
}

ferry_block *ferry_pool_take(const char *call, ferry_queue *queue, size_t bytes) {
    size_t rounded = bytes < PTRDIFF_MAX ? bytes : PTRDIFF_MAX;
    size_t size_class = classify(&rounded);
    ferry_block *block = take_cached(queue, size_class);
    if (block != NULL) {
        ferry_queue_release(block->queue);
    } else {
        block = malloc(sizeof *block);
        if (block == NULL) {
            (void)ferry_fail_host_memory(call);
            return NULL;
        }
        block->size_class = size_class;
        block->memory = ferry_allocate(call, queue->device, rounded, false, ferry_origin_internal);
        if (block->memory == NULL) {
            free(block);
            return NULL;
        }
    }
    ferry_queue_retain(queue);
    block->queue = queue;
    return block;
}

static void cache(ferry_block *block) {
    ferry_block **list = &pools[block->queue->device->index].cached[block->size_class];
    pthread_mutex_lock(&lock);
    block->next = *list;
    *list = block;
    pthread_mutex_unlock(&lock);
}

void ferry_pool_give_back(ferry_block *block) {
    block->position = ferry_queue_position(block->queue);
    cache(block);
}

/* Takes the unused blocks out of the cache, and notes a place to wait for if there are others. */
static ferry_block *take_unused(const ferry_device *device, ferry_block *busy) {
    ferry_block *unused = NULL;
    pthread_mutex_lock(&lock);
    for (size_t each = 0; each < class_count; each++) {
        for (ferry_block **link = &pools[device->index].cached[each]; *link != NULL;) {
            if (is_unused(*link)) {
                ferry_block *block = unlink_block(link);
                block->next = unused;
                unused = block;
                continue;
            }
            if (busy->queue == NULL) {
                *busy = **link;
                ferry_queue_retain(busy->queue);
            }
            link = &(*link)->next;
        }
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

bool ferry_pool_release(const ferry_device *device, bool may_wait) {
    for (;;) {
        ferry_block busy = {0};
        ferry_block *unused = take_unused(device, &busy);
        bool frees = unused != NULL;
        bool waits = !frees && may_wait && busy.queue != NULL;
        while (unused != NULL) {
            ferry_block *block = unlink_block(&unused);
            ferry_deallocate(block->memory, ferry_origin_internal);
            ferry_queue_release(block->queue);
            free(block);
        }
        if (waits) {
            (void)ferry_queue_wait_until(busy.queue, busy.position);
        }
        if (busy.queue != NULL) {
            ferry_queue_release(busy.queue);
        }
        if (!waits) {
            return frees;
        }
    }
}
