/* Mixes Ferry's kernels with a program's own OpenMP loops and tasks, on one array.
 *
 * A queue runs on Ferry's threads and is not an OpenMP task, so `depend` cannot see it. Instead:
 * - a blocking target region takes its place in the queue through ferry_enqueue();
 * - a task that waits for an event puts the queue's work before the tasks that depend on it;
 * - a dependent task that enqueues puts the queue's later work after them.
 *
 * Each stage appends a digit to every element, so the result spells out the order that they ran in.
 */
#include "common.h"

#include <ferry/ferry.h>

static const char usage[] = "usage: openmp_interop [LENGTH]\n"
                            "  LENGTH  of the array, 1 to 1000000000; by default 1000000\n";

typedef struct array {
    long *host;
    size_t n;
} array;

static inline void append(ferry_item it, long *x, long digit) {
    size_t i = ferry_global_id(it, 0);
    x[i] = 10 * x[i] + digit;
}
FERRY_KERNEL(append, long *, long);

/* Plain OpenMP, which knows nothing of Ferry. The queue's device is the default device here, and
 * the array is present on it, so `map` copies nothing. */
static ferry_status append_2(void *argument) {
    long *x = ((array *)argument)->host;
    size_t n = ((array *)argument)->n;
#pragma omp target teams distribute parallel for map(tofrom : x[0 : n])
    for (size_t i = 0; i < n; i++) {
        x[i] = 10 * x[i] + 2;
    }
    return FERRY_OK;
}

/* Runs two of the program's own tasks after all that is in the queue, and a kernel after them. */
static void append_4_5_6(ferry_queue *queue, ferry_buffer *buffer, int omp_device) {
    long *x = ferry_buffer_host(buffer);
    size_t n = ferry_buffer_count(buffer);
    ferry_event *queue_done = made(ferry_event_record(queue));

#pragma omp parallel num_threads(2)
#pragma omp single
    {
#pragma omp task depend(out : x[0])
        check(ferry_event_wait(queue_done));

        for (long digit = 4; digit <= 5; digit++) {
#pragma omp target teams distribute parallel for nowait depend(inout : x[0]) device(omp_device)    \
    map(tofrom : x[0 : n])
            for (size_t i = 0; i < n; i++) {
                x[i] = 10 * x[i] + digit;
            }
        }

#pragma omp task depend(in : x[0])
        check(append_launch(queue, ferry_range_1d(n), ferry_buffer_device(buffer), 6));
    }
    ferry_event_destroy(queue_done);
}

/* Says whether every element is its index times `scale`, plus `suffix`. */
static bool holds(const char *claim, array x, long scale, long suffix) {
    for (size_t i = 0; i < x.n; i++) {
        if (x.host[i] != (long)i * scale + suffix) {
            printf("%s: no, element %zu is %ld\n", claim, i, x.host[i]);
            return false;
        }
    }
    printf("%s: yes\n", claim);
    return true;
}

int main(int argc, char **argv) {
    if (argc > 2) {
        exit_with_usage(usage, argv[2]);
    }
    size_t n = argc > 1 ? parse_size(usage, argv[1], 1, 1000000000) : 1000000;

    ferry_device *device = made(ferry_device_find(NULL));
    ferry_queue *queue = made(ferry_queue_create(device, 0));
    printf("Ferry and OpenMP on %s\n", ferry_device_name(device));

    /* OpenMP's regions name the host array, and Ferry's kernels take its twin on the device. */
    ferry_buffer *buffer = made(ferry_buffer_create(queue, NULL, n, sizeof(long)));
    array x = {ferry_buffer_host(buffer), n};
    long *twin = ferry_buffer_device(buffer);
    for (size_t i = 0; i < n; i++) {
        x.host[i] = (long)i;
    }

    check(ferry_buffer_to_device(queue, buffer));
    check(append_launch(queue, ferry_range_1d(n), twin, 1));
    check(ferry_enqueue(queue, append_2, &x, sizeof x));
    check(append_launch(queue, ferry_range_1d(n), twin, 3));
    append_4_5_6(queue, buffer, ferry_device_omp_number(device));
    check(ferry_queue_wait(queue));

    /* On the host device the twin is the array itself, so there is nothing to copy. */
    bool uncopied = twin == x.host || holds("the host array is untouched so far", x, 1, 0);
    check(ferry_buffer_to_host(queue, buffer));
    check(ferry_queue_wait(queue));
    bool ordered = holds("the stages ran in the order 123456", x, 1000000, 123456);
    puts(uncopied && ordered ? "PASSED" : "FAILED");

    check(ferry_buffer_destroy(queue, buffer));
    check(ferry_queue_destroy(queue));
    return uncopied && ordered ? EXIT_SUCCESS : EXIT_FAILURE;
}
