/* Adds up time by operation. The caller keeps threads apart. */
#ifndef FERRY_TRACE_SUMMARY_H
#define FERRY_TRACE_SUMMARY_H

#include "trace/trace.h"

void ferry_summary_add(const ferry_operation *operation, uint64_t ns);

void ferry_summary_add_fallback(const char *region, const char *what, const char *reason);

/* To stderr, the longest first. Nothing may be added afterwards. */
void ferry_summary_print(void);

#endif
