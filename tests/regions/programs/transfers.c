/* Transfers that are large enough to be staged, with short loops that sample them. */
#include "cases.h"

/* A little over 8 MiB, so that the last piece of a staged copy is a partial one. */
enum { N = (2 << 20) + 1021, STRIDE = 2099, SAMPLES = (N - 1) / STRIDE + 1 };

static int *numbered(void) {
    int *a = ints(N);
    SET_EACH(N, a[i], i);
    return a;
}

static void negate_samples(int *a) {
#pragma omp target teams distribute parallel for map(tofrom : a[0 : N])
    for (long i = 0; i < SAMPLES; i++) {
        a[i * STRIDE] *= -1;
    }
}

CASE(transfers_to_and_from_in_one_region) {
    int *a = numbered();
    negate_samples(a);
    EXPECT_EACH(N, a[i], i % STRIDE ? i : -i);
    free(a);
}

CASE(transfers_of_odd_sections_by_update) {
    int *a = numbered();
#pragma omp target enter data map(to : a[0 : N])
    SET_EACH(N, a[i], i + 1);
#pragma omp target update to(a[3 : N - 10])
    /* The update has finished with the host's memory. */
    SET_EACH(N, a[i], 0);
    negate_samples(a);
#pragma omp target update from(a[1 : N - 2])
#pragma omp target exit data map(delete : a[0 : N])
    EXPECT_SAME(a[0], 0);
    EXPECT_SAME(a[N - 1], 0);
    for (int i = 1; i < N - 1; i++) {
        int value = i + (i >= 3 && i < N - 7);
        EXPECT_SAME(a[i], i % STRIDE ? value : -value);
    }
    free(a);
}

CASE(transfers_of_bytes_at_odd_addresses) {
    enum { BYTES = N * sizeof(int), LENGTH = BYTES - 4 };
    unsigned char *bytes = (unsigned char *)ints(N);
    SET_EACH(BYTES, bytes[i], (unsigned char)(i % 251));
    long sum = 0, expected = 0;
#pragma omp target teams distribute parallel for map(to : bytes[1 : LENGTH]) reduction(+ : sum)
    for (long i = 0; i < SAMPLES; i++) {
        sum += bytes[LENGTH - i * STRIDE * 4];
        bytes[LENGTH - i * STRIDE * 4] = 0;
    }
    for (long i = 0; i < SAMPLES; i++) {
        expected += (LENGTH - i * STRIDE * 4) % 251;
    }
    EXPECT_SAME(sum, expected);
    EXPECT_EACH(BYTES, bytes[i], i % 251);
    free(bytes);
}

CASE(transfers_back_at_the_end_of_target_data) {
    int *a = numbered();
#pragma omp target data map(tofrom : a[0 : N])
    {
        SET_EACH(N, a[i], 0);
        negate_samples(a);
    }
    EXPECT_EACH(N, a[i], i % STRIDE ? i : -i);
    free(a);
}

/* Each of these leaves `a` with one reference, after giving up another with `from`. */
static void nested_data(int *a) {
#pragma omp target data map(tofrom : a[0 : N])
    negate_samples(a);
}

static void a_short_section(int *a) {
#pragma omp target enter data map(alloc : a[7 : 1])
    negate_samples(a);
#pragma omp target exit data map(from : a[0 : N])
}

static void an_empty_section(int *a) {
#pragma omp target enter data map(alloc : a[0 : 0])
    negate_samples(a);
#pragma omp target exit data map(from : a[0 : N])
}

static void a_deferred_construct(int *a) {
#pragma omp target enter data map(alloc : a[0 : N]) nowait
#pragma omp taskwait
    negate_samples(a);
#pragma omp target exit data map(from : a[0 : N])
}

typedef struct view {
    int *items;
} view;
#pragma omp declare mapper(whole : view each) map(each, each.items[0 : N])

static void a_mapper(int *a) {
    view of = {a};
#pragma omp target enter data map(mapper(whole), alloc : of)
    negate_samples(a);
#pragma omp target exit data map(from : a[0 : N])
#pragma omp target exit data map(delete : of)
}

static void a_member(int *a) {
    view of = {a};
#pragma omp target data map(tofrom : of.items[0 : N])
    negate_samples(a);
}

CASE(transfers_back_only_with_the_last_reference) {
    /* Ferry no longer counts the references to an array once it has had `nowait`. */
    void (*const ways[])(int *) = {nested_data, a_short_section, an_empty_section,
                                   a_mapper,    a_member,        a_deferred_construct};
    int *a = ints(N);
    for (size_t way = 0; way < sizeof ways / sizeof *ways; way++) {
        SET_EACH(N, a[i], i);
#pragma omp target enter data map(to : a[0 : N])
        ways[way](a);
        EXPECT_SAME(a[STRIDE], STRIDE);
#pragma omp target exit data map(from : a[0 : N])
        EXPECT_EACH(N, a[i], i % STRIDE ? i : -i);
        EXPECT(!is_present(a));
    }
    free(a);
}
