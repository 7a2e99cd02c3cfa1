#include "copy/staging_workers.h"

#include "base/counter.h"
#include "base/waiting.h"
#include "base/workers.h"
#include "copy/tuning.h"

#include <sched.h>

enum { most_helpers = 15 };

typedef struct helper_job {
    ferry_job job;
    ferry_staging_work *work;
    void *argument;
    ferry_counter *finished;
    atomic_bool has_left; /* it no longer uses `finished` */
} helper_job;

/* They all spin between copies, since waking one takes longer than a small copy does. */
static ferry_workers helpers = FERRY_WORKERS(.name = "ferry-staging", .max_threads = most_helpers,
                                             .max_spinning = ferry_staging_threads - 1);

static void help(ferry_job *job, ferry_workers *workers) {
    (void)workers;
    helper_job *own = (helper_job *)job;
    own->work(own->argument, false);
    ferry_counter_increment(own->finished);
    own->has_left = true;
}

void ferry_share_staging(ferry_staging_work *work, void *argument, size_t threads) {
    ferry_counter finished;
    ferry_counter_init(&finished);
    helper_job jobs[ferry_staging_threads - 1];
    size_t count = threads - 1;
    for (size_t i = 0; i < count; i++) {
        jobs[i] = (helper_job){
            {help, i + 1 < count ? &jobs[i + 1].job : NULL}, work, argument, &finished, false};
    }
    count = count > 0 && ferry_workers_offer(&helpers, &jobs[0].job) ? count : 0;
    work(argument, true);

    size_t taken = 0;
    for (size_t i = 0; i < count; i++) {
        if (ferry_workers_withdraw(&helpers, &jobs[i].job)) {
            jobs[i].has_left = true;
        } else {
            taken++;
        }
    }
    ferry_counter_wait(&finished, taken, ferry_idle_spin_ns());
    for (size_t i = 0; i < count; i++) {
        while (!jobs[i].has_left) {
            sched_yield();
        }
    }
    ferry_counter_destroy(&finished);
}
