/* Pointers that alias, that point into other arguments, or that point at nothing mapped. */
#include "cases.h"

enum { N = 96, HALF = N / 2 };

static void add_into(int *out, const int *in, int count) {
#pragma omp target teams distribute parallel for map(tofrom : out[0 : count], in[0 : count])
    for (int i = 0; i < count; i++) {
        out[i] += 1;
        out[i] += in[i];
    }
}

CASE(pointers_two_names_for_present_data) {
    int a[N];
    SET_EACH(N, a[i], i);
#pragma omp target data map(tofrom : a)
    add_into(a, a, N);
    EXPECT_EACH(N, a[i], 2 * (i + 1));
}

CASE(pointers_two_names_for_absent_data) {
    int a[N];
    SET_EACH(N, a[i], i);
    add_into(a, a, N);
    EXPECT_EACH(N, a[i], 2 * (i + 1));
    EXPECT(!is_present(a));
}

CASE(pointers_adjacent_sections_stay_apart) {
    int a[N];
    SET_EACH(N, a[i], i);
    add_into(a, a + HALF, HALF);
    EXPECT_EACH(N, a[i], i < HALF ? 2 * i + 1 + HALF : i);
}

CASE(pointers_overlapping_sections_of_present_data) {
    int a[N] = {0};
    int *low = a, *high = a + 10;
#pragma omp target data map(tofrom : a)
#pragma omp target teams distribute parallel for map(to : low[0 : 60]) map(from : high[0 : 60])
    for (int i = 0; i < 50; i++) {
        low[i + 10] = i;
        high[i] += 1;
    }
    EXPECT_EACH(N, a[i], i >= 10 && i < 60 ? i - 9 : 0);
}

/* Clang orders arguments by first use, so each order gets a region. */
CASE(pointers_into_an_array_that_the_construct_maps) {
    int a[N] = {0};
    int *middle = a + HALF;
#pragma omp target teams distribute parallel for map(tofrom : a)
    for (int i = 0; i < HALF; i++) {
        a[i] = 1;
        middle[i] = 2;
    }
    EXPECT_EACH(N, a[i], i < HALF ? 1 : 2);
#pragma omp target teams distribute parallel for map(tofrom : a)
    for (int i = 0; i < HALF; i++) {
        middle[i] += 10;
        a[i] += 20;
    }
    EXPECT_EACH(N, a[i], i < HALF ? 21 : 12);
}

CASE(pointers_into_the_middle_of_present_data) {
    int a[N] = {0};
    int *last = &a[N - 1];
#pragma omp target data map(tofrom : a)
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++) {
        last[-i] = i;
    }
    EXPECT_EACH(N, a[i], N - 1 - i);
}

CASE(pointers_an_implicit_map_finds_a_present_section) {
    int a[N] = {0};
#pragma omp target enter data map(to : a[20 : 30])
#pragma omp target teams distribute parallel for
    for (int i = 20; i < 50; i++) {
        a[i] += i;
    }
    EXPECT_EACH(N, a[i], 0);
#pragma omp target exit data map(from : a[20 : 30])
    EXPECT_EACH(N, a[i], i >= 20 && i < 50 ? i : 0);
    EXPECT(!is_present(&a[20]));
}

static void copy_if_wanted(int *out, const int *optional, int count) {
#pragma omp target teams distribute parallel for map(from : out[0 : N])                            \
    map(to : optional[0 : count])
    for (int i = 0; i < N; i++) {
        out[i] = i < count ? optional[i] : -1;
    }
}

CASE(pointers_an_empty_section_maps_nothing) {
    int a[N], b[N];
    SET_EACH(N, b[i], i);
    copy_if_wanted(a, b, 0);
    EXPECT_EACH(N, a[i], -1);
    copy_if_wanted(a, b, 7);
    EXPECT_EACH(N, a[i], i < 7 ? i : -1);
    copy_if_wanted(a, NULL, 0);
    EXPECT_EACH(N, a[i], -1);
}

/* Since OpenMP 5.1, a pointer to nothing mapped keeps its value. */
CASE(pointers_unmapped_and_null_keep_their_values) {
    int unmapped = 0;
    const int *pointers[] = {NULL, &unmapped};
    for (int which = 0; which < 2; which++) {
        const int *pointer = pointers[which];
        size_t seen[N];
#pragma omp target teams distribute parallel for map(from : seen)
        for (int i = 0; i < N; i++) {
            seen[i] = (size_t)pointer;
        }
        EXPECT_EACH(N, seen[i], (size_t)pointer);
    }
}

static int *global_pointer;

CASE(pointers_a_global_pointer_with_and_without_a_section) {
    global_pointer = ints(N);
    int *original = global_pointer;
#pragma omp target teams distribute parallel for map(tofrom : global_pointer[4 : 80])
    for (int i = 4; i < 84; i++) {
        global_pointer[i] = i;
    }
#pragma omp target data map(tofrom : original[0 : N])
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++) {
        global_pointer[i]++;
    }
    EXPECT(global_pointer == original);
    EXPECT_EACH(N, original[i], i >= 4 && i < 84 ? i + 1 : 1);
    free(original);
}

CASE(pointers_device_addresses) {
    int a[N] = {0};
#pragma omp target data map(tofrom : a)
    {
        int *twin = omp_get_mapped_ptr(a, omp_get_default_device());
#pragma omp target teams distribute parallel for is_device_ptr(twin)
        for (int i = 0; i < N; i++) {
            twin[i] = i;
            a[i] += 1;
        }
#pragma omp target data use_device_addr(a)
#pragma omp target teams distribute parallel for has_device_addr(a)
        for (int i = 0; i < N; i++) {
            a[i] *= 2;
        }
    }
    EXPECT_EACH(N, a[i], 2 * (i + 1));
}
