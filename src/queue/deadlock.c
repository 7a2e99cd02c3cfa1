#include "queue/deadlock.h"

#include "device/waiting.h"
#include "queue/queue.h"
#include "queue/workers.h"

/* No listed queue can go on while it is held, so what a search sees holds all at once. */
static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
enum { bucket_count = 4096 };
static LIST_HEAD(, ferry_stall) stalls[bucket_count]; /* by queue */
static size_t stall_count;

void ferry_stall_begin(ferry_stall *stall, uint64_t queue_id) {
    pthread_mutex_lock(&lock);
    stall->queue_id = queue_id;
    LIST_INSERT_HEAD(&stalls[queue_id % bucket_count], stall, others);
    stall_count++;
    pthread_mutex_unlock(&lock);
}

/* The lock is held. */
static void unlist(ferry_stall *stall) {
    stall->queue_id = 0;
    LIST_REMOVE(stall, others);
    stall_count--;
}

void ferry_stall_end(ferry_stall *stall) {
    if (stall->queue_id != 0) {
        pthread_mutex_lock(&lock);
        unlist(stall);
        pthread_mutex_unlock(&lock);
    }
}

static const ferry_stall *stall_of(uint64_t queue_id) {
    const ferry_stall *stall = LIST_FIRST(&stalls[queue_id % bucket_count]);
    while (stall != NULL && stall->queue_id != queue_id) {
        stall = LIST_NEXT(stall, others);
    }
    return stall;
}

/* Follows the stalls from `own` to a queue that is not stalled, or back to its own. Returns 0 if
 * one on the way is over, or they lead into a ring of others. The lock is held. */
static uint64_t root_of(const ferry_stall *own) {
    const ferry_stall *stall = own;
    for (size_t steps = 0;
         steps < stall_count && ferry_counter_read(stall->counter) < stall->target; steps++) {
        const ferry_stall *next = stall_of(stall->awaited_id);
        if (next == NULL || next == own) {
            return stall->awaited_id;
        }
        stall = next;
    }
    return 0;
}

/* A stall that is given up is unlisted at once, so that only one of a ring fails. */
static ferry_status check_can_end(ferry_stall *own, const char *call) {
    ferry_status status = FERRY_OK;
    pthread_mutex_lock(&lock);
    uint64_t root = root_of(own);
    if (root == own->queue_id) {
        status = ferry_fail(FERRY_ERR_ARGUMENT, call,
                            "the work that it waits for is itself waiting for the host function "
                            "that makes this call; wait outside it");
    } else if (root != 0) {
        status = ferry_lanes_check_staffed(call, root);
    }
    if (status != FERRY_OK) {
        unlist(own);
    }
    pthread_mutex_unlock(&lock);
    return status;
}

ferry_status ferry_stall_wait(const char *call, ferry_stall stall, const ferry_device *device) {
    enum { first_look_ns = 20000000, rarest_look_ns = 1000000000 };
    const ferry_queue *own = ferry_queue_of_host_function();
    uint64_t spin_ns = ferry_wait_spin_ns(device);
    if (own == NULL) {
        ferry_counter_wait(stall.counter, stall.target, spin_ns);
        return FERRY_OK;
    }
    /* A ring can close at any later time, so it goes on looking. */
    ferry_status status = FERRY_OK;
    ferry_stall_begin(&stall, own->id);
    for (uint64_t ns = first_look_ns;
         status == FERRY_OK && !ferry_counter_wait_for(stall.counter, stall.target, spin_ns, ns);
         ns += ns < rarest_look_ns ? ns : 0) {
        status = check_can_end(&stall, call);
        spin_ns = spin_ns == UINT64_MAX ? spin_ns : 0;
    }
    ferry_stall_end(&stall);
    return status;
}
