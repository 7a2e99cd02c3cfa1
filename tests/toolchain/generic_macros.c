/* Calls every type-generic macro. It is C and C++ alike, and needs no Clang. */
#include "languages.h"

#ifdef __cplusplus
#include <complex>
#endif

enum { n = 4 };

typedef struct arrays {
    int keys[n], sorted[2 * n];
    double x[n], y[2 * n];
    size_t sizes[n + 1], offsets[3];
    uint64_t counts[2];
    bool flags[n];
    signed char bytes[n];
    unsigned short shorts[n];
    long long longs[n];
    float floats[n];
    ferry_exact exact;
} arrays;

/* A wrong choice of type would give another result. */
static void choose_types(ferry_queue *queue, const arrays *a) {
    long wide = 0;
    unsigned long long unsigned_wide = 0;
    double real = 0;
    AFTER(ferry_reduce(queue, &wide, a->bytes, n, FERRY_SUM), wide == -200);
    AFTER(ferry_reduce(queue, &unsigned_wide, a->shorts, n, FERRY_SUM), unsigned_wide == 120000);
    AFTER(ferry_reduce(queue, &wide, a->longs, n, FERRY_MIN), wide == -(1LL << 40));
    AFTER(ferry_reduce(queue, &wide, a->flags, n, FERRY_SUM), wide == 2);
    AFTER(ferry_sum_exact(queue, &real, a->floats, n), real == 0.75);
    bool truth = false;
    EXPECT(ferry_reduce(queue, &truth, a->flags, n, FERRY_SUM) == FERRY_ERR_ARGUMENT);
    EXPECT(ferry_queue_wait(queue) == FERRY_ERR_ARGUMENT);

    ferry_reduce_options from = {FERRY_SCALAR(UINT64_MAX - 120000), NULL};
    AFTER(ferry_reduce_ex(queue, &unsigned_wide, a->shorts, n, FERRY_SUM, from),
          unsigned_wide == UINT64_MAX);
    from.initial = FERRY_SCALAR(0.5f);
    AFTER(ferry_reduce_ex(queue, &real, a->x, n, FERRY_SUM, from), real == 10.5);
}

static void combine(ferry_queue *queue, arrays *a) {
    size_t count = 0;
    double real = 0;
    AFTER(ferry_argmin(queue, &count, NULL, a->keys, n), count == 1);
    AFTER(ferry_argmax(queue, &count, &real, a->x, n), count == 3 && real == 4);
    AFTER(ferry_dot_exact(queue, &real, a->x, a->x, n), real == 30);
    EXPECT(ferry_exact_accumulate(queue, &a->exact, a->x, n) == FERRY_OK);
    AFTER(ferry_exact_accumulate_dot(queue, &a->exact, a->x, a->x, n),
          ferry_exact_round_f64(&real, &a->exact) == FERRY_OK && real == 40);
    AFTER(ferry_scan_inclusive(queue, a->y, a->x, n, FERRY_SUM), a->y[3] == 10);
    AFTER(ferry_scan_exclusive_by_key(queue, a->y, a->keys, a->x, n, FERRY_SUM), a->y[2] == 2);
    AFTER(ferry_reduce_by_key(queue, a->sorted, a->y, &count, a->keys, a->x, n, FERRY_SUM),
          count == 3 && a->y[1] == 5);
    AFTER(ferry_segmented_reduce(queue, a->y, a->x, a->offsets, n, 2, FERRY_SUM), a->y[1] == 7);
    AFTER(ferry_histogram(queue, a->counts, a->keys, n, 2, -2, 8), a->counts[0] == 3);
    AFTER(ferry_histogram_edges(queue, a->counts, a->x, n, a->x + 1, 2), a->counts[1] == 1);
}

static void rearrange(ferry_queue *queue, arrays *a) {
    size_t count = 0;
    AFTER(ferry_select(queue, a->y, &count, a->x, a->flags, n), count == 2 && a->y[1] == 4);
    AFTER(ferry_partition(queue, a->y, &count, a->x, a->flags, n), a->y[2] == 1);
    AFTER(ferry_unique(queue, a->sorted, &count, a->keys, n), count == 3);
    AFTER(ferry_run_length_encode(queue, a->sorted, a->sizes, &count, a->keys, n),
          a->sizes[1] == 2);
    AFTER(ferry_sort_pairs(queue, a->sorted, a->y, a->keys, a->x, n), a->y[0] == 2);
    AFTER(ferry_segmented_sort(queue, a->sorted, a->keys, a->offsets, n, 2), a->sorted[1] == 7);
    AFTER(ferry_sort(queue, a->sorted, a->keys, n), a->sorted[0] == -1);
    AFTER(ferry_upper_bound(queue, a->sizes, a->sorted, a->keys, n, n), a->sizes[1] == 2);
    AFTER(ferry_merge(queue, a->y, a->x, a->x, n, n), a->y[5] == 3);
    AFTER(ferry_bin(queue, a->offsets, a->sizes, a->keys, n, 2), a->sizes[0] == 3);
    AFTER(ferry_argsort(queue, a->sizes, a->keys, n), a->sizes[3] == 0);
    AFTER(ferry_gather(queue, a->y, a->x, a->sizes, n, n), a->y[3] == 1);
    AFTER(ferry_adjacent_difference(queue, a->sorted, a->keys, n), a->sorted[1] == -8);
    AFTER(ferry_iota(queue, a->sorted, n, 3, -1), a->sorted[3] == 0);
    AFTER(ferry_copy_matrix_typed(queue, a->y, 4, a->x, 2, 2, 2, 0), a->y[5] == 4);
}

