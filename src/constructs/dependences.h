/* The dependences, other than tokens, between constructs that are in queues and their sibling
 * tasks. */
#ifndef FERRY_CONSTRUCTS_DEPENDENCES_H
#define FERRY_CONSTRUCTS_DEPENDENCES_H

#include "constructs/batch.h"

/* The addresses that a construct in a queue depends on. */
typedef struct ferry_address_uses ferry_address_uses;

/* Whether the list has anything but tokens. */
bool ferry_has_other_dependences(size_t count, const omp_dependence *list);

/* Makes the queue wait for the earlier tasks and constructs that a construct depends on. */
ferry_status ferry_await_predecessors(ferry_encounter at, ferry_queue *queue, size_t count,
                                      const omp_dependence *list);

/* Between these two, later tasks and constructs can find its dependences other than tokens. The
 * second accepts NULL. */
ferry_address_uses *ferry_publish_uses(ferry_encounter at, ferry_queue *queue, ferry_batch *batch,
                                       size_t count, const omp_dependence *list);
void ferry_withdraw_uses(ferry_address_uses *uses);

/* For a task that goes to OpenMP's runtime: waits for the constructs that it depends on. */
void ferry_await_constructs(ferry_encounter at, size_t count, const omp_dependence *list);

/* That of a task which only takes part in dependences, or has been emptied. */
omp_task_routine ferry_empty_routine;

/* Makes the work that `later` gets from now on come after what `earlier` has. */
ferry_status ferry_order_queues(ferry_queue *later, ferry_queue *earlier);

#endif
