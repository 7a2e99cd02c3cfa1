/* A program sees one copy of each `declare target` variable on a device, whoever uses it. */
#include "cases.h"

enum { N = 64 };

/* Clang 19 cannot update a static variable, or attach a static pointer. */
extern int exported_scale, exported_history[N], *attached;
int exported_scale = 3;
int exported_history[N];
int *attached;
static int linked[N];
static const int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
static const char *const names[] = {"zero", "one", "two"};
#pragma omp declare target to(exported_scale, exported_history, attached, primes, names)           \
    link(linked)

static void scale_into(int *a) {
#pragma omp target teams distribute parallel for map(from : a[0 : N])
    for (int i = 0; i < N; i++) {
        a[i] = exported_scale * i;
    }
}

CASE(globals_change_only_with_an_update) {
    int a[N];
    exported_scale = 5;
    scale_into(a);
    EXPECT_EACH(N, a[i], 3 * i);
#pragma omp target update to(exported_scale)
    scale_into(a);
    EXPECT_EACH(N, a[i], 5 * i);
}

CASE(globals_are_shared_by_every_kind_of_region) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++) {
        exported_history[i] = i;
    }
#pragma omp target
    for (int i = 1; i < N; i++) {
        exported_history[i] += exported_history[i - 1];
    }
#pragma omp target teams distribute parallel for map(tofrom : exported_history)
    for (int i = 0; i < N; i++) {
        exported_history[i] *= 2;
    }
    EXPECT_EACH(N, exported_history[i], 0);
#pragma omp target update from(exported_history)
    EXPECT_EACH(N, exported_history[i], i * (i + 1));
    exported_history[3] = 100;
#pragma omp target teams distribute parallel for map(always, tofrom : exported_history)
    for (int i = 0; i < N; i++) {
        exported_history[i]++;
    }
    EXPECT_EACH(N, exported_history[i], i == 3 ? 101 : i * (i + 1) + 1);
}

static void bump_linked(int i) {
    linked[i] += i;
}

CASE(globals_linked_are_mapped_on_demand) {
    for (int round = 1; round <= 2; round++) {
        SET_EACH(N, linked[i], round);
#pragma omp target teams distribute parallel for map(tofrom : linked)
        for (int i = 0; i < N; i++) {
            bump_linked(i);
        }
        EXPECT_EACH(N, linked[i], round + i);
        EXPECT(!is_present(linked));
    }
}

static void set_attached(int i) {
    attached[i] = i;
}

CASE(globals_a_pointer_is_attached) {
    attached = ints(N);
#pragma omp target enter data map(to : attached[0 : N])
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++) {
        set_attached(i);
    }
#pragma omp target exit data map(from : attached[0 : N])
    EXPECT_EACH(N, attached[i], i);
    free(attached);
}

CASE(globals_constant_tables) {
    int a[N];
#pragma omp target teams distribute parallel for map(from : a)
    for (int i = 0; i < N; i++) {
        a[i] = primes[i % 8] * names[i % 3][1];
    }
    EXPECT_EACH(N, a[i], primes[i % 8] * names[i % 3][1]);
}

#pragma omp begin declare target
static int next_ticket(void) {
    static int issued = 1000;
    int ticket;
#pragma omp atomic capture
    ticket = issued++;
    return ticket;
}
#pragma omp end declare target

CASE(globals_a_static_local_lasts_between_regions) {
    int last = 0;
    for (int round = 0; round < 2; round++) {
        int sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
        for (int i = 0; i < N; i++) {
            sum += next_ticket();
        }
#pragma omp target map(from : last)
        last = next_ticket();
        EXPECT_SAME(last, 1000 + round * (N + 1) + N);
        EXPECT_SAME(sum, N * (last - N) + N * (N - 1) / 2);
    }
    EXPECT_SAME(next_ticket(), 1000);
}
