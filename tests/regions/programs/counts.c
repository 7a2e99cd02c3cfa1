/* Reference counts decide when data is copied and when it stops being present. */
#include "cases.h"

enum { N = 100 };

static void add_one(int *a) {
#pragma omp target teams distribute parallel for map(tofrom : a[0 : N])
    for (int i = 0; i < N; i++) {
        a[i]++;
    }
}

CASE(counts_a_region_leaves_nothing_behind) {
    int a[N] = {0};
    for (int round = 1; round <= 3; round++) {
        SET_EACH(N, a[i], i * round);
        add_one(a);
        EXPECT(!is_present(a));
        EXPECT_EACH(N, a[i], i * round + 1);
    }
}

CASE(counts_only_the_last_exit_copies) {
    int a[N] = {0};
#pragma omp target enter data map(to : a)
    SET_EACH(N, a[i], 50);
#pragma omp target enter data map(to : a)
    add_one(a);
#pragma omp target exit data map(from : a)
    add_one(a);
    EXPECT_EACH(N, a[i], 50);
#pragma omp target exit data map(from : a)
    EXPECT_EACH(N, a[i], 2);
    EXPECT(!is_present(a));
}

CASE(counts_release_takes_one_and_copies_nothing) {
    int a[N] = {0};
#pragma omp target enter data map(to : a)
#pragma omp target enter data map(alloc : a)
    add_one(a);
#pragma omp target exit data map(release : a)
    EXPECT(is_present(a));
#pragma omp target exit data map(release : a)
    EXPECT(!is_present(a));
    EXPECT_EACH(N, a[i], 0);
}

CASE(counts_delete_takes_all) {
    int a[N] = {0};
#pragma omp target enter data map(to : a)
#pragma omp target enter data map(to : a)
    add_one(a);
#pragma omp target exit data map(delete : a)
    EXPECT(!is_present(a));
    SET_EACH(N, a[i], 10);
    add_one(a);
    EXPECT_EACH(N, a[i], 11);
}

CASE(counts_the_same_region_follows_a_new_mapping) {
    int a[N] = {0}, other[N] = {0};
    for (int round = 0; round < 3; round++) {
#pragma omp target enter data map(to : a)
        add_one(a);
#pragma omp target exit data map(from : a)
        /* This is likely to take the memory that `a` had. */
#pragma omp target data map(tofrom : other)
        {
#pragma omp target data map(tofrom : a)
            add_one(a);
        }
        add_one(a);
    }
    EXPECT_EACH(N, a[i], 9);
    EXPECT_EACH(N, other[i], 0);
}

CASE(counts_always_copies_only_its_section) {
    int a[N] = {0};
#pragma omp target data map(tofrom : a)
    {
        SET_EACH(N, a[i], 5);
#pragma omp target teams distribute parallel for map(always, tofrom : a[10 : 20])
        for (int i = 10; i < 30; i++) {
            a[i]++;
        }
        EXPECT_EACH(N, a[i], i >= 10 && i < 30 ? 6 : 5);
    }
    EXPECT_EACH(N, a[i], i >= 10 && i < 30 ? 6 : 0);
}

CASE(counts_present_holds_no_reference_afterwards) {
    int a[N] = {0};
#pragma omp target enter data map(to : a)
#pragma omp target teams distribute parallel for map(present, tofrom : a)
    for (int i = 0; i < N; i++) {
        a[i] = i;
    }
    EXPECT_EACH(N, a[i], 0);
#pragma omp target update from(present : a[0 : 50])
#pragma omp target exit data map(release : a)
    EXPECT_EACH(N, a[i], i < 50 ? i : 0);
    EXPECT(!is_present(a));
}

CASE(counts_associated_memory_is_never_copied) {
    int a[N] = {0}, seen[N] = {0};
    int device = omp_get_default_device(), host = omp_get_initial_device();
    int *twin = omp_target_alloc(sizeof a, device);
    EXPECT_SAME(omp_target_associate_ptr(a, twin, sizeof a, 0, device), 0);
#pragma omp target update to(a)
    add_one(a);
    add_one(a);
    EXPECT_SAME(omp_target_memcpy(seen, twin, sizeof a, 0, 0, host, device), 0);
    EXPECT_SAME(omp_target_disassociate_ptr(a, device), 0);
    omp_target_free(twin, device);
    EXPECT_EACH(N, a[i], 0);
    EXPECT_EACH(N, seen[i], 2);
}

CASE(counts_a_present_scalar_is_still_firstprivate) {
    int scale = 2, a[N];
#pragma omp target data map(to : scale)
    {
        scale = 3;
#pragma omp target teams distribute parallel for map(from : a)
        for (int i = 0; i < N; i++) {
            a[i] = scale * i;
        }
    }
    EXPECT_EACH(N, a[i], 3 * i);
}

static void set_through_pointer(int *array, int value) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 8; i++) {
        array[i] = value;
    }
}

/* The spare array takes the place of the first twin. */
CASE(a_pointer_finds_the_twin_that_its_array_has_now) {
    int *array = ints(8);
    int *spare = ints(8);
    int device = omp_get_default_device();
    for (int way = 0; way < 4; way++) {
        int *own = omp_target_alloc(8 * sizeof *own, device);
        if (way == 2) {
            omp_target_associate_ptr(array, own, 8 * sizeof *own, 0, device);
        } else {
#pragma omp target enter data map(alloc : array[0 : 8])
        }
        if (way == 3) { /* which changes nothing */
            omp_target_associate_ptr(array, omp_get_mapped_ptr(array, device), 8 * sizeof *own, 0,
                                     device);
        }
        set_through_pointer(array, -1);
        if (way == 2) {
            omp_target_disassociate_ptr(array, device);
        } else if (way == 1) {
#pragma omp target exit data map(release : array[0 : 8]) nowait
#pragma omp taskwait
        } else {
#pragma omp target exit data map(release : array[0 : 8])
        }
#pragma omp target enter data map(to : spare[0 : 8])
#pragma omp target enter data map(alloc : array[0 : 8]) nowait
#pragma omp taskwait
        set_through_pointer(array, way + 1);
#pragma omp target exit data map(from : array[0 : 8], spare[0 : 8])
        EXPECT_EACH(8, array[i], way + 1);
        EXPECT_EACH(8, spare[i], 0);
        omp_target_free(own, device);
    }
    free(array);
    free(spare);
}
