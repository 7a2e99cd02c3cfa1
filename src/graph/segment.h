/* A segment: a run of a graph's commands that goes on a stream as one graph of the driver's. */
#ifndef FERRY_GRAPH_SEGMENT_H
#define FERRY_GRAPH_SEGMENT_H

#include "queue/command.h"

/* Replaces each such run in a list by one command. One that the driver declines stays as it is. */
ferry_status ferry_make_segments(const char *call, ferry_queue *queue, ferry_command **head);

/* Comes before the list is discarded. */
void ferry_destroy_segments(ferry_command *head);

#endif