static void solve(ferry_queue *queue, arrays *a) {
    double real = 0;
    const ferry_csr matrix = FERRY_CSR(a->x, a->sizes, a->offsets, 2, n, n);
    AFTER(ferry_fill_n(queue, a->y, 1, n), a->y[3] == 1);
    AFTER(ferry_axpy(queue, a->y, ferry_times(2, ferry_quotient(a->x + 3, a->x + 1)), a->x, n),
          a->y[3] == 17);
    AFTER(ferry_axpby(queue, a->y, a->x, a->x, -1, n), a->y[3] == -13);
    AFTER(ferry_copy_n(queue, a->y, a->x + 2, 2), a->y[1] == 4);
    AFTER(ferry_norm(queue, &real, a->y, 2), real == 5);
    AFTER(ferry_dot(queue, &real, a->floats, a->floats, n), real == 0.3125);
    AFTER(ferry_iota(queue, a->sizes, n, 0, 1), true);
    AFTER(ferry_iota(queue, a->offsets, 3, 0, 2), true);
    AFTER(ferry_csr_multiply(queue, a->y, matrix, a->x), a->y[1] == 25);
    AFTER(ferry_random_uniform(queue, a->y, n, 1, 2), a->y[1] == ferry_random_uniform_f64_at(1, 3));
#ifdef __cplusplus
    std::complex<double> *numbers = reinterpret_cast<std::complex<double> *>(a->y), sum;
    AFTER(ferry_fill_n(queue, numbers, 1, 2), true);
    AFTER(ferry_scale(queue, numbers, std::complex<float>(0, 2), 2), a->y[3] == 2);
    AFTER(ferry_dot(queue, &sum, numbers, numbers, 2), sum == 8.0);
#endif
}

static void choose(ferry_queue *queue, arrays *a) {
    size_t count = 0;
    const ferry_column columns[] = {FERRY_COLUMN(a->y, a->x), FERRY_COLUMN(a->sorted, a->keys)};
    AFTER(ferry_top_k(queue, a->y, NULL, a->x, n, 2), a->y[1] == 3);
    AFTER(ferry_nth_element(queue, a->sorted, &count, a->keys, n, 1), count == 2);
    AFTER(ferry_count_if(queue, &count, a->keys, n, FERRY_IS_LESS, 0), count == 2);
    AFTER(ferry_sort_columns(queue, columns, 2, a->keys, n), a->y[3] == 1);
    AFTER(ferry_select_columns(queue, &count, columns, 2, a->flags, n), a->y[1] == 4);
    AFTER(ferry_gather_columns(queue, columns, 2, a->offsets, n, 2), a->y[1] == 3);
    AFTER(ferry_scatter_add(queue, a->y, a->x, a->offsets, n, 2), a->y[0] == 2);
    const ferry_segmented_sort_options in_pairs = {false, 2};
    AFTER(ferry_segmented_sort_ex(queue, a->sorted, a->keys, NULL, n, 2, in_pairs),
          a->sorted[1] == 7);
    AFTER(ferry_iota(queue, a->sorted, 3, 0, 2), true);
    AFTER(ferry_segmented_reduce(queue, a->y, a->x, a->sorted, n, 2, FERRY_SUM), a->y[1] == 7);
}

static void test(ferry_queue *queue) {
    const arrays start = {{7, -1, -1, 0},
                          {0},
                          {1, 2, 3, 4},
                          {0},
                          {0},
                          {0, 2, 4},
                          {0},
                          {false, true, false, true},
                          {-100, -100, 0, 0},
                          {60000, 60000, 0, 0},
                          {1, -(1LL << 40), 2, 3},
                          {0.5f, 0.25f, 0, 0},
                          {{0}, {0}}};
    arrays *a = (arrays *)ferry_alloc_pinned(queue, 1, sizeof *a);
    EXPECT(a != NULL);
    *a = start;
    choose_types(queue, a);
    combine(queue, a);
    rearrange(queue, a);
    solve(queue, a);
    choose(queue, a);
    AFTER(ferry_free(queue, a), true);
}

int main(void) {
    return run_on_each_kind(test);
}
