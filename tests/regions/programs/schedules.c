/* The schedules that fix which team or thread runs an iteration. */
#include "cases.h"

enum { N = 1000 };

struct owner {
    int team, teams, thread, threads;
};

static struct owner owners[N];

static struct owner me(void) {
    return (struct owner){omp_get_team_num(), omp_get_num_teams(), omp_get_thread_num(),
                          omp_get_num_threads()};
}

CASE(schedules_chunks_go_round_the_teams) {
    for (int chunk = 1; chunk < 400; chunk = chunk * 5 + 2) {
#pragma omp target teams distribute parallel for num_teams(3) dist_schedule(static, chunk)
        for (int i = 0; i < N; i++) {
            owners[i] = me();
        }
        EXPECT_EACH(N, owners[i].team, i / chunk % owners[i].teams);
    }
}

CASE(schedules_chunks_go_round_the_teams_of_a_bare_distribute) {
#pragma omp target teams distribute num_teams(4) dist_schedule(static, 7)
    for (int i = 0; i < 100; i++) {
        owners[i] = me();
    }
    EXPECT_EACH(100, owners[i].team, i / 7 % owners[i].teams);
}

/* Counts the places where a team or thread starts a run of iterations that is not its first. */
static int repeated_runs(const int *ids) {
    bool seen[N] = {false};
    int repeats = 0;
    for (int i = 0; i < N; i++) {
        repeats += seen[ids[i]] && ids[i] != ids[i - 1];
        seen[ids[i]] = true;
    }
    return repeats;
}

CASE(schedules_no_chunk_means_one_run_for_each_team) {
    int ids[N];
#pragma omp target teams distribute parallel for num_teams(3) thread_limit(32) dist_schedule(static)
    for (int i = 0; i < N; i++) {
        ids[i] = omp_get_team_num();
    }
    EXPECT_SAME(repeated_runs(ids), 0);
}

CASE(schedules_no_chunk_means_one_run_for_each_thread) {
    int ids[N];
#pragma omp target parallel for num_threads(33) schedule(static)
    for (int i = 0; i < N; i++) {
        ids[i] = omp_get_thread_num();
    }
    EXPECT_SAME(repeated_runs(ids), 0);
}

CASE(schedules_chunks_go_round_the_threads) {
    for (int chunk = 1; chunk < 400; chunk = chunk * 5 + 2) {
#pragma omp target parallel for num_threads(37) schedule(static, chunk)
        for (int i = 0; i < N; i++) {
            owners[i] = me();
        }
        EXPECT_EACH(N, owners[i].thread, i / chunk % owners[i].threads);
    }
}

CASE(schedules_threads_start_again_in_each_chunk_of_a_team) {
#pragma omp target teams distribute parallel for num_teams(2) thread_limit(32)                     \
    dist_schedule(static, 200) schedule(static, 3)
    for (int i = 0; i < N; i++) {
        owners[i] = me();
    }
    EXPECT_EACH(N, owners[i].team, i / 200 % owners[i].teams);
    EXPECT_EACH(N, owners[i].thread, i % 200 / 3 % owners[i].threads);
}

CASE(schedules_a_dynamic_chunk_has_one_thread) {
#pragma omp target parallel for num_threads(40) schedule(dynamic, 9)
    for (int i = 0; i < N; i++) {
        owners[i] = me();
    }
    EXPECT_EACH(N, owners[i].thread, owners[i - i % 9].thread);
}

CASE(schedules_equal_static_loops_need_no_barrier) {
    int a[N], b[N];
#pragma omp target parallel num_threads(48) map(from : a, b)
    {
#pragma omp for schedule(static) nowait
        for (int i = 0; i < N; i++) {
            a[i] = i;
        }
#pragma omp for schedule(static)
        for (int i = 0; i < N; i++) {
            b[i] = a[i] + 1;
        }
    }
    EXPECT_EACH(N, b[i], i + 1);
}

/* Ferry has its own division for a divisor that stays the same in a loop. */
CASE(long_divisions_are_exact) {
    enum { count = 64 * 3 };
    const long divisors[] = {1,
                             -1,
                             3,
                             -7,
                             4000,
                             0x7FFFFFFF,
                             0xFFFFFFFF,
                             1L << 32,
                             0x100000001,
                             1L << 62,
                             -(1L << 40) - 1,
                             __LONG_MAX__,
                             -__LONG_MAX__ - 1};
    long dividends[count];
    long results[count][2];
    unsigned long unsigned_results[count][2];
    SET_EACH(count, dividends[i],
             (long)((3UL << (i / 3)) + (unsigned long)(i % 3) - 1) | (i >= count - 3));
    for (size_t each = 0; each < sizeof divisors / sizeof *divisors; each++) {
        long divisor = opaque(divisors[each]);
        long modulus = opaque(divisor);
#pragma omp target teams distribute parallel for
        for (int i = 0; i < count; i++) {
            results[i][0] = dividends[i] / divisor;
            results[i][1] = dividends[i] % modulus;
            unsigned_results[i][0] = (unsigned long)dividends[i] / (unsigned long)divisor;
            unsigned_results[i][1] = (unsigned long)dividends[i] % (unsigned long)modulus;
        }
        EXPECT_EACH(count, results[i][0], dividends[i] / divisor);
        EXPECT_EACH(count, results[i][1], dividends[i] % divisor);
        EXPECT_EACH(count, unsigned_results[i][0],
                    (unsigned long)dividends[i] / (unsigned long)divisor);
        EXPECT_EACH(count, unsigned_results[i][1],
                    (unsigned long)dividends[i] % (unsigned long)divisor);
    }
}

CASE(each_chunk_starts_with_its_own_firstprivate) {
    enum { count = 1000 };
    int seen[count];
    int turn = 5;
#pragma omp target teams distribute parallel for num_teams(2) dist_schedule(static, 128)           \
    firstprivate(turn)
    for (int i = 0; i < count; i++) {
        seen[i] = 10 * turn++ + omp_get_team_num();
    }
    EXPECT_EACH(count, seen[i], 50 + i / 128 % 2);
}

CASE(a_team_may_have_fewer_threads_than_its_limit) {
    enum { count = 5000 };
    int *runs = ints(count);
    int last = -1;
#pragma omp target teams distribute parallel for thread_limit(2048) map(runs[0 : count], last)     \
    lastprivate(last)
    for (int i = 0; i < count; i++) {
        runs[i]++;
        last = i;
    }
    EXPECT_EACH(count, runs[i], 1);
    EXPECT_SAME(last, count - 1);
    free(runs);
}
