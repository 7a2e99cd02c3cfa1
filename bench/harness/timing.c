/* Times contenders in turns, so that drift in the machine hits them all alike.
 *
 * A turn is several runs in a row, since each runtime has threads that take a run to wake up.
 */
#include "cuda_stream.h"
#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { max_runs_in_turn = 200 };
static const double gpu_turn_seconds = 0.01;
static const double cpu_turn_seconds = 0.05;

typedef struct samples {
    double *seconds;
    size_t count, runs_in_turn;
} samples;

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Threads spin for a while after their work, which would take cores from the next contender. */
static void await_idle_threads(void) {
    const struct timespec window = {.tv_nsec = 10000000}; /* the longest tick of a CPU clock */
    const double idle_seconds = 0.001;
    const int max_windows = 50;
    for (int i = 0; i < max_windows; i++) {
        double before = read_clock(CLOCK_PROCESS_CPUTIME_ID);
        nanosleep(&window, NULL);
        if (read_clock(CLOCK_PROCESS_CPUTIME_ID) - before < idle_seconds) {
            return;
        }
    }
}

double bench_run_once(const bench_comparison *comparison, bench_contender *contender) {
    bench_call *call = &contender->call;
    if (comparison->prepare != NULL) {
        comparison->prepare(call);
        bench_require(ferry_queue_wait(call->queue));
    }
    double start = read_clock(CLOCK_MONOTONIC);
    contender->peer->run(call);
    if (contender->peer->runtime == BENCH_FERRY) {
        bench_require(ferry_queue_wait(call->queue));
    }
#ifdef BENCH_HAVE_CUDA
    if (contender->peer->runtime == BENCH_CUDA_STREAM) {
        bench_cuda_wait(call->cuda_stream);
    }
#endif
    return read_clock(CLOCK_MONOTONIC) - start;
}

/* The first run loads code and touches memory. The second shows how many fit in a turn. */
static size_t warm_up(const bench_comparison *comparison, bench_contender *contender,
                      double turn_seconds) {
    if (contender->peer->slow) {
        return 0;
    }
    bench_run_once(comparison, contender);
    double runs = ceil(turn_seconds / bench_run_once(comparison, contender));
    return (size_t)fmax(1, fmin(runs, max_runs_in_turn));
}

static void take_turn(const bench_comparison *comparison, bench_contender *contender,
                      samples *taken) {
    /* Waking up is lost in a run that fills a turn by itself. */
    if (taken->runs_in_turn > 1) {
        bench_run_once(comparison, contender);
    }
    for (size_t run = 0; run < taken->runs_in_turn; run++) {
        taken->seconds[taken->count++] = bench_run_once(comparison, contender);
    }
}

static int compare_seconds(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

static double median(samples *taken) {
    qsort(taken->seconds, taken->count, sizeof *taken->seconds, compare_seconds);
    return (taken->seconds[(taken->count - 1) / 2] + taken->seconds[taken->count / 2]) / 2;
}

void bench_time(const bench_comparison *comparison, bench_contender *contenders, size_t count) {
    const bench_session *session = contenders->call.session;
    const bench_options *options = session->options;
    bool on_gpu = session->properties.kind == FERRY_DEVICE_GPU;
    double turn_seconds = on_gpu ? gpu_turn_seconds : cpu_turn_seconds;

    samples *taken = bench_allocate(count, sizeof *taken);
    for (size_t i = 0; i < count; i++) {
        taken[i].runs_in_turn =
            warm_up(comparison, &contenders[i], options->quick ? 0 : turn_seconds);
        taken[i].seconds = bench_allocate(options->rounds * taken[i].runs_in_turn, sizeof(double));
    }
    for (size_t turn = 0; turn < options->rounds * count; turn++) {
        /* A GPU needs few cores, and a pause would let its clocks drop. */
        if (!options->quick && (turn == 0 || !on_gpu)) {
            await_idle_threads();
        }
        take_turn(comparison, &contenders[turn % count], &taken[turn % count]);
    }
    for (size_t i = 0; i < count; i++) {
        contenders[i].seconds = taken[i].count > 0 ? median(&taken[i]) : 0;
        free(taken[i].seconds);
    }
    free(taken);
}
