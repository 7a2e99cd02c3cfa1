/* Host functions and threads that put work in a known state, so that no test depends on timing. */
#ifndef TEST_SUPPORT_GATE_H
#define TEST_SUPPORT_GATE_H

#include <ferry/event.h>

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

/* A host function that holds its queue until it is opened, or until the test ends. */
typedef struct gate gate;

gate *close_gate(ferry_queue *queue);
/* Blocks until the queue is held at the gate. */
void await_gate(gate *closed);
void open_gate(gate *closed);
void open_all_gates(void);

/* Enqueues a host function that returns `status`. */
void enqueue_failure(ferry_queue *queue, ferry_status status);

/* A host function that adds 1 to an atomic_int. */
ferry_status count_call(void *counter);
/* Enqueues count_call() on a new counter, which lasts until the end of the test. */
atomic_int *enqueue_counter(ferry_queue *queue);

/* Waits for the queue to run `function`, and gives the status that it returned. */
ferry_status status_in_host_function(ferry_queue *queue, ferry_status (*function)(void *),
                                     void *argument);

/* An event that is destroyed after the test. */
ferry_event *test_event(ferry_queue *queue);

pthread_t start_thread(void *(*function)(void *), void *argument);
void *join_thread(pthread_t thread);

double seconds_on(clockid_t clock);
void sleep_milliseconds(long milliseconds);

/* OpenMP's threads spin for a while after their last work, so this looks for one window of
 * 100 ms in which the process uses under 1% of a core. */
bool process_falls_idle(void);

/* Gives work that ought to be held back a chance to run, so that a fault shows. */
void let_others_run(void);

#endif
