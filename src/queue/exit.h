/* Lets queued work run before the process ends, and prints the failures that nobody has seen. */
#ifndef FERRY_QUEUE_EXIT_H
#define FERRY_QUEUE_EXIT_H

/* Comes before work is submitted. */
void ferry_drain_at_exit(void);

#endif
