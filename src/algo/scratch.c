/* A call that is enqueued frees its scratch at once, in queue order. A recorded call keeps it for
 * as long as its graph lives. A queue runs one call at a time, so its recorded calls share it. */
#include "algo/scratch.h"

#include "memory/alloc.h"
#include "queue/queue.h"

#include <pthread.h>
#include <stdlib.h>

/* A small request leaves a large piece for the large request that its call may make next. */
enum { most_waste_factor = 16 };

typedef struct ferry_shared_scratch {
    void *memory;
    size_t bytes, holders;
    struct ferry_shared_scratch *next;
} piece;

/* It is never run. */
typedef struct holder_command {
    ferry_command base;
    ferry_queue *queue;
    void *memory;
    piece *shared; /* NULL if the memory is its own */
} holder_command;

/* Guards each queue's list of pieces. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Returns whether it was the last holder. */
static bool leave(ferry_queue *queue, piece *shared) {
    pthread_mutex_lock(&lock);
    bool is_last = --shared->holders == 0;
    if (is_last) {
        piece **link = &ferry_queue_attachments(queue)->shared_scratch;
        while (*link != shared) {
            link = &(*link)->next;
        }
        *link = shared->next;
        free(shared);
    }
    pthread_mutex_unlock(&lock);
    return is_last;
}

static void let_go(ferry_command *command) {
    const holder_command *holder = (holder_command *)command;
    if (holder->memory != NULL &&
        (holder->shared == NULL || leave(holder->queue, holder->shared))) {
        ferry_free_scratch(holder->queue, holder->memory);
    }
}

static const ferry_command_type holder_type = {.retire = let_go};

static bool is_held(const piece *shared, const ferry_command *holders) {
    for (const ferry_command *each = holders; each != NULL; each = each->next) {
        if (each->type == &holder_type && ((const holder_command *)each)->shared == shared) {
            return true;
        }
    }
    return false;
}

/* Joins the smallest piece that suits. Earlier steps keep their addresses, so if there is none,
 * `*wanted` is at least twice the largest that is too small, which bounds the sum of them all. */
static piece *join(const holder_command *holder, size_t bytes, size_t *wanted) {
    piece *best = NULL;
    *wanted = bytes;
    pthread_mutex_lock(&lock);
    for (piece *each = ferry_queue_attachments(holder->queue)->shared_scratch; each != NULL;
         each = each->next) {
        if (each->bytes / most_waste_factor > bytes || is_held(each, holder->base.next)) {
            continue;
        }
        if (each->bytes < bytes) {
            *wanted = *wanted > 2 * each->bytes ? *wanted : 2 * each->bytes;
        } else if (best == NULL || each->bytes < best->bytes) {
            best = each;
        }
    }
    if (best != NULL) {
        best->holders++;
    }
    pthread_mutex_unlock(&lock);
    return best;
}

static piece *add_piece(const char *call, ferry_queue *queue, size_t bytes, size_t wanted) {
    piece *added = malloc(sizeof *added);
    if (added == NULL) {
        (void)ferry_fail_host_memory(call);
        return NULL;
    }
    *added = (piece){.bytes = wanted, .holders = 1};
    added->memory = ferry_allocate_scratch(call, queue, &added->bytes, bytes);
    if (added->memory == NULL) {
        free(added);
        return NULL;
    }
    pthread_mutex_lock(&lock);
    added->next = ferry_queue_attachments(queue)->shared_scratch;
    ferry_queue_attachments(queue)->shared_scratch = added;
    pthread_mutex_unlock(&lock);
    return added;
}

void *ferry_hold_scratch(const char *call, ferry_queue *queue, size_t bytes,
                         ferry_command **holders) {
    holder_command *holder =
        ferry_command_create(call, &holder_type, ferry_worker_any, sizeof *holder);
    if (holder == NULL) {
        return NULL;
    }
    holder->base.next = *holders;
    *holders = &holder->base;
    holder->queue = queue;
    holder->shared = NULL;
    if (!ferry_queue_is_recording(queue)) {
        holder->memory = ferry_allocate_scratch(call, queue, &bytes, bytes);
        return holder->memory;
    }
    bytes = bytes > ferry_alignment ? bytes : ferry_alignment;
    size_t wanted = 0;
    holder->shared = join(holder, bytes, &wanted);
    if (holder->shared == NULL) {
        holder->shared = add_piece(call, queue, bytes, wanted);
    }
    holder->memory = holder->shared != NULL ? holder->shared->memory : NULL;
    return holder->memory;
}
