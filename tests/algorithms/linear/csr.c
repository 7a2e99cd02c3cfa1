/* Sparse products. Small integers make every sum exact. */
#include "support/test.h"

#include <complex.h>
#include <math.h>

enum { COLS = 777 };

typedef size_t row_length(size_t row);

typedef struct matrix {
    size_t rows, nonzeros;
    int64_t *offsets, *columns;
    double *values, *x, *product;
} matrix;

static matrix make_matrix(size_t rows, row_length *length) {
    matrix a = {rows, .offsets = host_zeros((rows + 1) * sizeof *a.offsets)};
    for (size_t row = 0; row < rows; row++) {
        a.offsets[row + 1] = (int64_t)(a.nonzeros += length(row));
    }
    a.columns = host_zeros((a.nonzeros + 1) * sizeof *a.columns);
    a.values = host_zeros((a.nonzeros + 1) * sizeof *a.values);
    a.product = host_zeros((rows + 1) * sizeof *a.product);
    a.x = host_zeros(COLS * sizeof *a.x);
    for (size_t column = 0; column < COLS; column++) {
        a.x[column] = (double)(random_bits() % 7) - 3;
    }
    for (size_t row = 0; row < rows; row++) {
        for (int64_t k = a.offsets[row]; k < a.offsets[row + 1]; k++) {
            a.columns[k] = (int64_t)(random_bits() % COLS);
            a.values[k] = (double)(random_bits() % 7) - 3;
            a.product[row] += a.values[k] * a.x[a.columns[k]];
        }
    }
    return a;
}

/* A copy on the device, with each element multiplied and converted. */
#define SEND(type, from, count, factor, addend)                                                    \
    __extension__({                                                                                \
        __typeof__(type) *copy = host_zeros(((count) + 1) * sizeof(type));                         \
        for (size_t k = 0; k < (count); k++) {                                                     \
            copy[k] = (type)((from)[k] * (factor) + (addend));                                     \
        }                                                                                          \
        (__typeof__(type) *)upload(queue, copy, ((count) + 1) * sizeof(type));                     \
    })

#define DEFINE_CHECK(name, type, column_type, offset_type, unit, base)                             \
    static void name(ferry_queue *queue, matrix a) {                                               \
        const __typeof__(type) *values = SEND(type, a.values, a.nonzeros, unit, 0);                \
        const __typeof__(type) *x = SEND(type, a.x, COLS, unit, 0);                                \
        const column_type *columns = SEND(column_type, a.columns, a.nonzeros, 1, base);            \
        const offset_type *offsets = SEND(offset_type, a.offsets, a.rows + 1, 1, base);            \
        __typeof__(type) *y = SEND(type, a.product, a.rows + 1, 0, NAN);                           \
        const ferry_csr csr = FERRY_CSR(values, columns, offsets, a.rows, COLS, a.nonzeros);       \
        ferry_csr_options options = {.counts_from_one = (base)};                                   \
        expect_ok(ferry_csr_multiply_ex(queue, y, csr, x, options));                               \
        options.alpha = FERRY_COEFFICIENT(3);                                                      \
        options.beta = FERRY_COEFFICIENT(-2);                                                      \
        expect_ok(ferry_csr_multiply_ex(queue, y, csr, x, options));                               \
        const __typeof__(type) *result = download(queue, y, (a.rows + 1) * sizeof *y);             \
        for (size_t row = 0; row < a.rows; row++) {                                                \
            assert_true(result[row] == a.product[row] * (unit) * (unit));                          \
        }                                                                                          \
        assert_true(isnan(creal(result[a.rows])));                                                 \
    }
DEFINE_CHECK(check_doubles, double, int32_t, int32_t, 1, 0)
DEFINE_CHECK(check_floats, float, uint32_t, size_t, 1, 1)
DEFINE_CHECK(check_complex_floats, float complex, int64_t, uint32_t, 1 + I, 1)
DEFINE_CHECK(check_complex_doubles, double complex, size_t, int64_t, I, 0)

static size_t none(size_t row) {
    return 0 * row;
}

static size_t stencil(size_t row) {
    return row % 9 == 0 ? 18 : 27;
}

static size_t power_law(size_t row) {
    return (size_t)(9000 / (double)(1 + (random_bits() + row) % 4000)) - 2;
}

/* Their ends meet those of the tiles in every way. */
static size_t round_a_tile(size_t row) {
    return row % 2 == 0 ? 1900 + row : row % 67;
}

static size_t few_giants(size_t row) {
    size_t otherwise = row == 19999 ? 5000 : 0;
    return row == 0 || row == 9000 || row == 9001 ? 70001 : otherwise;
}

DEVICE_TEST(sparse_products_are_right_for_any_lengths_of_rows) {
    static const struct {
        size_t rows;
        row_length *length;
    } shapes[] = {{0, none},       {1, none},         {5000, none},        {1, stencil},
                  {3001, stencil}, {9000, power_law}, {200, round_a_tile}, {20000, few_giants}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        test_case("shape %zu", i);
        const matrix a = make_matrix(shapes[i].rows, shapes[i].length);
        check_doubles(queue, a);
        (i % 2 == 0 ? check_floats : check_complex_floats)(queue, a);
        (i % 2 == 0 ? check_complex_doubles : check_floats)(queue, a);
    }
}

