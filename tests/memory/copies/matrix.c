/* ferry_copy_matrix(). */
#include "support/test.h"

typedef struct matrix_shape {
    size_t rows, cols, dst_ld, src_ld, elem_size;
    unsigned flags;
} matrix_shape;

static float *minus_twos(ferry_queue *queue, memory_kind kind) {
    static const float values[6] = {-2, -2, -2, -2, -2, -2};
    return place(queue, kind, values, sizeof values);
}

DEVICE_TEST(the_top_rows_of_a_small_matrix_come_back_with_or_without_padding) {
    const float host[6] = {1, 2, 3, 4, 5, 6};
    float *matrix = device_array(queue, sizeof host);
    expect_ok(ferry_copy_matrix_typed(queue, matrix, 3, host, 3, 3, 2, 0));
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        test_case("to %s memory", memory_kind_name(kind));
        float *out = minus_twos(queue, kind);
        expect_ok(ferry_copy_matrix_typed(queue, out, 3, matrix, 3, 3, 2, 0));
        expect_elements(queue, out, float, 1, 2, 3, 4, 5, 6);

        out = minus_twos(queue, kind);
        expect_ok(ferry_copy_matrix_typed(queue, out, 3, matrix, 3, 2, 2, FERRY_COPY_PADDING));
        expect_elements(queue, out, float, 1, 2, 3, 4, 5, -2);

        out = minus_twos(queue, kind);
        expect_ok(ferry_copy_matrix_typed(queue, out, 3, matrix, 3, 2, 2, 0));
        expect_elements(queue, out, float, 1, 2, -2, 4, 5, -2);

        out = minus_twos(queue, kind);
        expect_ok(ferry_copy_matrix(queue, out, 2, matrix, 3, 2, 2, sizeof *out, 0));
        expect_elements(queue, out, float, 1, 2, 4, 5, -2, -2);
    }
}

DEVICE_TEST(matrices_pick_a_face_out_of_a_cube) {
    int values[4][4][4];
    for (int i = 0; i < 64; i++) {
        values[i / 16][i / 4 % 4][i % 4] = i;
    }
    const int *cube = upload(queue, values, sizeof values);
    int *face = device_zeros(queue, 12 * sizeof *face);
    for (size_t z = 0; z < 3; z++) {
        expect_ok(ferry_copy_matrix_typed(queue, face + 4 * z, 1, cube + 16 * z + 3, 4, 1, 3, 0));
    }
    expect_elements(queue, face, int, 3, 7, 11, 0, 19, 23, 27, 0, 35, 39, 43, 0);
}

static void copy_on_host(char *dst, const char *src, matrix_shape shape) {
    bool flat = (shape.flags & FERRY_COPY_PADDING) && shape.dst_ld == shape.src_ld;
    for (size_t col = 0; col < shape.cols; col++) {
        size_t rows = flat && col + 1 < shape.cols ? shape.src_ld : shape.rows;
        memcpy(dst + col * shape.dst_ld * shape.elem_size,
               src + col * shape.src_ld * shape.elem_size, rows * shape.elem_size);
    }
}

static ferry_status copy_shape(ferry_queue *queue, void *dst, const void *src, matrix_shape shape) {
    return ferry_copy_matrix(queue, dst, shape.dst_ld, src, shape.src_ld, shape.rows, shape.cols,
                             shape.elem_size, shape.flags);
}

/* The source ends at its last element, and both matrices start at odd addresses. */
static void expect_matrix_copy_works(ferry_queue *dst_owner, memory_kind dst_kind,
                                     ferry_queue *src_owner, memory_kind src_kind,
                                     matrix_shape shape) {
    test_case("%zu x %zu of size %zu, flags %u, to %s memory with ld %zu from %s with ld %zu",
              shape.rows, shape.cols, shape.elem_size, shape.flags, memory_kind_name(dst_kind),
              shape.dst_ld, memory_kind_name(src_kind), shape.src_ld);
    size_t src_bytes = 1 + ((shape.cols - 1) * shape.src_ld + shape.rows) * shape.elem_size;
    size_t dst_bytes = 3 + (shape.cols + 1) * shape.dst_ld * shape.elem_size;
    const char *values = random_bytes(src_bytes);
    char *expected = random_bytes(dst_bytes);
    const char *src = place(src_owner, src_kind, values, src_bytes);
    char *dst = place(dst_owner, dst_kind, expected, dst_bytes);
    expect_ok(copy_shape(dst_owner, dst + 3, src + 1, shape));
    copy_on_host(expected + 3, values + 1, shape);
    expect_contents(dst_owner, dst, expected, dst_bytes);
}

DEVICE_TEST(matrices_of_any_shape_go_between_all_kinds_of_memory) {
    static const matrix_shape shapes[] = {
        {1, 1, 1, 1, 8, 0},     {33, 17, 33, 33, 4, 0},
        {33, 17, 40, 33, 4, 0}, {33, 17, 33, 35, 2, 0},
        {33, 17, 40, 40, 1, 0}, {33, 17, 40, 40, 8, FERRY_COPY_PADDING},
        {1, 50, 3, 7, 12, 0},   {33, 17, 40, 37, 3, FERRY_COPY_PADDING},
        {50, 1, 60, 70, 16, 0}, {5001, 9, 5003, 5120, 8, 0}};
    for (memory_kind to = 0; to < MEMORY_KINDS; to++) {
        for (memory_kind from = 0; from < MEMORY_KINDS; from++) {
            for (size_t i = 0; i < COUNT_OF(shapes); i++) {
                expect_matrix_copy_works(queue, to, queue, from, shapes[i]);
            }
        }
    }
}

