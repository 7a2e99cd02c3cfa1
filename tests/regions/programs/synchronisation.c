/* Barriers, single, masked and sections among the threads of one team. There is no `critical`,
 * because LLVM 19's NVPTX runtime lacks its lock functions, so it does not link. */
#include "cases.h"

enum { MOST_THREADS = 128, SIZES = 5 };

static const int sizes[SIZES] = {1, 5, 32, 33, MOST_THREADS};

CASE(synchronisation_barriers_pass_values_round_a_ring) {
    for (int which = 0; which < SIZES; which++) {
        int wanted = sizes[which], threads = 0, ring[MOST_THREADS] = {0};
#pragma omp target parallel num_threads(wanted) map(tofrom : threads)
        {
            int self = omp_get_thread_num(), count = omp_get_num_threads();
            ring[self] = self;
            for (int step = 0; step < 3; step++) {
#pragma omp barrier
                int next = ring[(self + 1) % count];
#pragma omp barrier
                ring[self] = next;
            }
#pragma omp masked
            threads = count;
        }
        EXPECT(threads >= 1 && threads <= wanted);
        EXPECT_EACH(threads, ring[i], (i + 3) % threads);
    }
}

CASE(synchronisation_single_runs_once_and_the_others_wait) {
    for (int which = 0; which < SIZES; which++) {
        int wanted = sizes[which], runs = 0, early = 0;
#pragma omp target parallel num_threads(wanted) map(tofrom : runs) reduction(+ : early)
        for (int step = 1; step <= 3; step++) {
#pragma omp single
            runs++;
            early += runs != step;
#pragma omp barrier
        }
        EXPECT_SAME(runs, 3);
        EXPECT_SAME(early, 0);
    }
}

CASE(synchronisation_sections_and_loops_end_in_barriers) {
    int a[200], b[200], ends[2];
#pragma omp target parallel num_threads(70) map(from : a, b, ends)
    {
#pragma omp for
        for (int i = 0; i < 200; i++) {
            a[i] = i;
        }
#pragma omp for
        for (int i = 0; i < 200; i++) {
            b[i] = a[199 - i];
        }
#pragma omp sections
        {
#pragma omp section
            ends[0] = b[199];
#pragma omp section
            ends[1] = b[0];
        }
    }
    EXPECT_EACH(200, b[i], 199 - i);
    EXPECT_EACH(2, ends[i], 199 * i);
}

CASE(synchronisation_each_team_has_its_own_scratch) {
    int out[6][50];
#pragma omp target teams distribute num_teams(3) thread_limit(64) map(from : out)
    for (int row = 0; row < 6; row++) {
        int scratch[50];
#pragma omp parallel for
        for (int i = 0; i < 50; i++) {
            scratch[i] = row * 50 + i;
        }
#pragma omp parallel for
        for (int i = 0; i < 50; i++) {
            out[row][49 - i] = scratch[i];
        }
    }
    EXPECT_EACH(300, out[i / 50][49 - i % 50], i);
}

CASE(synchronisation_a_nested_parallel_region_does_all_its_work) {
    int out[40][5];
#pragma omp target teams distribute parallel for map(from : out)
    for (int row = 0; row < 40; row++) {
#pragma omp parallel for
        for (int i = 0; i < 5; i++) {
            out[row][i] = row * 5 + i;
        }
    }
    EXPECT_EACH(200, out[i / 5][i % 5], i);
}
