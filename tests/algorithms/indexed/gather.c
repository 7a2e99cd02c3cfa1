/* Gather and scatter, against serial loops. */
#include "support/test.h"

#include <ferry/gather.h>

enum { GUARD = 32 };

typedef struct shape {
    size_t n, limit, elem_size, offset;
} shape;

/* Indices that are all different where they are in range. Every seventh is not. */
static int64_t *random_indices(shape s, bool are_wide) {
    int64_t *indices = host_zeros((s.n + 1) * sizeof *indices);
    for (size_t i = 0; i < s.n; i++) {
        size_t other = random_bits() % (i + 1);
        indices[i] = indices[other];
        indices[other] = (int64_t)i;
    }
    const int64_t outside[] = {-1, (int64_t)s.limit, INT32_MIN, are_wide ? 1L << 32 : INT32_MAX};
    size_t kinds = random_bits() % 2 ? COUNT_OF(outside) : 1;
    for (size_t i = 3; i < s.n; i += 7) {
        indices[i] = outside[i % kinds];
    }
    return indices;
}

static ferry_status move(ferry_queue *queue, bool scatters, size_t index_type, void *out,
                         const void *in, const int64_t *indices, shape s) {
    int32_t *narrow = host_zeros((s.n + 1) * sizeof *narrow);
    for (size_t i = 0; i < s.n; i++) {
        narrow[i] = (int32_t)indices[i];
    }
    const void *on_device = index_type < 2 ? upload(queue, narrow, (s.n + 1) * sizeof *narrow)
                                           : upload(queue, indices, (s.n + 1) * sizeof *indices);
#define MOVE(suffix)                                                                               \
    (scatters ? ferry_scatter_##suffix : ferry_gather_##suffix)(queue, out, in, on_device,         \
                                                                s.limit, s.n, s.elem_size)
    if (index_type < 2) {
        return index_type == 0 ? MOVE(i32) : MOVE(u32);
    }
    return index_type == 2 ? MOVE(i64) : MOVE(u64);
}

static void check_move(ferry_queue *queue, bool scatters, bool in_place, size_t index_type,
                       shape s) {
    test_case("scatters %d, in place %d, index type %zu, n %zu, limit %zu, size %zu, offset %zu",
              scatters, in_place, index_type, s.n, s.limit, s.elem_size, s.offset);
    size_t bytes = (s.n > s.limit ? s.n : s.limit) * s.elem_size + GUARD;
    const int64_t *indices = random_indices(s, index_type >= 2);
    const char *source = random_bytes(bytes);
    char *expected = random_bytes(bytes);
    if (in_place) {
        memcpy(expected, source, bytes);
    }
    char *in = upload(queue, source, bytes);
    char *out = in_place ? in : upload(queue, expected, bytes);
    size_t in_offset = in_place ? s.offset : s.offset / 2;
    bool has_strays = false;
    for (size_t i = 0; i < s.n; i++) {
        size_t index = (size_t)indices[i];
        has_strays |= index >= s.limit && index != SIZE_MAX;
        if (index < s.limit) {
            memcpy(expected + s.offset + (scatters ? index : i) * s.elem_size,
                   source + in_offset + (scatters ? i : index) * s.elem_size, s.elem_size);
        }
    }
    expect_ok(move(queue, scatters, index_type, out + s.offset, in + in_offset, indices, s));
    assert_int_equal(ferry_queue_wait(queue), has_strays ? FERRY_ERR_BOUNDS : FERRY_OK);
    expect_contents(queue, out, expected, bytes);
}

DEVICE_TEST(elements_move_at_every_length) {
    for (size_t i = 0; i < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        check_move(queue, false, i % 3 == 0, i % 4, (shape){n, n + 5, 4, 0});
        check_move(queue, true, i % 3 == 1, (i + 1) % 4, (shape){n, n - n / 4, 8, 0});
    }
    check_move(queue, false, false, 0, (shape){100, 0, 4, 0});
    lower_group_limit(device, 3);
    check_move(queue, false, false, 0, (shape){9001, 9001, 12, 0});
}

DEVICE_TEST(elements_of_any_size_and_alignment_move) {
    static const size_t sizes[] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 48, 1040};
    static const size_t offsets[] = {0, 1, 4, 16};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        for (size_t j = 0; j < COUNT_OF(offsets); j++) {
            shape s = {sizes[i] > 100 ? 37 : 1100, sizes[i] > 100 ? 30 : 1090, sizes[i],
                       offsets[j]};
            check_move(queue, false, false, (i + j) % 4, s);
            check_move(queue, true, false, (i + j) % 4, s);
        }
    }
}

DEVICE_TEST(indices_may_repeat_and_be_replaced_by_the_output) {
    const int *table = upload(queue, (int[]){10, 20, 30}, 3 * sizeof *table);
    int *cells = upload(queue, (int[]){2, 2, -1, 0}, 4 * sizeof *cells);
    expect_ok(ferry_gather(queue, cells, table, cells, 3, 4));
    expect_elements(queue, cells, int, 30, 30, -1, 10);

    const unsigned long long *twice = upload(queue, (size_t[]){2, 2}, 2 * sizeof *twice);
    const int *fives = upload(queue, (int[]){5, 5}, 2 * sizeof *fives);
    expect_ok(ferry_scatter(queue, cells, fives, twice, 4, 2));
    expect_elements(queue, cells, int, 30, 30, 5, 10);
}

DEVICE_TEST(bad_arguments_to_gather_and_scatter_are_refused) {
    float *a = device_zeros(queue, 8 * sizeof *a);
    float *b = device_zeros(queue, 8 * sizeof *b);
    const int *indices = device_zeros(queue, 8 * sizeof *indices);
    expect_error(ferry_gather(NULL, a, b, indices, 8, 8), FERRY_ERR_ARGUMENT, "ferry_gather");
    expect_error(ferry_gather(queue, a, b, (int *)NULL, 8, 8), FERRY_ERR_ARGUMENT, "indices");
    expect_error(ferry_gather(queue, a, b, indices, 9, 8), FERRY_ERR_BOUNDS, "in");
    expect_error(ferry_gather(queue, a, b, indices + 1, 8, 8), FERRY_ERR_BOUNDS, "indices");
    expect_error(ferry_gather(queue, a, b, indices, SIZE_MAX, 8), FERRY_ERR_ARGUMENT, "overflows");
    expect_error(ferry_scatter(queue, a, b, indices, 9, 8), FERRY_ERR_BOUNDS, "ferry_scatter",
                 "out");
    expect_error(ferry_scatter(queue, a, a + 1, indices, 8, 4), FERRY_ERR_OVERLAP, "out", "in");
    expect_error(ferry_scatter_i32(queue, a, b, indices, 8, 8, 0), FERRY_ERR_ARGUMENT, "elem_size");
    ferry_scatter_options options = {.count = (const size_t *)(void *)a};
    expect_error(ferry_scatter_ex(queue, a, b, indices, 8, 8, options), FERRY_ERR_OVERLAP, "count");
}