DEVICE_TEST(matrices_go_between_devices) {
    const matrix_shape shape = {19, 7, 23, 20, 4, 0};
    for (size_t i = 0; i < ferry_device_count(); i++) {
        ferry_queue *other = test_queue(ferry_device_get(i), 0);
        expect_matrix_copy_works(queue, MEMORY_DEVICE, other, MEMORY_DEVICE, shape);
        expect_matrix_copy_works(other, MEMORY_DEVICE, queue, MEMORY_DEVICE, shape);
    }
}

static bool share_a_byte(size_t dst_at, size_t src_at, matrix_shape shape) {
    size_t column = shape.rows * shape.elem_size;
    for (size_t i = 0; i < shape.cols * shape.cols; i++) {
        size_t dst = dst_at + i / shape.cols * shape.dst_ld * shape.elem_size;
        size_t src = src_at + i % shape.cols * shape.src_ld * shape.elem_size;
        if (dst < src + column && src < dst + column) {
            return true;
        }
    }
    return false;
}

DEVICE_TEST(blocks_of_one_array_are_refused_only_if_they_share_an_element) {
    enum { BYTES = 256 };
    char *expected = random_bytes(BYTES);
    char *array = upload(queue, expected, BYTES);
    for (int round = 0; round < 400; round++) {
        matrix_shape shape = {1 + random_bits() % 3, 1 + random_bits() % 5, 0, 0, 2, 0};
        shape.dst_ld = shape.rows + random_bits() % 7;
        shape.src_ld = round % 2 ? shape.dst_ld : shape.rows + random_bits() % 7;
        size_t dst_at = random_bits() % 40;
        size_t src_at = random_bits() % 40;
        test_case("%zu x %zu, to byte %zu with ld %zu from byte %zu with ld %zu", shape.rows,
                  shape.cols, dst_at, shape.dst_ld, src_at, shape.src_ld);
        ferry_status status = copy_shape(queue, array + dst_at, array + src_at, shape);
        if (dst_at == src_at && (shape.dst_ld == shape.src_ld || shape.cols == 1)) {
            expect_ok(status);
        } else if (share_a_byte(dst_at, src_at, shape)) {
            expect_error(status, FERRY_ERR_OVERLAP, "ferry_copy_matrix", "dst", "src");
        } else {
            expect_ok(status);
            copy_on_host(expected + dst_at, expected + src_at, shape);
        }
        expect_contents(queue, array, expected, BYTES);
    }
}

DEVICE_TEST(padding_that_is_copied_counts_as_overlap) {
    int *matrix = device_zeros(queue, 16 * sizeof *matrix);
    expect_error(ferry_copy_matrix_typed(queue, matrix + 2, 4, matrix, 4, 2, 3, FERRY_COPY_PADDING),
                 FERRY_ERR_OVERLAP, "ferry_copy_matrix");
}

DEVICE_TEST(matrix_copy_refuses_bad_arguments) {
    const char *call = "ferry_copy_matrix";
    const int *host = random_bytes(100 * sizeof *host);
    int *matrix = device_zeros(queue, 11 * sizeof *matrix);
    int *out = host_zeros(100 * sizeof *out);
    expect_error(ferry_copy_matrix(NULL, matrix, 4, host, 4, 3, 3, 4, 0), FERRY_ERR_ARGUMENT, call,
                 "queue");
    const matrix_shape fitting = {3, 3, 4, 4, 4, 0};
    expect_error(copy_shape(queue, NULL, host, fitting), FERRY_ERR_ARGUMENT, call, "dst");
    expect_error(copy_shape(queue, matrix, NULL, fitting), FERRY_ERR_ARGUMENT, call, "src");
    expect_error(copy_shape(queue, matrix + 1, host, fitting), FERRY_ERR_BOUNDS, call, "dst");
    expect_error(copy_shape(queue, out, matrix + 1, fitting), FERRY_ERR_BOUNDS, call, "src");

    static const struct {
        matrix_shape shape;
        const char *argument;
    } bad[] = {{{3, 3, 2, 4, 4, 0}, "dst_ld"},
               {{3, 3, 4, 2, 4, 0}, "src_ld"},
               {{3, 3, 4, 4, 4, 64}, "flags"},
               {{3, 3, SIZE_MAX / 2 + 1, 4, 4, 0}, "dst"},
               {{3, 2, 4, SIZE_MAX / 4 + 1, 4, 0}, "src"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        expect_error(copy_shape(queue, matrix, host, bad[i].shape), FERRY_ERR_ARGUMENT, call,
                     bad[i].argument);
    }
    const void *zeros = host_zeros(100 * sizeof *out);
    expect_contents(queue, matrix, zeros, 11 * sizeof *matrix);
    expect_contents(queue, out, zeros, 100 * sizeof *out);
    expect_ok(copy_shape(queue, matrix, host, fitting));
    expect_contents(queue, matrix + 8, host + 8, 3 * sizeof *host);
}
