#include "base/status.h"

#include "base/settings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local ferry_failure last_failure;

ferry_failure *ferry_thread_failure(void) {
    return &last_failure;
}

/* A program may well ask for a device or for memory that it cannot have. */
bool ferry_checking_prints(ferry_status status) {
    return ferry_settings_get()->checks && status != FERRY_ERR_NO_DEVICE &&
           status != FERRY_ERR_NO_MEMORY;
}

void ferry_note_failure(ferry_status status, const char *call, const char *format, ...) {
    ferry_failure failure = {.status = status, .is_new = true};
    int used = snprintf(failure.message, sizeof failure.message, "%.120s: ", call);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(failure.message + used, sizeof failure.message - (size_t)used, format,
                    arguments);
    va_end(arguments);
    last_failure = failure;
    if (ferry_checking_prints(status)) {
        ferry_print_failure("", &failure);
    }
}

ferry_status ferry_raise(const ferry_failure *failure) {
    last_failure = *failure;
    last_failure.is_new = true;
    return last_failure.status;
}

ferry_status ferry_fail_wait(const char *call, const ferry_failure *failure) {
    ferry_note_failure(failure->status, call, "%s", failure->message);
    last_failure.from_wait = true;
    return last_failure.status;
}

void ferry_print_failure(const char *remark, const ferry_failure *failure) {
    (void)fprintf(stderr, "ferry: %s%s: %s\n", remark, ferry_status_name(failure->status),
                  failure->message);
}

void ferry_note_null(const char *call, const char *name) {
    static const char lead[] = ". The failure before this one was ";
    const char *quoted = strstr(last_failure.message, lead);
    const char *cause = quoted != NULL ? quoted + strlen(lead) : last_failure.message;
    bool has_cause = last_failure.status != FERRY_OK;
    ferry_note_failure(FERRY_ERR_ARGUMENT, call, "%s is NULL; pass a valid pointer%s%s", name,
                       has_cause ? lead : "", has_cause ? cause : "");
}

ferry_status ferry_checked_bytes(size_t *bytes, const char *call, size_t count, size_t elem_size) {
    if (__builtin_mul_overflow(count, elem_size, bytes)) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "count %zu x elem_size %zu overflows; check for a negative size", count,
                          elem_size);
    }
    return FERRY_OK;
}

const char *ferry_status_name(ferry_status status) {
    switch (status) {
    case FERRY_OK:
        return "FERRY_OK";
    case FERRY_ERR_ARGUMENT:
        return "FERRY_ERR_ARGUMENT";
    case FERRY_ERR_BOUNDS:
        return "FERRY_ERR_BOUNDS";
    case FERRY_ERR_OVERLAP:
        return "FERRY_ERR_OVERLAP";
    case FERRY_ERR_LIMIT:
        return "FERRY_ERR_LIMIT";
    case FERRY_ERR_NO_DEVICE:
        return "FERRY_ERR_NO_DEVICE";
    case FERRY_ERR_NO_MEMORY:
        return "FERRY_ERR_NO_MEMORY";
    case FERRY_ERR_DEVICE:
        return "FERRY_ERR_DEVICE";
    case FERRY_ERR_RACE:
        return "FERRY_ERR_RACE";
    case FERRY_ERR_LEAK:
        return "FERRY_ERR_LEAK";
    case FERRY_ERR_MPI:
        return "FERRY_ERR_MPI";
    }
    return "an unknown status";
}
