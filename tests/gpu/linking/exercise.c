#include "exercise.h"

#include "support/step.h"

#include <ferry/ferry.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each library has its own, whatever the program exports. */
#pragma omp declare target
__attribute__((visibility("protected"))) uint32_t external_digit;
#pragma omp end declare target

static inline void step(ferry_item it, uint32_t *cells, uint32_t digit) {
    cells[ferry_global_id(it, 0)] = stepped(cells[ferry_global_id(it, 0)], digit);
}
FERRY_KERNEL(step, uint32_t *, uint32_t);

static inline void step_by_external(ferry_item it, uint32_t *cell) {
    (void)it;
    *cell = stepped(*cell, external_digit++);
}
FERRY_KERNEL(step_by_external, uint32_t *);

/* With NULL for `words`, nothing may have fallen back. */
static bool reason_has(const ferry_queue *queue, const char *words) {
    const char *reason = ferry_queue_fallback_reason(queue);
    bool right = words ? reason && strstr(reason, words) : !reason;
    if (!right) {
        fprintf(stderr, "The reason to fall back is \"%s\", and should have \"%s\".\n",
                reason ? reason : "", words ? words : "");
    }
    return right;
}

/* Ferry finds a file's variables through its anchor. */
static const char *reason_for_variable(void) {
#ifdef FERRY_DETAIL_HAVE_ANCHOR
    if (getenv("FERRY_REGIONS") == NULL) {
        return NULL;
    }
#endif
    return WRAPPED ? "external_digit" : "--wrap";
}

static bool run_kernels(ferry_queue *queue, uint32_t *cell) {
    const ferry_range one = ferry_range_1d(1);
    external_digit = 3;
#pragma omp target update to(external_digit)                                                       \
    device(ferry_device_omp_number(ferry_queue_device(queue)))
    if (ferry_fill(queue, cell, &(uint32_t){1}, 1, sizeof *cell) ||
        step_launch(queue, one, cell, 2) || !reason_has(queue, WRAPPED ? NULL : "--wrap") ||
        step_by_external_launch(queue, one, cell) || !reason_has(queue, reason_for_variable()) ||
        ferry_graph_begin(queue) || step_launch(queue, one, cell, 4) ||
        step_launch(queue, one, cell, 5)) {
        return false;
    }
    ferry_graph *graph = ferry_graph_end(queue);
    bool ran = graph && !ferry_graph_replay(queue, graph) && !ferry_queue_wait(queue);
    ferry_graph_destroy(graph);
    if (ran && *cell != 12345) {
        fprintf(stderr, "The result is %u.\n", *cell);
    }
    return ran && *cell == 12345;
}

bool exercise(void) {
    ferry_device *gpu = ferry_device_find("gpu");
    if (!gpu) {
        fprintf(stderr, "No gpu to test: %s\n", ferry_last_error());
        return false;
    }
    ferry_queue *queue = ferry_queue_create(gpu, FERRY_QUEUE_STREAM_ENGINE);
    uint32_t *cell = queue ? ferry_alloc_pinned(queue, 1, sizeof *cell) : NULL;
    bool right =
        cell && run_kernels(queue, cell) && !ferry_free(queue, cell) && !ferry_queue_destroy(queue);
    if (!right) {
        fprintf(stderr, "The last error is \"%s\".\n", ferry_last_error());
    }
    return right;
}
