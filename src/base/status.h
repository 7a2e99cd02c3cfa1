/* How the runtime reports a failure to the calling thread. */
#ifndef FERRY_BASE_STATUS_H
#define FERRY_BASE_STATUS_H

#include <ferry/status.h>

enum { ferry_message_bytes = 640 };

/* A failure that has to outlive the call, or cross to another thread. */
typedef struct ferry_failure {
    ferry_status status;
    char message[ferry_message_bytes];
} ferry_failure;

/* Makes "call: text" this thread's last failure. The arguments may include ferry_last_error(). */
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

/* count x elem_size, or FERRY_ERR_ARGUMENT if no object can be that large. */
ferry_status ferry_checked_bytes(size_t *bytes, const char *call, size_t count, size_t elem_size);

#endif
