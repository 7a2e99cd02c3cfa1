#include "queue/workers.h"

#include "base/cores.h"
#include "queue/state.h"

#define POOL(...) FERRY_WORKERS(__VA_ARGS__, .max_spinning = 1, .calls_openmp = true)

static ferry_workers pools[] = {
    [ferry_worker_team] = POOL(.name = "ferry-team", .max_threads = 1, .runs_kernels = true),
    [ferry_worker_device] = POOL(.name = "ferry-device", .max_threads = 32),
    [ferry_worker_host] = POOL(.name = "ferry-host", .max_threads = SIZE_MAX)};
static atomic_bool started;

static void run_queue(ferry_job *job, ferry_workers *pool) {
    ferry_queue_run((ferry_queue *)job, (ferry_worker_kind)(pool - pools));
}

bool ferry_offer_queue(ferry_worker_kind kind, ferry_queue *queue) {
    queue->job = (ferry_job){.run = run_queue};
    return !ferry_workers_are_closing() && ferry_workers_offer(&pools[kind], &queue->job);
}

bool ferry_other_queues_wait(ferry_worker_kind kind) {
    return kind != ferry_worker_any && ferry_workers_are_crowded(&pools[kind]);
}

static ferry_status fail_for_thread(const char *call) {
    return ferry_fail(FERRY_ERR_NO_MEMORY, call,
                      "the system refuses a thread; raise the limit on processes or memory");
}

static bool has_id(const ferry_job *job, uint64_t id) {
    return ((const ferry_queue *)job)->id == id;
}

ferry_status ferry_check_has_worker(const char *call, uint64_t queue_id) {
    return ferry_workers_can_run(&pools[ferry_worker_host], has_id, queue_id)
               ? FERRY_OK
               : fail_for_thread(call);
}

static void set_up(void) {
    ferry_note_cores();
    started = true;
}

bool ferry_queue_workers_have_started(void) {
    return started;
}

ferry_status ferry_queue_workers_start(const char *call) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up);
    for (size_t kind = 0; kind < ferry_worker_any; kind++) {
        if (!ferry_workers_start(&pools[kind])) {
            return fail_for_thread(call);
        }
    }
    return FERRY_OK;
}
