/* Members of structs, pointers that are attached, and mappers. */
#include "cases.h"

enum { N = 70 };

struct record {
    char tag;
    int before[N];
    int scale;
    double weights[N];
    int *data;
    struct record *next;
};

CASE(structs_only_the_named_members_move) {
    struct record r = {.tag = 'a', .scale = 3};
#pragma omp target teams distribute parallel for map(to : r.scale) map(from : r.weights[2 : 60])
    for (int i = 2; i < 62; i++) {
        r.weights[i] = r.scale * i;
    }
    EXPECT_EACH(N, r.weights[i], i >= 2 && i < 62 ? 3 * i : 0);
    EXPECT_SAME(r.tag, 'a');
    EXPECT(!is_present(&r.scale));
}

/* The members start 4 bytes past a multiple of 8, and the doubles must still be aligned. */
CASE(structs_members_keep_their_alignment_and_direction) {
    struct record r = {.scale = 3};
#pragma omp target teams distribute parallel for map(to : r.before) map(tofrom : r.weights)
    for (int i = 0; i < N; i++) {
        r.before[i] = i;
        r.weights[i] += 0.5 * i;
    }
    EXPECT_EACH(N, r.before[i], 0);
    EXPECT_EACH(N, r.weights[i], 0.5 * i);
}

CASE(structs_a_pointer_member_is_attached_and_restored) {
    int a[N] = {0};
    struct record r = {.scale = 4, .data = a};
#pragma omp target teams distribute parallel for map(tofrom : r, r.data[5 : 60])
    for (int i = 5; i < 65; i++) {
        r.data[i] = r.scale * i;
        r.before[i] = 1;
    }
    EXPECT(r.data == a);
    EXPECT_EACH(N, a[i], i >= 5 && i < 65 ? 4 * i : 0);
    EXPECT_EACH(N, r.before[i], i >= 5 && i < 65);
}

CASE(structs_an_attachment_outlives_a_region) {
    int a[N] = {0};
    struct record r = {.scale = 2, .data = a};
    struct record *p = &r;
#pragma omp target enter data map(to : r, r.data[0 : N])
    for (int round = 0; round < 2; round++) {
#pragma omp target teams distribute parallel for
        for (int i = 0; i < N; i++) {
            p->data[i] += p->scale;
        }
    }
    EXPECT_EACH(N, a[i], 0);
#pragma omp target exit data map(from : r, r.data[0 : N])
    EXPECT(r.data == a);
    EXPECT_EACH(N, a[i], 4);
}

CASE(structs_a_present_struct_gets_a_new_pointee) {
    int a[N] = {0};
    struct record r = {.scale = 6, .data = a};
#pragma omp target enter data map(to : r)
#pragma omp target teams distribute parallel for map(tofrom : r.data[0 : N])
    for (int i = 0; i < N; i++) {
        r.data[i] = i;
    }
#pragma omp target exit data map(release : r)
    EXPECT_EACH(N, a[i], i);
    EXPECT(!is_present(&r.data));
}

CASE(structs_two_levels_of_pointers) {
    int a[N] = {0};
    /* Static, because LLVM 19 leaves its pointer present. */
    static struct record inner;
    inner.data = a;
    struct record outer = {.next = &inner};
#if __clang_major__ >= 22 /* which follows OpenMP 6, and maps no pointer on the way to a section   \
                           */
#pragma omp target teams distribute parallel for map(to : outer, outer.next[0 : 1])                \
    map(tofrom : outer.next->data[0 : N])
#else
#pragma omp target teams distribute parallel for map(tofrom : outer.next->data[0 : N])
#endif
    for (int i = 0; i < N; i++) {
        outer.next->data[i] = i;
    }
    EXPECT(outer.next == &inner && inner.data == a);
    EXPECT_EACH(N, a[i], i);
}

/* Vectors are static: LLVM 19 can leave one present after its mapper has run, and a later case
 * would then fail to map that part of the stack. */
struct vector {
    int length;
    int *items;
};

#pragma omp declare mapper(struct vector v) map(v, v.items[0 : v.length])
#pragma omp declare mapper(input : struct vector v) map(to : v, v.items[0 : v.length])

CASE(structs_default_and_named_mappers) {
    int a[N], b[N] = {0};
    SET_EACH(N, a[i], i);
    static struct vector x, y;
    x = (struct vector){N, a};
    y = (struct vector){N, b};
#pragma omp target teams distribute parallel for map(mapper(input), tofrom : x)
    for (int i = 0; i < N; i++) {
        y.items[i] = x.items[i] + x.length;
        x.items[i] = -1;
    }
    EXPECT(x.items == a && y.items == b);
    EXPECT_EACH(N, a[i], i);
    EXPECT_EACH(N, b[i], i + N);
}

CASE(structs_a_mapper_applies_to_each_element) {
    int a[N] = {0}, b[N] = {0};
    static struct vector rows[2];
    rows[0] = (struct vector){N, a};
    rows[1] = (struct vector){N, b};
#pragma omp target teams distribute parallel for collapse(2) map(tofrom : rows[0 : 2])
    for (int row = 0; row < 2; row++) {
        for (int i = 0; i < N; i++) {
            rows[row].items[i] = row * N + i;
        }
    }
    EXPECT_EACH(N, a[i], i);
    EXPECT_EACH(N, b[i], N + i);
}

struct __attribute__((packed)) unaligned {
    char tag;
    float narrow;
    double wide;
};

#pragma omp begin declare target
static __attribute__((noinline)) struct unaligned thirds_of(int number) {
    return (struct unaligned){1, (float)number / 3, (double)number / 3};
}
#pragma omp end declare target

CASE(structs_that_are_packed_keep_the_bits_of_their_floats) {
    enum { COUNT = 100 };
    struct unaligned stored[COUNT];
    struct unaligned returned[COUNT];
    unsigned low_bits[COUNT];
#pragma omp target teams distribute parallel for map(from : stored, returned, low_bits)
    for (int i = 0; i < COUNT; i++) {
        union {
            double value;
            unsigned long bits;
        } seventh = {(double)i / 7};
        stored[i].narrow = (float)i / 3;
        stored[i].wide = (double)i / 3;
        returned[i] = thirds_of(i);
        low_bits[i] = (unsigned)seventh.bits;
    }
    EXPECT_EACH(COUNT, stored[i].narrow, (float)i / 3);
    EXPECT_EACH(COUNT, stored[i].wide, (double)i / 3);
    EXPECT_EACH(COUNT, returned[i].narrow, (float)i / 3);
    EXPECT_EACH(COUNT, returned[i].wide, (double)i / 3);
    EXPECT_SAME(low_bits[1], 0x92492492);
}
