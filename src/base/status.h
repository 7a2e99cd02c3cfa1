/* How the runtime reports a failure to the calling thread. */
#ifndef FERRY_BASE_STATUS_H
#define FERRY_BASE_STATUS_H

#include <ferry/status.h>

enum { ferry_message_bytes = 640 };

/* A failure that has to outlive the call, or cross to another thread. */
typedef struct ferry_failure {
    ferry_status status;
    bool is_new;    /* it has arisen in the public call that is under way */
    bool from_wait; /* it was found by a wait, and is not a refusal of the call's arguments */
    char message[ferry_message_bytes];
} ferry_failure;

/* Makes "call: text" this thread's last failure. The arguments may include its message. */
__attribute__((format(printf, 3, 4), cold)) void
ferry_note_failure(ferry_status status, const char *call, const char *format, ...);

/* A NULL is most often what a failed call returned, so this keeps that failure's message. */
__attribute__((cold)) void ferry_note_null(const char *call, const char *name);

/* A macro, so that the compiler and the analyser see which status comes back. */
#define ferry_fail(status, ...) (ferry_note_failure(status, __VA_ARGS__), (ferry_status)(status))
#define ferry_fail_null(call, name) (ferry_note_null(call, name), FERRY_ERR_ARGUMENT)
#define ferry_fail_host_memory(call)                                                               \
    ferry_fail(FERRY_ERR_NO_MEMORY, call, "host memory has run out; free some and try again")

/* This thread's last failure, which the caller may keep, restore or clear. */
ferry_failure *ferry_thread_failure(void);

/* The status of that failure. Unlike ferry_last_status(), this does not count as looking at it. */
#define ferry_failed_status() (ferry_thread_failure()->status)

/* Makes a failure that was kept this thread's last, and returns its status. */
ferry_status ferry_raise(const ferry_failure *failure);

/* The same for one that a wait has found, in the name of `call`. */
ferry_status ferry_fail_wait(const char *call, const ferry_failure *failure);

/* Writes it to stderr, as one line. `remark` goes before the message. */
void ferry_print_failure(const char *remark, const ferry_failure *failure);

/* Whether the checking mode prints such a failure as it arises. */
bool ferry_checking_prints(ferry_status status);

/* count x elem_size, or FERRY_ERR_ARGUMENT if no object can be that large. */
ferry_status ferry_checked_bytes(size_t *bytes, const char *call, size_t count, size_t elem_size);

#endif
