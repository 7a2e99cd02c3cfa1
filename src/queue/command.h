/* A command: one piece of enqueued work. */
#ifndef FERRY_QUEUE_COMMAND_H
#define FERRY_QUEUE_COMMAND_H

#include "backend/run.h"

#include <ferry/queue.h>

/* Which threads may run a command. */
typedef enum ferry_worker_kind {
    ferry_worker_team,   /* one thread, which leads a team over all cores: CPU kernels */
    ferry_worker_device, /* a few threads, for calls that end by themselves: copies, waits */
    ferry_worker_host,   /* as many threads as it takes, for what may block for ever */
    ferry_worker_any     /* whichever thread gets there, for what takes no time */
} ferry_worker_kind;

typedef struct ferry_command ferry_command;

/* Enough for the copy of a user's argument that holds any vector type. */
enum { ferry_user_alignment = 64 };

typedef void ferry_pointer_visitor(void *context, const void *pointer);

typedef enum ferry_readiness {
    ferry_needs_worker,
    ferry_is_ready,
    ferry_is_ready_anew /* what it would issue is not what it would have last time */
} ferry_readiness;

/* Every function is optional. One that fails leaves its failure as the thread's last. */
typedef struct ferry_command_type {
    /* Does the work, and blocks until it is done. */
    ferry_status (*run)(ferry_command *command, ferry_queue *queue);
    /* Puts the work on a stream, in place of `run`. */
    ferry_status (*issue)(ferry_command *command, ferry_queue *queue, ferry_stream *stream);
    /* For a command that learns only at its turn whether the stream can take it, and whose kernels
     * obey no stop flag. If it is ready, the same thread issues it and then concludes it. */
    ferry_readiness (*prepare)(ferry_command *command, ferry_queue *queue);
    void (*conclude)(ferry_command *command);
    /* True means that the command cannot go ahead yet, and that ferry_queue_resume() will be called
     * when it can. The queue's lock is held. */
    bool (*park)(ferry_command *command, ferry_queue *queue);
    /* Gives up what the command holds, whether or not it has run. */
    void (*retire)(ferry_command *command);
    /* Shows the memory that the command uses. */
    void (*each_pointer)(const ferry_command *command, ferry_pointer_visitor *visit, void *context);
    /* As it joins a queue, if it is the first of its call. The lock is held. */
    void (*join)(ferry_command *command, ferry_queue *queue);
    /* In the checking mode, as it joins a queue: whether it may, and what that orders. The locks of
     * the queue and of the checker are held. */
    ferry_status (*check)(const ferry_command *command, const ferry_queue *queue);
    void (*record)(ferry_command *command, ferry_queue *queue);
    bool after_failure; /* it runs even while the queue skips work */
    bool releases;      /* it gives something back, so enqueueing it cannot block or be refused */
    bool recordable;    /* a copy of its bytes does the same again */
    bool calls_user;
    bool is_hidden; /* from the timeline and the backlog */
} ferry_command_type;

/* The first member of each kind's own struct. Commands that go together are linked by `next`. */
struct ferry_command {
    ferry_command *next;
    const ferry_command_type *type;
    const char *call; /* the public function that made it */
    void *memory;     /* from malloc() */
    size_t bytes;
    ferry_worker_kind worker;
    bool on_stream;              /* the queue's stream accepts it, so no worker is needed */
    const char *fallback_reason; /* why it does not, if that is a surprise */
    size_t moved_bytes;          /* these two are for the timeline, as in a ferry_operation */
    int64_t arrow;
    uint32_t call_number; /* of its call, if that can raise a kernel error; else 0 */
    uintptr_t stop_flag;  /* set before each `issue`: the one that its kernels must obey, or 0 */
};

/* `bytes` is that of the whole struct, whose other members start undefined. Each returns NULL with
 * FERRY_ERR_NO_MEMORY. */
void *ferry_command_create(const char *call, const ferry_command_type *type,
                           ferry_worker_kind worker, size_t bytes);
ferry_command *ferry_command_clone(const char *call, const ferry_command *original);

/* It does not retire it. */
void ferry_command_free(ferry_command *command);

typedef struct ferry_command_list {
    ferry_command *head, *tail;
} ferry_command_list;

/* Appends `first`, which may be NULL, and those that follow it. Returns their number. */
size_t ferry_command_append(ferry_command_list *list, ferry_command *first);

/* Retires and frees a list of commands. */
void ferry_command_discard(ferry_command *first);

/* Appends a list of commands to the queue or its recording, with no other thread's among them, or
 * else discards it. On a blocking queue it goes on to wait, and returns what the wait does. */
ferry_status ferry_queue_submit(ferry_queue *queue, ferry_command *first);

/* The same, with commands that are never run but hold what the others use. They are retired once
 * the others are enqueued, or else with the graph that those are recorded in. */
ferry_status ferry_queue_submit_holding(ferry_queue *queue, ferry_command *first,
                                        ferry_command *holders);

/* Appends a command that `releases`, and never waits. */
void ferry_queue_append(ferry_queue *queue, ferry_command *command);

#endif
