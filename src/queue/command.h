/* A command: one piece of enqueued work. */
#ifndef FERRY_QUEUE_COMMAND_H
#define FERRY_QUEUE_COMMAND_H

#include <ferry/queue.h>

/* Which threads may run a command. */
typedef enum ferry_lane_kind {
    ferry_lane_team,   /* one thread, which leads a team over all cores: CPU kernels */
    ferry_lane_device, /* a few threads, for calls that end by themselves: copies, GPU kernels */
    ferry_lane_host,   /* as many threads as it takes, for what may block for ever */
    ferry_lane_any     /* whichever thread gets there, for what takes no time */
} ferry_lane_kind;

typedef struct ferry_command ferry_command;

typedef struct ferry_command_type {
    /* Blocks until the work is done. A failure is left as the thread's last. */
    ferry_status (*run)(ferry_command *command, ferry_queue *queue);
    /* Optional. True means that the command cannot run yet, and that ferry_queue_resume() will be
     * called when it can. The queue's lock is held. */
    bool (*park)(ferry_command *command, ferry_queue *queue);
    bool after_failure; /* it runs even while the queue skips work */
    bool releases;      /* it gives something back, so enqueueing it cannot block or be refused */
} ferry_command_type;

/* The first member of each kind's own struct. Commands that go together are linked by `next`. */
struct ferry_command {
    ferry_command *next;
    const ferry_command_type *type;
    const char *call; /* the public function that made it */
    ferry_lane_kind lane;
};

/* `bytes` is that of the whole struct, whose other members start undefined. Returns NULL with
 * FERRY_ERR_NO_MEMORY. */
void *ferry_command_create(const char *call, const ferry_command_type *type, ferry_lane_kind lane,
                           size_t bytes);

/* Frees a list of commands that will not run. */
void ferry_command_discard(ferry_command *first);

/* Appends a list of commands to the queue, with no other thread's among them, or else discards it.
 * On a blocking queue it goes on to wait, and returns what the wait does. `enqueued` may be NULL.
 */
ferry_status ferry_queue_submit(ferry_queue *queue, ferry_command *first, bool *enqueued);

#endif
