/* What happens when a public call fails: the error handler runs, and the thread keeps the failure
 * for its next wait, unless it looks at it first. */
#ifndef FERRY_BASE_CALL_H
#define FERRY_BASE_CALL_H

#include "base/status.h"

/* The first statement of each public function that can fail. Calls made inside it do not count. */
#define FERRY_CALL() FERRY_CALL_FOR(0)

/* The same, for one whose failure leaves work undone on the queue that has this id. */
#define FERRY_CALL_FOR(queue_id)                                                                   \
    __attribute__((cleanup(ferry_call_end), unused)) const ferry_call ferry_this_call =            \
        ferry_call_begin(queue_id)

/* A failed call that its caller has not looked at. There is at most one for each queue. */
typedef struct ferry_refusal {
    uint64_t queue_id;
    ferry_failure failure;
    struct ferry_refusal *next;
} ferry_refusal;

/* A thread of the program's, or one run of a host function. */
typedef struct ferry_caller {
    uint64_t id; /* 0 until it is asked for */
    unsigned depth;
    bool has_looked; /* at its last failure, inside the error handler */
    ferry_refusal *refusals;
    ferry_failure *last; /* the thread's, once it has made a call */
} ferry_caller;

/* It carries its caller, since each use of a thread's variable costs a shared library a call. */
typedef struct ferry_call {
    ferry_caller *caller;
    uint64_t queue_id;
} ferry_call;

ferry_call ferry_call_begin(uint64_t queue_id);
void ferry_call_has_failed(uint64_t queue_id);

static inline void ferry_call_end(const ferry_call *call) {
    if (call->caller->depth == 1 && call->caller->last->is_new) {
        ferry_call_has_failed(call->queue_id);
    }
    call->caller->depth--;
}

/* It is never 0, and never used again. */
uint64_t ferry_caller_id(void);

/* These go around a host function. The second fails with a refusal that it has left behind. */
ferry_caller ferry_caller_begin(void);
ferry_status ferry_caller_end(ferry_caller outer, ferry_status status);

/* Whether this thread is inside a public function. */
bool ferry_is_in_call(void);

/* Calls code of the user's from inside a public function, as if from outside. */
void ferry_call_outside(void (*function)(void *), void *argument);

/* What a wait for a queue returns, where its work gave `status`. The caller's refusal is returned
 * by each wait for an event, is mentioned once by a wait that is part of another call, and stays
 * until a plain wait has taken it. */
ferry_status ferry_mention_refusal(const char *call, uint64_t queue_id, ferry_status status);
ferry_status ferry_repeat_refusal(const char *call, uint64_t queue_id, ferry_status status);
ferry_status ferry_take_refusal(const char *call, uint64_t queue_id, ferry_status status);

/* The caller's refusal for a queue, or NULL. */
ferry_refusal *ferry_find_refusal(uint64_t queue_id);

/* For a queue whose work now depends on that of another. */
void ferry_copy_refusal(uint64_t to_queue_id, uint64_t from_queue_id);

/* For a caller that is ending. */
void ferry_print_refusals(void);

#endif
