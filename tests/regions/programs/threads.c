/* Regions from many host threads at once. */
#include "cases.h"

#include <pthread.h>

enum { THREADS = 8, ROUNDS = 10, SHARE = 130, N = THREADS * SHARE };

struct job {
    int id;
    int *shared;
};

static void in_threads(void *(*work)(void *), int *shared) {
    pthread_t threads[THREADS];
    struct job jobs[THREADS];
    for (int id = 0; id < THREADS; id++) {
        jobs[id] = (struct job){id, shared};
        if (pthread_create(&threads[id], NULL, work, &jobs[id]) != 0) {
            abort();
        }
    }
    for (int id = 0; id < THREADS; id++) {
        pthread_join(threads[id], NULL);
    }
}

static void *add_to_own_share(void *argument) {
    const struct job *job = argument;
    int *a = job->shared, first = job->id * SHARE;
    for (int round = 0; round < ROUNDS; round++) {
#pragma omp target teams distribute parallel for map(tofrom : a[0 : N])
        for (int i = first; i < first + SHARE; i++) {
            a[i] += i;
        }
    }
    return NULL;
}

CASE(threads_share_an_array_that_is_present) {
    int a[N] = {0};
#pragma omp target data map(tofrom : a)
    {
        in_threads(add_to_own_share, a);
        EXPECT_EACH(N, a[i], 0);
    }
    EXPECT_EACH(N, a[i], ROUNDS * i);
}

/* Regions that overlap in time share one copy, which the last of them brings back. A private copy
 * for each would overwrite the others' shares. */
CASE(threads_share_an_array_that_is_absent) {
    int a[N] = {0};
    in_threads(add_to_own_share, a);
    EXPECT_EACH(N, a[i], ROUNDS * i);
    EXPECT(!is_present(a));
}

static void *map_own_share(void *argument) {
    const struct job *job = argument;
    int *a = job->shared, first = job->id * SHARE;
    for (int round = 0; round < ROUNDS; round++) {
#pragma omp target data map(tofrom : a[first : SHARE]) if (round % 2)
#pragma omp target teams distribute parallel for map(tofrom : a[first : SHARE])
        for (int i = first; i < first + SHARE; i++) {
            a[i] += i;
        }
    }
    return NULL;
}

CASE(threads_map_adjacent_sections) {
    int a[N] = {0};
    in_threads(map_own_share, a);
    EXPECT_EACH(N, a[i], ROUNDS * i);
}

static void *reduce(void *argument) {
    const struct job *job = argument;
    const int *a = job->shared;
    int count = N - job->id * 100;
    for (int round = 0; round < ROUNDS; round++) {
        long sum = round;
#pragma omp target teams distribute parallel for map(to : a[0 : N]) reduction(+ : sum)
        for (int i = 0; i < count; i++) {
            sum += a[i];
        }
        EXPECT_SAME(sum, round + count * (count - 1) / 2);
    }
    return NULL;
}

CASE(threads_reduce_into_their_own_variables) {
    int a[N];
    SET_EACH(N, a[i], i);
    in_threads(reduce, a);
}

CASE(threads_of_a_parallel_region_reduce) {
    int a[N];
    SET_EACH(N, a[i], i);
#pragma omp parallel for num_threads(THREADS)
    for (int id = 0; id < THREADS; id++) {
        reduce(&(struct job){id, a});
    }
}
