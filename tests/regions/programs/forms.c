/* Forms in which Clang's code differs from that of a combined directive. */
#include "cases.h"

enum { N = 200 };

#pragma omp begin declare target
extern int forms_table[4];
int forms_table[4];
#pragma omp end declare target

CASE(forms_a_pointer_finds_a_section_that_starts_later) {
    int *a = ints(N + 1);
    int *alias = a;
#pragma omp target data map(tofrom : a[1 : N])
    {
#pragma omp target teams distribute parallel for
        for (int i = 1; i <= N; i++) {
            a[i] = i;
        }
        EXPECT_SAME(a[N], 0);
    }
    EXPECT(!is_present(&a[1]));
#pragma omp target teams distribute parallel for map(tofrom : a[1 : N])
    for (int i = 1; i <= N; i++) {
        alias[i] += a[i];
    }
    EXPECT_EACH(N + 1, a[i], 2 * i);
    free(a);
}

CASE(forms_num_threads_on_an_inner_directive) {
    int threads = (int)opaque(37);
    int seen[N];
    int sum = 0;
#pragma omp target map(from : seen) map(tofrom : sum)
#pragma omp teams reduction(+ : sum)
#pragma omp distribute parallel for num_threads(threads) reduction(+ : sum)
    for (int i = 0; i < N; i++) {
        seen[i] = omp_get_num_threads();
        sum += i;
    }
    EXPECT_EACH(N, seen[i] <= threads, true);
    EXPECT_SAME(sum, (N - 1) * (N / 2));
}

CASE(forms_a_false_if_on_an_inner_directive) {
    int n = (int)opaque(N);
    int runs[N] = {0};
#pragma omp target teams map(tofrom : runs)
#pragma omp distribute parallel for if (n > 1000)
    for (int i = 0; i < n; i++) {
#pragma omp atomic
        runs[i] += omp_get_num_threads();
    }
    EXPECT_EACH(N, runs[i], 1);
}

CASE(forms_a_team_looks_at_its_inner_reduction) {
    int sum = 0;
    int parts[2] = {0};
#pragma omp target teams num_teams(2) reduction(+ : sum) map(tofrom : parts)
#pragma omp parallel
    {
#pragma omp for reduction(+ : sum)
        for (int i = 0; i < N; i++) {
            sum++;
        }
#pragma omp master
        parts[omp_get_team_num()] = sum;
    }
    EXPECT_SAME(parts[0], N);
    EXPECT_SAME(sum, parts[0] + parts[1]);
}

CASE(forms_inner_and_outer_operators_differ) {
    int a = 0;
    int b = 0;
#pragma omp target teams num_teams(1) reduction(+ : a) reduction(max : b)
#pragma omp parallel for reduction(+ : b) reduction(max : a)
    for (int i = 0; i < N; i++) {
        a = i > a ? i : a;
    }
    EXPECT_SAME(a, N - 1);
    EXPECT_SAME(b, 0);
}

CASE(forms_several_cases_choose_one_element_of_a_variable) {
    int out[N] = {0};
#pragma omp target teams distribute parallel for map(tofrom : out)
    for (int i = 0; i < N; i++) {
        int *chosen = &forms_table[1];
        switch (i) {
        case 3:
        case 70:
        case 150:
            break;
        default:
            chosen = &out[i];
        }
#pragma omp atomic
        *chosen += 1;
    }
#pragma omp target update from(forms_table)
    EXPECT_SAME(forms_table[1], 3);
}

static int neighbours_number(int **slots) {
    int own[4] = {0, omp_get_thread_num()};
    slots[own[1]] = own;
#pragma omp barrier
    int found = slots[(own[1] + 1) % omp_get_num_threads()][1];
#pragma omp barrier
    return found; // NOLINT(*.StackAddressEscape): nobody uses it after the barrier
}

CASE(forms_threads_read_each_others_locals) {
    enum { THREADS = 64 };
    int *slots[THREADS];
    int found[THREADS];
#pragma omp target parallel num_threads(THREADS) map(alloc : slots) map(from : found)
    found[omp_get_thread_num()] = neighbours_number(slots);
    EXPECT_EACH(THREADS, found[i], (i + 1) % THREADS);
}
