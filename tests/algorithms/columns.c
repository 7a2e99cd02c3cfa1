/* Gathers, sorts and selections of columns. */
#include "support/test.h"

/* Enough for two batches, with some that are too odd for any. */
static const size_t sizes[] = {8, 4, 1, 2, 12, 8, 4, 16, 1, 1, 3, 8, 40};
enum { COLUMNS = COUNT_OF(sizes) };

typedef struct table {
    ferry_column columns[COLUMNS];
    const char *inputs[COLUMNS];
    char *outputs[COLUMNS];
    size_t count, length;
} table;

/* Column c is in place if that bit of `in_place` is set. */
static table make_table(ferry_queue *queue, size_t column_count, size_t in_count,
                        unsigned in_place) {
    table own = {.count = column_count, .length = in_count};
    for (size_t c = 0; c < column_count; c++) {
        size_t bytes = in_count * sizes[c] + 1;
        bool is_in_place = (in_place >> c & 1) != 0;
        own.inputs[c] = random_bytes(bytes);
        own.outputs[c] = memcpy(host_zeros(bytes), own.inputs[c], is_in_place ? bytes : 0);
        void *in = upload(queue, own.inputs[c], bytes);
        own.columns[c] =
            ferry_column_of(is_in_place ? in : device_zeros(queue, bytes), in, sizes[c]);
    }
    return own;
}

static void expect_rows(ferry_queue *queue, const table *own, const int64_t *rows, size_t n) {
    for (size_t c = 0; c < own->count; c++) {
        for (size_t i = 0; i < n; i++) {
            if (rows[i] >= 0) {
                memcpy(own->outputs[c] + i * sizes[c], own->inputs[c] + (size_t)rows[i] * sizes[c],
                       sizes[c]);
            }
        }
        expect_contents(queue, own->columns[c].out, own->outputs[c], own->length * sizes[c] + 1);
    }
}

static void check_gather(ferry_queue *queue, size_t column_count, size_t in_count, size_t n,
                         size_t reach, unsigned in_place) {
    test_case("%zu columns, length %zu, n %zu, reach %zu", column_count, in_count, n, reach);
    const table own = make_table(queue, column_count, in_count, in_place);
    int64_t *rows = host_zeros((n + 1) * sizeof *rows);
    int32_t *narrow = host_zeros((n + 1) * sizeof *narrow);
    for (size_t i = 0; i < n; i++) {
        rows[i] = narrow[i] = i % 97 == 5 ? -1 : (int32_t)((i + random_bits() % reach) % in_count);
    }
    const int64_t *wide_indices = upload(queue, rows, (n + 1) * sizeof *rows);
    const int32_t *indices = upload(queue, narrow, (n + 1) * sizeof *narrow);
    expect_ok(
        n % 2 == 0
            ? ferry_gather_columns(queue, own.columns, column_count, wide_indices, in_count, n)
            : ferry_gather_columns(queue, own.columns, column_count, indices, in_count, n));
    expect_rows(queue, &own, rows, n);
}

DEVICE_TEST(columns_are_gathered_at_every_length) {
    for (size_t i = 0; i + 2 < TEST_LENGTHS; i++) {
        size_t n = test_length(device, i);
        check_gather(queue, COLUMNS - i % 5, n + i % 3, n, n + 1,
                     i % 3 == 0 ? 0 : 0x1111U << i % 4);
    }
}

DEVICE_TEST(long_columns_are_gathered_from_near_and_far) {
    size_t n = long_length(device);
    check_gather(queue, 4, n, n, n, 0);
    check_gather(queue, 4, n, n - 1, 100, 0);
}

