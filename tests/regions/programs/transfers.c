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
