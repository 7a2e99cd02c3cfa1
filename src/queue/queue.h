/* What the layers above use of a queue. */
#ifndef FERRY_QUEUE_QUEUE_H
#define FERRY_QUEUE_QUEUE_H

#include "base/call.h"
#include "base/process.h"
#include "queue/checker.h"
#include "queue/command.h"

/* Something that a higher layer keeps with a queue, and that is destroyed with it. */
typedef struct ferry_attachment ferry_attachment;
struct ferry_attachment {
    void (*destroy)(ferry_attachment *attachment);
};

typedef struct ferry_attachments {
    _Atomic(ferry_attachment *) workspace, cache, token, regions;
    _Atomic(void (*)(ferry_queue *)) after_wait; /* optional; it is called with no lock held */
    struct ferry_shared_scratch *shared_scratch; /* of its graphs; algo/scratch.c guards it */
} ferry_attachments;

ferry_attachments *ferry_queue_attachments(ferry_queue *queue);

/* It is never used again, unlike the queue's address. 0 for NULL. */
uint64_t ferry_queue_id(const ferry_queue *queue);
ferry_stream *ferry_queue_stream(const ferry_queue *queue);
/* NULL outside the checking mode. */
ferry_queue_order *ferry_queue_order_of(const ferry_queue *queue);
bool ferry_queue_is_recording(const ferry_queue *queue);
/* Sets what ferry_queue_fallback_reason() returns. */
void ferry_queue_note_fallback(ferry_queue *queue, const char *reason);

/* Takes a queue's commands while it records. */
typedef struct ferry_recorder ferry_recorder;
struct ferry_recorder {
    /* The queue's lock is held. `holders` are as for ferry_queue_submit_holding(). */
    void (*record)(ferry_recorder *recorder, ferry_command *first, ferry_command *holders);
    void (*discard)(ferry_recorder *recorder);
};

/* FERRY_CALL(), for a call that gives work to `queue`, which may be NULL. */
#define FERRY_CALL_ON(queue) FERRY_CALL_FOR(ferry_queue_id(queue))

void ferry_queue_retain(ferry_queue *queue);
void ferry_queue_release(ferry_queue *queue);

/* Fails where a wait would never end, before a call that cannot be undone. In a host function it
 * has to wait to know. */
ferry_status ferry_queue_check_will_finish(ferry_queue *queue, const char *call);

/* Whether this thread's calls on the queue return only when their work is done. */
bool ferry_queue_waits_in_calls(const ferry_queue *queue);

/* A wait that is part of `call`. */
ferry_status ferry_queue_finish(ferry_queue *queue, const char *call);

/* The same, for a call that the program makes in order to wait. */
ferry_status ferry_queue_plain_wait(ferry_queue *queue, const char *call);

/* A wait that cannot fail, and leaves the queue's failure for a later one. In a host function it
 * does not wait for work that is itself waiting for that function, and then returns false. */
bool ferry_queue_wait_quietly(ferry_queue *queue);

/* The device's default queue, or NULL if nobody has asked for it yet. */
ferry_queue *ferry_existing_default_queue(const ferry_device *device);

/* Fails for NULL, for a queue that is recording, and after a fork. */
ferry_status ferry_queue_check_live(const ferry_queue *queue, const char *call);

/* Returns false if the queue is recording already. */
bool ferry_queue_start_recording(ferry_queue *queue, ferry_recorder *recorder);
/* Returns NULL if it is not recording. */
ferry_recorder *ferry_queue_stop_recording(ferry_queue *queue);

/* The present end of the queue. */
uint64_t ferry_queue_position(ferry_queue *queue);
/* A new end, which also comes after what the program has put on the stream by itself. */
uint64_t ferry_queue_mark(ferry_queue *queue);
/* These ignore the queue's failures. The wait returns the stream's error, or NULL. */
bool ferry_queue_has_passed(ferry_queue *queue, uint64_t position);
const char *ferry_queue_wait_until(ferry_queue *queue, uint64_t position);

/* For a running command: the failure that it comes after, or NULL. */
const ferry_failure *ferry_queue_pending_failure(ferry_queue *queue, ferry_failure *copy);

/* The queue whose host function this thread is running, or NULL. */
ferry_queue *ferry_queue_of_host_function(void);

#endif
