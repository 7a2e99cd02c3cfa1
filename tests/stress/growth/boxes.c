/* The work that it takes to check a batch of interleaved boxes for overlaps. */
#include "support/test.h"

static atomic_size_t exact_tests;

bool counted_test(const void *a, const void *b) __asm__("__wrap_ferry_boxes_share_a_byte");
bool exact_test(const void *a, const void *b) __asm__("__real_ferry_boxes_share_a_byte");

bool counted_test(const void *a, const void *b) {
    exact_tests++;
    return exact_test(a, b);
}

/* A box of bytes in an array. */
typedef struct shape {
    size_t start, width, rows, row_pitch, planes, plane_rows;
} shape;

typedef enum layout {
    COLUMNS,
    PENCILS,
    TILES,
    ROWS_AND_COLUMNS,
    MULTIPLE_PITCHES,
    DIAGONALS,
    NESTED_PAIRS,
    LAYOUTS
} layout;

/* Box `i` of `n` that share no byte, all within 64 n bytes. */
static shape shape_in(layout kind, size_t i, size_t n) {
    switch (kind) {
    case COLUMNS:
        return (shape){i, 1, 4, n, 1, 4};
    case PENCILS:
        return (shape){i % 50 + i / 50 * 100, 1, 2, 50, 3, n / 25};
    case TILES:
        return (shape){i % (n / 4) * 2 + i / (n / 4) * n, 2, 2, n / 2, 2, 8};
    case ROWS_AND_COLUMNS:
        return i % 2 ? (shape){i, 1, 8, 2 * n, 1, 8} : (shape){n + i, 2, 1, 2, 1, 1};
    case MULTIPLE_PITCHES:
        return (shape){i, 1, 9, n * (1 + i % 7), 1, 9};
    case DIAGONALS:
        return i % 2 ? (shape){i, 1, 4, 3 * n + 2, 1, 4}
                     : (shape){2 * n + i, 1, 4, 3 * n - 2, 1, 4};
    default:
        return (shape){i, 1, 2, 2 * (n - i) - 1, 1, 2};
    }
}

static ferry_pitched pitched(char *array, shape box) {
    return ferry_pitched_3d(array + box.start, box.row_pitch, box.row_pitch * box.plane_rows);
}

/* All read the same source. */
static ferry_box_transfer transfer_to(char *array, shape box) {
    static char source[64];
    return (ferry_box_transfer){pitched(array, box),
                                ferry_pitched_3d(source, box.width, box.width * box.rows),
                                ferry_extent_3d(box.width, box.rows, box.planes), 1};
}

static ferry_box_transfer *batch_of(layout kind, char *array, size_t n) {
    ferry_box_transfer *batch = host_zeros((n + 1) * sizeof *batch);
    for (size_t i = 0; i < n; i++) {
        batch[i] = transfer_to(array, shape_in(kind, i, n));
    }
    return batch;
}

TEST_ON(ON_HOST, each_box_is_compared_with_few_others) {
    /* That sanitizer would take many seconds over what one thread does. */
    const size_t most = __has_feature(thread_sanitizer) ? 2000 : 20000;
    for (size_t n = 2000; n <= most; n *= 10) {
        char *array = host_zeros(64 * n);
        for (layout kind = 0; kind < LAYOUTS; kind++) {
            test_case("%zu boxes in layout %d", n, kind);
            const ferry_box_transfer *batch = batch_of(kind, array, n);
            exact_tests = 0;
            expect_ok(ferry_copy_boxes(queue, batch, n));
            assert_in_range(exact_tests, 0, 64 * n);
            expect_ok(ferry_queue_wait(queue));
        }
    }
}

/* The source holds zeros, so the bytes that the batch writes show in an array of ones. */
TEST_ON(ON_HOST, one_more_box_is_refused_exactly_if_it_shares_a_byte) {
    const size_t n = 400;
    char *array = host_zeros(80 * n);
    for (layout kind = 0; kind < LAYOUTS; kind++) {
        ferry_box_transfer *batch = batch_of(kind, array, n);
        memset(array, 1, 80 * n);
        expect_ok(ferry_copy_boxes(queue, batch, n));
        expect_ok(ferry_queue_wait(queue));
        char *is_free = memcpy(host_zeros(80 * n), array, 80 * n);
        for (int trial = 0; trial < 60; trial++) {
            size_t pitch = trial % 2 ? n : 1 + random_bits() % (3 * n);
            shape extra = {random_bits() % (n << trial % 5), 1, 1 + random_bits() % 2, pitch, 1, 2};
            test_case("layout %d, from %zu by %zu", kind, extra.start, pitch);
            batch[n] = transfer_to(array, extra);
            if (is_free[extra.start] && is_free[extra.start + (extra.rows - 1) * pitch]) {
                expect_ok(ferry_copy_boxes(queue, batch, n + 1));
                expect_ok(ferry_queue_wait(queue));
            } else {
                expect_error(ferry_copy_boxes(queue, batch, n + 1), FERRY_ERR_OVERLAP,
                             "copies[400].dst");
            }
        }
    }
}
