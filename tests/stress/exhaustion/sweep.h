/* Runs a scenario again and again, refusing each of its requests in turn. */
#ifndef TEST_STRESS_SWEEP_H
#define TEST_STRESS_SWEEP_H

#include "support/test.h"

/* What a scenario has made. The sweep releases all that is not NULL. */
typedef struct holdings {
    ferry_device *device;
    ferry_queue *queues[2];
    uint32_t *arrays[3];
    ferry_buffer *buffers[2];
    ferry_event *event;
    ferry_graph *graph;
    bool is_recording; /* on the first queue */
    void *pinned_by_hand, *registered;
} holdings;

/* It stops at the first failure, which it returns. Otherwise it has checked its results. It may
 * find the queues made already. */
typedef ferry_status scenario(holdings *held);

#define TRY(call)                                                                                  \
    do {                                                                                           \
        ferry_status tried = (call);                                                               \
        if (tried != FERRY_OK) {                                                                   \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)
#define TRY_MAKING(place, call) TRY(status_of_pointer((place) = (call)))

/* Each refusal must give an error or do no harm, leak nothing, and leave the queues usable. */
void sweep(ferry_device *device, scenario *run);

#endif
