/* Spans of a thread's time, which the program names or Ferry does. */
#include "trace/range.h"

#include "base/call.h"
#include "base/counter.h"
#include "base/label.h"
#include "trace/nvtx.h"

#include <ferry/debug.h>
#include <stdlib.h>

bool ferry_spans_are_wanted(void) {
    return ferry_nvtx_is_on || ferry_trace_is_on();
}

static ferry_operation operation_of(const ferry_span *span) {
    return (ferry_operation){.call = span->name, .bytes = span->bytes, .is_range = span->is_range};
}

void ferry_span_begin(ferry_span *span, const char *name) {
    ferry_copy_text(span->name, sizeof span->name, name);
    if (ferry_nvtx_is_on) {
        const ferry_operation operation = operation_of(span);
        ferry_nvtx_push(&operation);
    }
    span->start_ns = ferry_now_ns();
}

void ferry_span_end(const ferry_span *span, bool is_traced) {
    if (is_traced && ferry_trace_is_on()) {
        const ferry_operation operation = operation_of(span);
        ferry_trace_on_thread(&operation, span->start_ns);
    }
    if (ferry_nvtx_is_on) {
        ferry_nvtx_pop();
    }
}

typedef struct open_range {
    ferry_span span;
    struct open_range *outer;
} open_range;

static _Thread_local size_t depth;
static _Thread_local open_range *innermost; /* NULL unless spans are wanted */

ferry_status ferry_trace_push(const char *name) {
    FERRY_CALL();
    if (name == NULL) {
        return ferry_fail_null(__func__, "name");
    }
    if (ferry_spans_are_wanted()) {
        open_range *own = malloc(sizeof *own);
        if (own == NULL) {
            return ferry_fail_host_memory(__func__);
        }
        *own = (open_range){{.is_range = true}, innermost};
        innermost = own;
        ferry_span_begin(&own->span, name);
    }
    depth++;
    return FERRY_OK;
}

ferry_status ferry_trace_pop(void) {
    FERRY_CALL();
    if (depth == 0) {
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__,
                          "this thread has no open range; call ferry_trace_push() on it first");
    }
    depth--;
    open_range *own = innermost;
    if (own != NULL) {
        innermost = own->outer;
        ferry_span_end(&own->span, true);
        free(own);
    }
    return FERRY_OK;
}
