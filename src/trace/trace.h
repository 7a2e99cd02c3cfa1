/* $FERRY_TRACE: times each queue's operations, for a file or a summary. */
#ifndef FERRY_TRACE_TRACE_H
#define FERRY_TRACE_TRACE_H

#include "backend/stream.h"

#include <ferry/device.h>

/* Opens the trace, if there is to be one. It is closed at exit, after handlers registered later. */
ferry_status ferry_trace_start(const char *call);

/* At exit: reads the times of the work on streams, which has finished; and writes the end. */
void ferry_trace_collect(void);
void ferry_trace_close(void);

/* Does nothing unless a file is being written. */
void ferry_trace_pool(const char *name, size_t live_bytes, size_t cached_bytes);

typedef struct ferry_operation {
    const char *call;
    size_t bytes;
    int64_t arrow; /* the number of the event that it records, or minus that of one it waits for */
    bool is_range; /* a span that the program has named, in which other operations lie */
} ferry_operation;

/* How much of its name to show: of a launch function, the name of its kernel. */
size_t ferry_operation_name_length(const ferry_operation *operation);

enum { ferry_trace_name_bytes = 160 };

/* Opens the trace, for a caller that cannot fail. It prints once why that was not possible. */
bool ferry_trace_is_on(void);

/* An operation that this thread has run outside any queue, and that ends now. */
void ferry_trace_on_thread(const ferry_operation *operation, uint64_t start_ns);

/* For the summary: what has been left to LLVM in one of the program's regions, and why. */
void ferry_trace_note_fallback(const char *region, const char *what, const char *reason);

/* One queue's operations. Creation returns NULL if host memory has run out. */
typedef struct ferry_timeline ferry_timeline;
ferry_timeline *ferry_timeline_create(const ferry_device *device, uint64_t id);
void ferry_timeline_set_name(ferry_timeline *timeline, const char *name);
void ferry_timeline_destroy(ferry_timeline *timeline);

/* They enclose an operation that this thread runs, or with a stream one that it issues there. */
void ferry_timeline_begin(ferry_timeline *timeline, ferry_stream *stream);
void ferry_timeline_end(ferry_timeline *timeline, ferry_stream *stream, ferry_operation operation);

#endif
