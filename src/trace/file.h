/* Writes a trace in Chrome's JSON array format, as it goes. The caller keeps threads apart. */
#ifndef FERRY_TRACE_FILE_H
#define FERRY_TRACE_FILE_H

#include "trace/trace.h"

/* Takes `path`, or a name beside it if that holds a trace already. Returns 0 or an errno. */
int ferry_trace_file_open(const char *path);
void ferry_trace_file_close(void);

void ferry_trace_file_track(uint64_t track, const char *name);
void ferry_trace_file_slice(uint64_t track, const ferry_operation *operation, uint64_t start_ns,
                            uint64_t end_ns);
void ferry_trace_file_pool(const char *name, size_t live_bytes, size_t cached_bytes);

#endif
