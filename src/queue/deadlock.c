#include "queue/deadlock.h"

#include "base/waiting.h"
#include "queue/state.h"
#include "queue/workers.h"

/* No listed queue can go on while it is held, so what a search sees holds all at once. */
static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
enum { bucket_count = 4096 };
static LIST_HEAD(, ferry_wait_edge) wait_edges[bucket_count]; /* by queue */
static size_t wait_edge_count;
static _Thread_local void (*helper)(uint64_t awaited_id);

void ferry_wait_edge_begin(ferry_wait_edge *wait_edge, uint64_t queue_id) {
    pthread_mutex_lock(&lock);
    wait_edge->queue_id = queue_id;
    LIST_INSERT_HEAD(&wait_edges[queue_id % bucket_count], wait_edge, others);
    wait_edge_count++;
    pthread_mutex_unlock(&lock);
}

/* The lock is held. */
static void unlist(ferry_wait_edge *wait_edge) {
    wait_edge->queue_id = 0;
    LIST_REMOVE(wait_edge, others);
    wait_edge_count--;
}

void ferry_wait_edge_end(ferry_wait_edge *wait_edge) {
    if (wait_edge->queue_id != 0) {
        pthread_mutex_lock(&lock);
        unlist(wait_edge);
        pthread_mutex_unlock(&lock);
    }
}

static const ferry_wait_edge *wait_edge_of(uint64_t queue_id) {
    const ferry_wait_edge *wait_edge = LIST_FIRST(&wait_edges[queue_id % bucket_count]);
    while (wait_edge != NULL && wait_edge->queue_id != queue_id) {
        wait_edge = LIST_NEXT(wait_edge, others);
    }
    return wait_edge;
}

/* Follows the wait edges from `own` to a queue that is not waiting, or back to its own. Returns 0
 * if one on the way is over, or they lead into a cycle that another will break. The lock is held.
 */
static uint64_t root_of(const ferry_wait_edge *own) {
    const ferry_wait_edge *wait_edge = own;
    bool another_gives_way = false;
    for (size_t steps = 0;
         steps <= wait_edge_count && ferry_counter_read(wait_edge->counter) < wait_edge->target;
         steps++) {
        const ferry_wait_edge *next = wait_edge_of(wait_edge->awaited_id);
        if (next == NULL || next == own) {
            return next == own && another_gives_way && !own->gives_way ? 0 : wait_edge->awaited_id;
        }
        wait_edge = next;
        another_gives_way |= next->gives_way;
    }
    return 0;
}

/* A wait edge that is given up is unlisted at once, so that only one of a cycle fails. */
static ferry_status check_can_end(uint64_t *root, ferry_wait_edge *own, const char *call) {
    ferry_status status = FERRY_OK;
    pthread_mutex_lock(&lock);
    *root = root_of(own);
    if (own->queue_id != 0 && *root != 0) {
        status = *root != own->queue_id
                     ? ferry_check_has_worker(call, *root)
                     : ferry_fail(FERRY_ERR_ARGUMENT, call,
                                  "the work that it waits for is itself waiting for the host "
                                  "function that makes this call; wait outside it");
    }
    if (status != FERRY_OK) {
        unlist(own);
    }
    pthread_mutex_unlock(&lock);
    return status;
}

void ferry_help_while_waiting(void (*help)(uint64_t awaited_id)) {
    helper = help;
}

ferry_status ferry_wait_unless_deadlocked(const char *call, ferry_wait_edge wait_edge,
                                          const ferry_device *device) {
    enum { early_look_ns = 20000, first_look_ns = 20000000, rarest_look_ns = 1000000000 };
    const ferry_queue *own = ferry_queue_of_host_function();
    uint64_t spin_ns = ferry_wait_spin_ns(device->kind);
    if (own == NULL && helper == NULL) {
        ferry_counter_wait(wait_edge.counter, wait_edge.target, spin_ns);
        return FERRY_OK;
    }
    if (own != NULL) {
        ferry_wait_edge_begin(&wait_edge, own->id);
    }
    /* A cycle can close at any later time, so it goes on looking. */
    ferry_status status = FERRY_OK;
    uint64_t last_root = 0;
    for (uint64_t ns = helper != NULL || wait_edge.gives_way ? early_look_ns : first_look_ns;
         status == FERRY_OK &&
         !ferry_counter_wait_for(wait_edge.counter, wait_edge.target, spin_ns, ns);) {
        uint64_t root = 0;
        status = check_can_end(&root, &wait_edge, call);
        ns += ns < rarest_look_ns ? ns : 0;
        if (helper != NULL && root != 0) {
            helper(root);
            ns = root != last_root ? early_look_ns : ns;
        }
        last_root = root;
        spin_ns = spin_ns == UINT64_MAX ? spin_ns : 0;
    }
    ferry_wait_edge_end(&wait_edge);
    return status;
}
