/* Events that the host's own threads pass, for streams that have no driver. */
#ifndef FERRY_BACKEND_HOST_EVENT_H
#define FERRY_BACKEND_HOST_EVENT_H

#include "backend/stream.h"

/* It has one reference for the caller, and one that passing it gives up. NULL if memory has run
 * out. */
void *ferry_host_event_create(void);
void ferry_host_event_pass(void *handle);

/* For a table of streams. */
bool ferry_host_event_is_pending(ferry_stream_event event);
const char *ferry_host_event_wait(ferry_stream_event event);
const char *ferry_host_event_time(double *seconds, ferry_stream_event start,
                                  ferry_stream_event end);
void ferry_host_event_destroy(ferry_stream_event event);

#endif
