/* A span of this thread's time, for the trace and for NVIDIA's profilers. */
#ifndef FERRY_TRACE_RANGE_H
#define FERRY_TRACE_RANGE_H

#include "trace/trace.h"

typedef struct ferry_span {
    char name[ferry_trace_name_bytes];
    size_t bytes;
    bool is_range;
    uint64_t start_ns;
} ferry_span;

bool ferry_spans_are_wanted(void);

/* The caller has set `bytes` and `is_range`. A span that is not traced goes only to a profiler. */
void ferry_span_begin(ferry_span *span, const char *name);
void ferry_span_end(const ferry_span *span, bool is_traced);

#endif
