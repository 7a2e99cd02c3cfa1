/* Reductions at more than one level, in sequence, and of values that round. */
#include "cases.h"

#include <math.h>

enum { ROWS = 13, COLUMNS = 150, N = 3001 };

static int entry(int row, int column) {
    return (row * 37 + column * 11) % 101;
}

CASE(reductions_teams_take_the_largest_of_inner_sums) {
    int largest = -1, expected = -1;
#pragma omp target teams distribute reduction(max : largest) num_teams(5)
    for (int row = 0; row < ROWS; row++) {
        int sum = 0;
#pragma omp parallel for reduction(+ : sum)
        for (int column = 0; column < COLUMNS; column++) {
            sum += entry(row, column);
        }
        largest = sum > largest ? sum : largest;
    }
    for (int row = 0; row < ROWS; row++) {
        int sum = 0;
        for (int column = 0; column < COLUMNS; column++) {
            sum += entry(row, column);
        }
        expected = sum > expected ? sum : expected;
    }
    EXPECT_SAME(largest, expected);
}

CASE(reductions_each_team_counts_once) {
    int count = 100, teams = 0;
#pragma omp target teams num_teams(7) reduction(+ : count) map(from : teams)
    {
        count++;
        if (omp_get_team_num() == 0) {
            teams = omp_get_num_teams();
        }
    }
    EXPECT_SAME(count, 100 + teams);
}

CASE(reductions_a_later_loop_sees_the_result) {
    int sum = 0, out[COLUMNS];
#pragma omp target parallel num_threads(50) map(to : sum) map(from : out)
    {
#pragma omp for reduction(+ : sum)
        for (int i = 0; i < COLUMNS; i++) {
            sum += i;
        }
#pragma omp for
        for (int i = 0; i < COLUMNS; i++) {
            out[i] = sum - i;
        }
    }
    EXPECT_EACH(COLUMNS, out[i], COLUMNS * (COLUMNS - 1) / 2 - i);
    EXPECT_SAME(sum, 0);
}

static void count_into(long *total, int count) {
#pragma omp target teams distribute parallel for reduction(+ : total[0 : 1])
    for (int i = 0; i < count; i++) {
        total[0]++;
    }
}

CASE(reductions_accumulate_in_present_data_as_the_grid_changes) {
    long totals[3] = {1, 2, 3};
    const int counts[] = {N, 1, 0, 700, 129, N};
#pragma omp target data map(tofrom : totals)
    {
        for (int which = 0; which < 6; which++) {
            count_into(&totals[1], counts[which]);
        }
        EXPECT_SAME(totals[1], 2);
    }
    EXPECT_EACH(3, totals[i], i == 1 ? 2 + 2 * N + 830 : i + 1);
}

struct triple {
    int x, y, z;
};

static struct triple plus(struct triple a, struct triple b) {
    return (struct triple){a.x + b.x, a.y + b.y, a.z + b.z};
}

#pragma omp declare reduction(plus : struct triple : omp_out = plus(omp_out, omp_in))

struct pair {
    int x, y;
};

#pragma omp declare reduction(plus : struct pair : (void)(omp_out.x += omp_in.x),                  \
                                  omp_out.y += omp_in.y)

/* In a team's record, neither struct lies at a multiple of 8 bytes. */
CASE(reductions_of_structs_need_only_their_own_alignment) {
    enum { COUNT = 1000 };
    struct triple three = {0};
#pragma omp target teams distribute parallel for num_teams(5) reduction(plus : three)
    for (int i = 0; i < COUNT; i++) {
        three = plus(three, (struct triple){1, 2, 3});
    }
    EXPECT_SAME(three.x + three.y + three.z, 6 * COUNT);

    int one = 0;
    struct pair two = {0};
#pragma omp target teams distribute parallel for num_teams(5) reduction(+ : one)                   \
    reduction(plus : two)
    for (int i = 0; i < COUNT; i++) {
        one++;
        two.x += 2;
        two.y += 3;
    }
    EXPECT_SAME(one + two.x + two.y, 6 * COUNT);
}

/* OpenMP leaves the order open. Ferry promises that it is the same in every run. */
CASE(reductions_of_floats_repeat_exactly) {
    float first = 0;
    double exact = 0;
    for (int i = 0; i < N; i++) {
        exact += 1.0 / (i + 1);
    }
    for (int run = 0; run < 10; run++) {
        float sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
        for (int i = 0; i < N; i++) {
            sum += 1.0f / (float)(i + 1);
        }
        first = run == 0 ? sum : first;
        EXPECT_SAME(sum, first);
    }
    EXPECT(fabs(first - exact) < 1e-3);
}
