/* What the runtime's routines answer inside a region. */
#include "cases.h"

enum { N = 300 };

struct answers {
    int team, teams, thread, threads, limit, level, in_parallel, on_host, device;
};

/* On a CPU device, LLVM 19 gives the host's number, so only a GPU is asked. */
enum { NOT_ASKED = -2 };

static int device_number(void) {
#if defined(__NVPTX__) || defined(__AMDGCN__)
    return omp_get_device_num();
#else
    return NOT_ASKED;
#endif
}

static struct answers ask(void) {
    return (struct answers){
        .team = omp_get_team_num(),
        .teams = omp_get_num_teams(),
        .thread = omp_get_thread_num(),
        .threads = omp_get_num_threads(),
        .limit = omp_get_thread_limit(),
        .level = omp_get_level(),
        .in_parallel = omp_in_parallel(),
        .on_host = omp_is_initial_device(),
        .device = device_number(),
    };
}

static void expect_consistent(const struct answers *seen, int count, int level) {
    EXPECT_EACH(count, seen[i].teams, seen[0].teams);
    EXPECT_EACH(count, seen[i].team >= 0 && seen[i].team < seen[i].teams, true);
    EXPECT_EACH(count, seen[i].thread >= 0 && seen[i].thread < seen[i].threads, true);
    EXPECT_EACH(count, seen[i].threads <= seen[i].limit, true);
    EXPECT_EACH(count, seen[i].level, level);
    EXPECT_EACH(count, seen[i].on_host, false);
    if (seen[0].device != NOT_ASKED) {
        EXPECT_EACH(count, seen[i].device, omp_get_default_device());
    }
}

CASE(queries_without_clauses) {
    struct answers seen[N];
#pragma omp target teams distribute parallel for map(from : seen)
    for (int i = 0; i < N; i++) {
        seen[i] = ask();
    }
    expect_consistent(seen, N, 1);
}

CASE(queries_under_num_teams_and_thread_limit) {
    const int sizes[][2] = {{1, 1}, {2, 7}, {3, 33}, {2, 64}, {5, 100}};
    for (int which = 0; which < 5; which++) {
        int teams = sizes[which][0], limit = sizes[which][1];
        struct answers seen[N];
#pragma omp target teams distribute parallel for num_teams(teams) thread_limit(limit)
        for (int i = 0; i < N; i++) {
            seen[i] = ask();
        }
        expect_consistent(seen, N, 1);
        EXPECT(seen[0].teams <= teams);
        EXPECT_EACH(N, seen[i].limit <= limit, true);
    }
}

CASE(queries_under_num_threads_and_if) {
    for (int fork = 0; fork < 2; fork++) {
        struct answers seen[N];
#pragma omp target parallel for num_threads(5) if (parallel : fork)
        for (int i = 0; i < N; i++) {
            seen[i] = ask();
        }
        expect_consistent(seen, N, 1);
        EXPECT_SAME(seen[0].teams, 1);
        EXPECT_EACH(N, seen[i].threads <= (fork ? 5 : 1), true);
        EXPECT_EACH(N, seen[i].in_parallel, seen[i].threads > 1);
    }
}

CASE(queries_outside_a_parallel_region) {
    struct answers seen[9];
#pragma omp target teams distribute num_teams(3)
    for (int i = 0; i < 9; i++) {
        seen[i] = ask();
    }
    expect_consistent(seen, 9, 0);
    EXPECT_EACH(9, seen[i].threads, 1);
    EXPECT_EACH(9, seen[i].in_parallel, false);
}

CASE(queries_on_the_host_when_if_is_false) {
    int on_host = 0;
#pragma omp target teams distribute parallel for if (target : opaque(0)) reduction(+ : on_host)
    for (int i = 0; i < N; i++) {
        on_host += omp_is_initial_device();
    }
    EXPECT_SAME(on_host, N);
}