static size_t one_vast(size_t row) {
    return row == 5 ? 20000003 : row % 4;
}

/* More tiles than the queue's own tile status array holds. */
TEST_ON(ON_GPU, a_row_may_have_thousands_of_tiles) {
    check_doubles(queue, make_matrix(300000, one_vast));
}

DEVICE_TEST(a_sparse_product_repeats_its_bits_in_a_graph_and_in_place) {
    matrix a = make_matrix(COLS, power_law);
    const double *values = SEND(double, a.values, a.nonzeros, 0.1, 0.01);
    const int *columns = SEND(int, a.columns, a.nonzeros, 1, 0);
    const int *offsets = SEND(int, a.offsets, COLS + 1, 1, 0);
    const ferry_csr csr = FERRY_CSR(values, columns, offsets, COLS, COLS, a.nonzeros);
    double *x = SEND(double, a.x, COLS, 0.3, 0), *y = device_array(queue, COLS * sizeof *y);
    expect_ok(ferry_csr_multiply(queue, y, csr, x));
    const double *first = download(queue, y, COLS * sizeof *y);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_copy_n(queue, y, x, COLS));
    expect_ok(ferry_csr_multiply(queue, y, csr, y));
    ferry_graph *graph = expect_made(ferry_graph_end(queue));
    for (int replay = 0; replay < 3; replay++) {
        expect_ok(ferry_graph_replay(queue, graph));
        expect_contents(queue, y, first, COLS * sizeof *y);
    }
    ferry_graph_destroy(graph);
}

static ferry_status multiply(ferry_queue *queue, matrix a) {
    const double *values = SEND(double, a.values, a.nonzeros, 1, 0);
    const double *x = SEND(double, a.x, COLS, 1, 0);
    const int *columns = SEND(int, a.columns, a.nonzeros, 1, 0);
    const int *offsets = SEND(int, a.offsets, a.rows + 1, 1, 0);
    double *y = device_array(queue, a.rows * sizeof *y);
    return ferry_csr_multiply(queue, y,
                              FERRY_CSR(values, columns, offsets, a.rows, COLS, a.nonzeros), x);
}

DEVICE_TEST(one_bad_offset_or_column_fails_the_queue) {
    const matrix a = make_matrix(600, stencil);
    static const size_t places[] = {0, 1, 73, 74, 75, 300, 599, 600};
    static const int64_t changes[] = {-40, 40, -20000, 1 << 30};
    for (size_t i = 0; i < COUNT_OF(places) * COUNT_OF(changes); i++) {
        int64_t *offset = &a.offsets[places[i / COUNT_OF(changes)]];
        test_case("case %zu", i);
        *offset += changes[i % COUNT_OF(changes)];
        expect_bad_input(multiply(queue, a), FERRY_ERR_ARGUMENT, "ferry_csr_multiply", "offsets");
        *offset -= changes[i % COUNT_OF(changes)];
    }
    for (size_t k = 0; k < 2; k++) {
        int64_t *column = &a.columns[k * (a.nonzeros - 1)], good = *column;
        *column = k == 0 ? -1 : COLS;
        expect_bad_input(multiply(queue, a), FERRY_ERR_BOUNDS, "ferry_csr_multiply", "columns");
        *column = good;
    }
    check_doubles(queue, a);
    for (size_t row = 0; row <= a.rows; row++) {
        a.offsets[row] = (int64_t)(random_bits() % a.nonzeros);
    }
    expect_bad_input(multiply(queue, a), FERRY_ERR_ARGUMENT, "offsets");
}

DEVICE_TEST(bad_arguments_to_a_sparse_product_are_refused) {
    double *x = device_zeros(queue, 4 * sizeof *x), *y = device_zeros(queue, 4 * sizeof *y);
    const int *zeros = device_zeros(queue, 5 * sizeof *zeros);
    expect_error(ferry_csr_multiply(queue, y, FERRY_CSR((float *)x, zeros, zeros, 4, 4, 0), x),
                 FERRY_ERR_ARGUMENT, "ferry_csr_multiply", "type");
    expect_error(ferry_csr_multiply(queue, y, (ferry_csr){0}, x), FERRY_ERR_ARGUMENT, "FERRY_CSR");
    expect_error(ferry_csr_multiply(queue, y, FERRY_CSR(x, zeros, zeros + 1, 4, 4, 0), x),
                 FERRY_ERR_BOUNDS, "offsets");
    expect_error(ferry_csr_multiply(queue, y, FERRY_CSR(x, zeros, zeros, 4, 5, 0), x),
                 FERRY_ERR_BOUNDS, "x needs");
    expect_error(ferry_csr_multiply(queue, y, FERRY_CSR(x, zeros, zeros, SIZE_MAX, 4, 0), x),
                 FERRY_ERR_ARGUMENT, "negative");
    expect_error(ferry_csr_multiply(queue, y, FERRY_CSR(x, zeros, zeros, 4, 0, 1), x),
                 FERRY_ERR_ARGUMENT, "4 x 0");
    expect_error(ferry_csr_multiply(queue, y, FERRY_CSR(y, zeros, zeros, 4, 4, 1), x),
                 FERRY_ERR_OVERLAP, "values");
}