DEVICE_TEST(columns_are_selected_and_sorted_with_a_count_on_the_device) {
    for (size_t n = 0; n < 30000; n = n * 9 + 1) {
        test_case("n %zu", n);
        const uint8_t *bytes = random_bytes(n + 1);
        uint8_t *flags = host_zeros(n + 1);
        int64_t *rows = host_zeros((n + 1) * sizeof *rows);
        size_t kept = 0, count = 9;
        for (size_t i = 0; i < n - n / 4; i++) {
            flags[i] = bytes[i] % 3;
            rows[kept] = (int64_t)i;
            kept += flags[i] != 0;
        }
        const size_t *used = upload(queue, &(size_t){n - n / 4}, sizeof *used);
        table own = make_table(queue, COLUMNS, n, 0x0F0F);
        expect_ok(ferry_select_columns_ex(queue, &count, own.columns, COLUMNS,
                                          (const uint8_t *)upload(queue, flags, n + 1), n,
                                          (ferry_select_options){used}));
        expect_rows(queue, &own, rows, kept);
        assert_int_equal(count, kept);

        /* The keys are a column that moves in place. */
        own = make_table(queue, COLUMNS, n, 0x0F0F);
        kept = 0;
        for (int key = INT8_MAX; key >= INT8_MIN; key--) {
            for (size_t i = 0; i < n - n / 4; i++) {
                rows[kept] = (int64_t)i;
                kept += (int8_t)own.inputs[2][i] == key;
            }
        }
        expect_ok(ferry_sort_columns_ex(queue, own.columns, COLUMNS,
                                        (const int8_t *)own.columns[2].in, n,
                                        (ferry_sort_options){.descending = true, .count = used}));
        expect_rows(queue, &own, rows, kept);
    }
}

FERRY_SOA(particles, (double, x), (int, next), (bool, is_alive));

DEVICE_TEST(a_structure_of_arrays_moves_in_place_in_each_replay) {
    particles p = particles_alloc_pinned(queue, 3);
    for (size_t i = 0; p.x != NULL && i < 3; i++) {
        particles_set(p, i, (particles_row){-(double)i, (int)(i + 1) % 3, i != 1});
    }
    ferry_column columns[particles_column_count];
    particles_list_columns(columns, p, p);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_gather_columns(queue, columns, particles_column_count, p.next, 3, 3));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_elements(queue, p.x, double, -1, -2, -0.0);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_elements(queue, p.x, double, -0.0, -1, -2);
    ferry_graph_destroy(graph);

    size_t count = 0;
    expect_ok(ferry_sort_columns(queue, columns, particles_column_count, p.x, 3));
    expect_elements(queue, p.next, int, 0, 2, 1);
    expect_ok(ferry_select_columns(queue, &count, columns, particles_column_count, p.is_alive, 3));
    expect_elements(queue, p.x, double, -2, -0.0, -0.0);
    assert_int_equal(count, 2);
    expect_error(ferry_sort_columns(queue, columns, particles_column_count, p.x, 4),
                 FERRY_ERR_BOUNDS, "columns[0].out", "view of 3");
    expect_ok(particles_free(queue, p));
}

DEVICE_TEST(bad_columns_are_refused) {
    int *a = device_zeros(queue, 4 * sizeof *a), *b = device_zeros(queue, 4 * sizeof *b);
    const int *indices = upload(queue, (int[]){0, 1, 4, 2}, 4 * sizeof *indices);
#define GATHER(n, ...)                                                                             \
    ferry_gather_columns(queue, ((ferry_column[2]){__VA_ARGS__}), 2, indices, 2, n)
    expect_error(GATHER(2, FERRY_COLUMN(a, b)), FERRY_ERR_ARGUMENT, "columns[1].elem_size is 0");
    expect_error(GATHER(2, FERRY_COLUMN(a, b), FERRY_COLUMN(a + 3, b)), FERRY_ERR_BOUNDS,
                 "ferry_gather_columns", "columns[1].out");
    expect_error(GATHER(2, FERRY_COLUMN(a, b), FERRY_COLUMN(a + 1, b)), FERRY_ERR_OVERLAP,
                 "columns[0].out", "columns[1].out");
    expect_error(GATHER(2, FERRY_COLUMN(a, a), FERRY_COLUMN(b, a)), FERRY_ERR_OVERLAP,
                 "columns[0].out", "columns[1].in");
    expect_error(GATHER(2, FERRY_COLUMN(a, b), FERRY_COLUMN((int *)indices + 1, b)),
                 FERRY_ERR_OVERLAP, "indices");
    expect_error(ferry_gather_columns(queue, NULL, 1, indices, 2, 2), FERRY_ERR_ARGUMENT,
                 "columns");
    expect_ok(GATHER(2, FERRY_COLUMN(a, b), FERRY_COLUMN(a + 2, b)));
    expect_bad_input(
        ferry_gather_columns(queue, (ferry_column[]){FERRY_COLUMN(a, b)}, 1, indices, 4, 4),
        FERRY_ERR_BOUNDS, "ferry_gather_columns", "indices");
}
