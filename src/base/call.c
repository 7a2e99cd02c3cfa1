#include "base/call.h"

#include "base/settings.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct error_handler {
    ferry_error_handler function;
    void *context;
} error_handler;

static pthread_mutex_t handler_lock = PTHREAD_MUTEX_INITIALIZER;
static error_handler handler;

static _Thread_local ferry_caller caller;
/* A refusal for lack of memory has to be kept too. It is in use while it has a queue's id. */
static _Thread_local ferry_refusal reserved;
static pthread_key_t thread_end;

uint64_t ferry_caller_id(void) {
    static _Atomic uint64_t callers;
    if (caller.id == 0) {
        caller.id = ++callers;
    }
    return caller.id;
}

static ferry_refusal **link_to(uint64_t queue_id) {
    ferry_refusal **link = &caller.refusals;
    while (*link != NULL && (*link)->queue_id != queue_id) {
        link = &(*link)->next;
    }
    return link;
}

ferry_refusal *ferry_find_refusal(uint64_t queue_id) {
    return *link_to(queue_id);
}

static void drop(ferry_refusal **link) {
    ferry_refusal *refusal = *link;
    *link = refusal->next;
    refusal->queue_id = 0;
    if (refusal != &reserved) {
        free(refusal);
    }
}

static void drop_all(void) {
    while (caller.refusals != NULL) {
        drop(&caller.refusals);
    }
}

static const ferry_failure *first_not_from_a_wait(void) {
    const ferry_refusal *refusal = caller.refusals;
    while (refusal != NULL && refusal->failure.from_wait) {
        refusal = refusal->next;
    }
    return refusal != NULL ? &refusal->failure : NULL;
}

void ferry_print_refusals(void) {
    const ferry_failure *failure = first_not_from_a_wait();
    if (failure != NULL) {
        ferry_print_failure("no wait has returned this failure: ", failure);
    }
    drop_all();
}

static void end_thread(void *unused) {
    (void)unused;
    ferry_print_refusals();
}

static void make_key(void) {
    (void)pthread_key_create(&thread_end, end_thread);
}

/* The first stays, since a later one may only follow from it. */
static void keep(uint64_t queue_id, const ferry_failure *failure) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    ferry_refusal **link = link_to(queue_id);
    if (*link != NULL) {
        if ((*link)->failure.from_wait && !failure->from_wait) {
            (*link)->failure = *failure;
        }
        return;
    }
    *link = reserved.queue_id == 0 ? &reserved : malloc(sizeof **link);
    if (*link == NULL) {
        ferry_print_failure("no wait can return this failure: ", failure);
        return;
    }
    **link = (ferry_refusal){queue_id, *failure, NULL};
    pthread_once(&once, make_key);
    (void)pthread_setspecific(thread_end, &caller);
}

void ferry_copy_refusal(uint64_t to_queue_id, uint64_t from_queue_id) {
    const ferry_refusal *refusal = ferry_find_refusal(from_queue_id);
    if (refusal != NULL) {
        keep(to_queue_id, &refusal->failure);
    }
}

static ferry_status fail_for(const char *call, const ferry_failure *refused) {
    ferry_note_failure(refused->status, call, "an earlier call has failed: %s", refused->message);
    ferry_thread_failure()->from_wait = true;
    return refused->status;
}

ferry_status ferry_repeat_refusal(const char *call, uint64_t queue_id, ferry_status status) {
    ferry_refusal *refusal = ferry_find_refusal(queue_id);
    if (status != FERRY_OK || refusal == NULL) {
        return status;
    }
    refusal->failure.from_wait = true;
    return fail_for(call, &refusal->failure);
}

ferry_status ferry_mention_refusal(const char *call, uint64_t queue_id, ferry_status status) {
    const ferry_refusal *refusal = ferry_find_refusal(queue_id);
    return refusal == NULL || refusal->failure.from_wait
               ? status
               : ferry_repeat_refusal(call, queue_id, status);
}

ferry_status ferry_take_refusal(const char *call, uint64_t queue_id, ferry_status status) {
    ferry_refusal **link = link_to(queue_id);
    if (*link != NULL) {
        status = status == FERRY_OK ? fail_for(call, &(*link)->failure) : status;
        drop(link);
    }
    return status;
}

ferry_caller ferry_caller_begin(void) {
    ferry_caller outer = caller;
    caller = (ferry_caller){0};
    return outer;
}

ferry_status ferry_caller_end(ferry_caller outer, ferry_status status) {
    const ferry_failure *refused = first_not_from_a_wait();
    if (status == FERRY_OK && refused != NULL) {
        status = ferry_raise(refused);
    }
    drop_all();
    caller = outer;
    return status;
}

bool ferry_is_in_call(void) {
    return caller.depth > 0;
}

void ferry_call_outside(void (*function)(void *), void *argument) {
    const ferry_failure failure = *ferry_thread_failure();
    unsigned depth = caller.depth;
    caller.depth = 0;
    function(argument);
    caller.depth = depth;
    *ferry_thread_failure() = failure;
}

void ferry_set_error_handler(ferry_error_handler function, void *context) {
    pthread_mutex_lock(&handler_lock);
    handler = (error_handler){function, context};
    pthread_mutex_unlock(&handler_lock);
}

/* The handler may call Ferry. Those calls count as inner ones, so it cannot call itself. */
static void announce(void) {
    const ferry_failure failure = *ferry_thread_failure();
    const ferry_settings *settings = ferry_settings_get();
    if (settings->prints_errors && !ferry_checking_prints(failure.status)) {
        ferry_print_failure("", &failure);
    }
    if (settings->aborts_on_error) {
        abort();
    }
    pthread_mutex_lock(&handler_lock);
    error_handler present = handler;
    pthread_mutex_unlock(&handler_lock);
    if (present.function != NULL) {
        present.function(failure.status, failure.message, present.context);
        *ferry_thread_failure() = failure;
    }
}

ferry_call ferry_call_begin(uint64_t queue_id) {
    ferry_caller *own = &caller;
    if (own->last == NULL) {
        own->last = ferry_thread_failure();
    }
    if (own->depth++ == 0) {
        own->last->is_new = false;
    }
    return (ferry_call){own, queue_id};
}

void ferry_call_has_failed(uint64_t queue_id) {
    caller.has_looked = false;
    announce();
    if (queue_id != 0 && !caller.has_looked) {
        keep(queue_id, ferry_thread_failure());
    }
}

static void look(void) {
    caller.has_looked = true;
    drop_all();
}

ferry_status ferry_last_status(void) {
    look();
    return ferry_failed_status();
}

const char *ferry_last_error(void) {
    look();
    return ferry_thread_failure()->message;
}
