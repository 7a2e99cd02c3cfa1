/* Takes a program's own OpenMP loops into a queue, and then into a graph, and times each form.
 *
 * A step is a loop of the program's, and then a scan of Ferry's on the loop's result. */
#include "common.h"

#include <ferry/ferry.h>
#include <omp.h>
#include <string.h>

static const char usage[] = "usage: openmp_interop [LENGTH]\n"
                            "  LENGTH  of the array, 1 to 1000000000; by default 65536\n";

enum { steps = 200, steps_in_graph = 20 };

typedef struct problem {
    ferry_queue *queue;
    ferry_buffer *buffer; /* the loops name its host array, and Ferry's calls its device twin */
    size_t n;
} problem;

static inline uint32_t stirred(uint32_t x, size_t i) {
    return (x ^ (x >> 7)) + (uint32_t)i;
}

static void scan(problem own) {
    uint32_t *twin = ferry_buffer_device(own.buffer);
    check(ferry_scan_inclusive(own.queue, twin, twin, own.n, FERRY_SUM));
}

/* The loop blocks. It starts after the work in the default queue, so it needs no wait. */
static void plain_step(problem own) {
    uint32_t *x = ferry_buffer_host(own.buffer);
    size_t n = own.n;
#pragma omp target teams distribute parallel for
    for (size_t i = 0; i < n; i++) {
        x[i] = stirred(x[i], i);
    }
    scan(own);
}

/* With one clause more, the loop is an operation of the queue. */
static void queued_step(problem own) {
    uint32_t *x = ferry_buffer_host(own.buffer);
    size_t n = own.n;
    char *order = made(ferry_queue_token(own.queue)); // NOLINT(*.DeadStores): the clause reads it
#pragma omp target teams distribute parallel for nowait depend(inout : *order)
    for (size_t i = 0; i < n; i++) {
        x[i] = stirred(x[i], i);
    }
    scan(own);
}

static void run_plain(problem own) {
    for (int step = 0; step < steps; step++) {
        plain_step(own);
        /* In a build without offload targets, Ferry does not see the loop. */
        if (omp_get_num_devices() == 0) {
            check(ferry_queue_wait(own.queue));
        }
    }
}

static void run_queued(problem own) {
    for (int step = 0; step < steps; step++) {
        queued_step(own);
    }
}

static void run_graph(problem own) {
    check(ferry_graph_begin(own.queue));
    for (int step = 0; step < steps_in_graph; step++) {
        queued_step(own);
    }
    ferry_graph *graph = made(ferry_graph_end(own.queue));
    for (int step = 0; step < steps; step += steps_in_graph) {
        check(ferry_graph_replay(own.queue, graph));
    }
    ferry_graph_destroy(graph);
}

static uint32_t *run_serially(size_t n) {
    uint32_t *x = made(calloc(n, sizeof *x));
    for (int step = 0; step < steps; step++) {
        uint32_t sum = 0;
        for (size_t i = 0; i < n; i++) {
            x[i] = sum += stirred(x[i], i);
        }
    }
    return x;
}

/* Says whether the result is right. */
static bool time_run(const char *name, void (*run)(problem), problem own,
                     const uint32_t *expected) {
    uint32_t *x = ferry_buffer_host(own.buffer);
    memset(x, 0, own.n * sizeof *x);
    check(ferry_buffer_to_device(own.queue, own.buffer));
    check(ferry_queue_wait(own.queue));

    double start = omp_get_wtime();
    run(own);
    check(ferry_queue_wait(own.queue));
    double seconds = omp_get_wtime() - start;

    check(ferry_buffer_to_host(own.queue, own.buffer));
    check(ferry_queue_wait(own.queue));
    bool is_right = memcmp(x, expected, own.n * sizeof *x) == 0;
    printf("%-14s %10.1f us a step%s\n", name, seconds / (double)steps * 1e6,
           is_right ? "" : ", WRONG");
    return is_right;
}

int main(int argc, char **argv) {
    if (argc > 2) {
        exit_with_usage(usage, argv[2]);
    }
    size_t n = argc > 1 ? parse_size(usage, argv[1], 1, 1000000000) : 65536;

    ferry_device *device = made(ferry_device_find(NULL));
    check(ferry_device_make_default(device)); /* OpenMP's too */
    ferry_queue *queue = made(ferry_device_queue(device));
    const problem own = {queue, made(ferry_buffer_create(queue, NULL, n, sizeof(uint32_t))), n};
    printf("Ferry and OpenMP on %s\n", ferry_device_name(device));

    uint32_t *expected = run_serially(n);
    bool is_right = time_run("warming up", run_plain, own, expected);
    is_right &= time_run("plain loops", run_plain, own, expected);
    is_right &= time_run("with a token", run_queued, own, expected);
    is_right &= time_run("in a graph", run_graph, own, expected);
    puts(is_right ? "PASSED" : "FAILED");

    free(expected);
    check(ferry_buffer_destroy(queue, own.buffer));
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
