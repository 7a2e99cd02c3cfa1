/* A replay is refused once any array of a recorded algorithm has been freed. */
#include "support/test.h"

enum { N = 64, most_arrays = 5 };

/* Its arrays hold zeros, and each has room for N + 1 elements of 8 bytes. */
#define DEFINE_CALL(name, call)                                                                    \
    static ferry_status name(ferry_queue *queue, void *const *a) {                                 \
        return call;                                                                               \
    }
#define REALS(i) ((double *)a[i])
#define SIZES(i) ((size_t *)a[i])

DEFINE_CALL(dot, ferry_dot(queue, REALS(0), REALS(1), REALS(2), N))
DEFINE_CALL(norm, ferry_norm(queue, REALS(0), REALS(1), N))
DEFINE_CALL(axpy, ferry_axpy(queue, REALS(0), ferry_quotient(REALS(1), REALS(2)), REALS(3), N))
DEFINE_CALL(product, ferry_csr_multiply(queue, REALS(0),
                                        FERRY_CSR(REALS(1), SIZES(2), SIZES(3), N, N, N), REALS(4)))
DEFINE_CALL(top_k, ferry_top_k(queue, REALS(0), SIZES(1), REALS(2), N, 2))
DEFINE_CALL(count_if, ferry_count_if(queue, SIZES(0), REALS(1), N, FERRY_IS_LESS, 1))
DEFINE_CALL(scatter_add, ferry_scatter_add(queue, REALS(0), REALS(1), SIZES(2), N, N))
DEFINE_CALL(columns,
            ferry_gather_columns(queue, ((ferry_column[]){FERRY_COLUMN(REALS(0), REALS(1))}), 1,
                                 SIZES(2), N, N))
DEFINE_CALL(scan, ferry_scan_inclusive(queue, REALS(0), REALS(1), N, FERRY_SUM))
DEFINE_CALL(segmented_sum,
            ferry_segmented_reduce(queue, REALS(0), REALS(1), SIZES(2), N, N, FERRY_SUM))
DEFINE_CALL(segmented_sort, ferry_segmented_sort(queue, REALS(0), REALS(1), SIZES(2), N, N))

static const struct {
    ferry_status (*enqueue)(ferry_queue *, void *const *);
    size_t arrays;
} calls[] = {{dot, 3},   {norm, 2},          {axpy, 4},          {product, 5},
             {top_k, 3}, {count_if, 2},      {scatter_add, 3},   {columns, 3},
             {scan, 2},  {segmented_sum, 3}, {segmented_sort, 3}};

DEVICE_TEST(a_replay_notices_each_freed_array_of_an_algorithm) {
    for (size_t call = 0; call < COUNT_OF(calls); call++) {
        for (size_t freed = 0; freed < calls[call].arrays; freed++) {
            test_case("call %zu, array %zu", call, freed);
            void *arrays[most_arrays];
            for (size_t i = 0; i < most_arrays; i++) {
                arrays[i] = i == freed ? expect_made(ferry_alloc(queue, N + 1, sizeof(double)))
                                       : device_zeros(queue, (N + 1) * sizeof(double));
            }
            expect_ok(ferry_graph_begin(queue));
            expect_ok(calls[call].enqueue(queue, arrays));
            ferry_graph *graph = expect_made(ferry_graph_end(queue));
            expect_ok(ferry_free(queue, arrays[freed]));
            expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_ARGUMENT, "freed");
            ferry_graph_destroy(graph);
        }
    }
}
