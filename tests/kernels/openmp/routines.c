#include "routines.h"

#include <omp.h>

#pragma omp begin declare target

static void parallel_loop(uint32_t *row, uint32_t first) {
#pragma omp parallel for num_threads(2)
    for (uint32_t k = 0; k < ROW; k++) {
        row[k] += first + k;
    }
}

static void chunked_loop(uint32_t *row, uint32_t first) {
#pragma omp parallel for schedule(static, 3) num_threads(2)
    for (int64_t k = ROW - 1; k >= 0; k--) {
        row[k] += first + (uint32_t)k;
    }
}

static void nested_dynamic_loops(uint32_t *row, uint32_t first) {
#pragma omp parallel for schedule(dynamic) num_threads(2)
    for (uint32_t half = 0; half < ROW; half += ROW / 2) {
#pragma omp parallel for schedule(guided) num_threads(2)
        for (uint64_t k = half; k < half + (ROW / 2); k++) {
            row[k] += first + (uint32_t)k;
        }
    }
}

static void ordered_loop(uint32_t *row, uint32_t first) {
#pragma omp parallel for ordered num_threads(2)
    for (int k = 0; k < ROW; k++) {
#pragma omp ordered
        row[k] += first++;
    }
}

static void reductions(uint32_t *row, uint32_t first) {
    for (uint32_t k = 0; k < ROW; k++) {
        uint32_t sum = first;
#pragma omp parallel for reduction(+ : sum) num_threads(2)
        for (uint32_t j = 0; j < k; j++) {
            sum++;
        }
        row[k] += sum;
    }
}

static void last_values(uint32_t *row, uint32_t first) {
    for (uint32_t k = 0; k < ROW; k++) {
        uint32_t last = 0;
#pragma omp parallel for lastprivate(last) firstprivate(first) num_threads(2)
        for (uint32_t j = 0; j <= k; j++) {
            last = first + j;
        }
        row[k] += last;
    }
}

static void count_between(uint32_t *row, uint32_t first, uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; k++) {
        row[k] += first + k;
    }
}

static void sections(uint32_t *row, uint32_t first) {
#pragma omp parallel sections num_threads(2)
    {
#pragma omp section
        count_between(row, first, 0, 3);
#pragma omp section
        count_between(row, first, 3, ROW);
    }
}

static void orphaned_loop(uint32_t *row, uint32_t first) {
#pragma omp for
    for (uint32_t k = 0; k < ROW; k++) {
        row[k] += first + k;
    }
}

static void orphaned_single(uint32_t *row, uint32_t first) {
#pragma omp single
    count_between(row, first, 0, ROW);
}

static void orphaned_masked(uint32_t *row, uint32_t first) {
#pragma omp masked
    count_between(row, first, 0, ROW);
#pragma omp masked filter(1)
    row[0]++;
}

/* Items come to the barrier different numbers of times. */
static void barriers(uint32_t *row, uint32_t first) {
    for (uint32_t i = 0; i < first % 3; i++) {
#pragma omp barrier
    }
    count_between(row, first, 0, ROW);
}

static void by_thread_number(uint32_t *row, uint32_t first) {
    for (int k = omp_get_thread_num(); k < ROW; k += omp_get_num_threads()) {
        row[k] += first + (uint32_t)k;
    }
}

static void by_thread_number_in_a_region(uint32_t *row, uint32_t first) {
#pragma omp parallel num_threads(2)
    by_thread_number(row, first);
}

static void tasks(uint32_t *row, uint32_t first) {
    uint32_t counted[ROW];
    for (uint32_t k = 0; k < ROW; k++) {
#pragma omp task shared(counted)
        counted[k] = first + k;
    }
#pragma omp taskwait
    for (uint32_t k = 0; k < ROW; k++) {
        row[k] += counted[k];
    }
}

static void dependent_tasks(uint32_t *row, uint32_t first) {
    uint32_t start = 0;
#pragma omp taskgroup
    {
#pragma omp task shared(start) depend(out : start)
        start = first;
#pragma omp task shared(start) depend(in : start) if (first % 2)
        count_between(row, start, 0, ROW);
    }
}

static void task_loop(uint32_t *row, uint32_t first) {
    uint32_t last = 0;
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wconversion" /* in Clang's own code for the loop */
#pragma omp taskloop lastprivate(last) grainsize(3)
    for (uint32_t k = 0; k < ROW; k++) {
        row[k] += first + k;
        last = k;
    }
#pragma clang diagnostic pop
    row[0] += last - (ROW - 1);
}

static void with_a_lock(uint32_t *row, uint32_t first) {
    omp_lock_t lock;
    omp_init_lock(&lock);
#ifdef __AMDGCN__ /* where an item may not wait for one */
    (void)omp_test_lock(&lock);
#else
    omp_set_lock(&lock);
#endif
    count_between(row, first, 0, ROW);
    omp_unset_lock(&lock);
    omp_destroy_lock(&lock);
}

void count_by(unsigned routine, uint32_t *row, uint32_t first) {
    /* clang-format off */
    switch (routine) {
    case 0: parallel_loop(row, first); break;
    case 1: chunked_loop(row, first); break;
    case 2: nested_dynamic_loops(row, first); break;
    case 3: ordered_loop(row, first); break;
    case 4: reductions(row, first); break;
    case 5: last_values(row, first); break;
    case 6: sections(row, first); break;
    case 7: orphaned_loop(row, first); break;
    case 8: orphaned_single(row, first); break;
    case 9: orphaned_masked(row, first); break;
    case 10: barriers(row, first); break;
    case 11: by_thread_number(row, first); break;
    case 12: by_thread_number_in_a_region(row, first); break;
    case 13: tasks(row, first); break;
    case 14: dependent_tasks(row, first); break;
    case 15: task_loop(row, first); break;
    default: with_a_lock(row, first); break;
    }
    /* clang-format on */
}

counter *choose_counter(unsigned choice) {
    return choice % 2 == 0 ? parallel_loop : orphaned_loop;
}

void count_exclusively(uint32_t *totals) {
#ifndef __AMDGCN__ /* which has none */
#pragma omp critical
#endif
    {
        totals[0]++;
        totals[1] = totals[0];
    }
}

uint32_t count_threads(void) {
    uint32_t threads = 0;
#pragma omp parallel num_threads(32)
    {
#pragma omp atomic
        threads++;
    }
    return threads;
}

#pragma omp end declare target
