/* Uses each kind of kernel, what kernels can call, and a template. It is C and C++ alike. */
#include "languages.h"

enum { n = 128, group_size = 64 };

FERRY_SOA(particles, (double, x), (int, id));

typedef struct scaling {
    const double *factor;
    double shift;
} scaling;

static inline void place(ferry_item it, particles p, scaling s) {
    size_t i = ferry_global_id(it, 0);
    particles_row row = {ferry_load_cached(s.factor) * (double)i + s.shift, (int)i};
    particles_set(p, i, row);
}
FERRY_KERNEL(place, particles, scaling);

static inline void gather_ids(ferry_item it, int *totals, particles_const p) {
    FERRY_SHARED int ids[group_size];
    const unsigned rank = ferry_local_rank(it);
    ids[rank] = particles_get(p, ferry_global_id(it, 0)).id;
    ferry_barrier(it);
    const int mirrored = ids[group_size - 1 - rank];
    const int sum = ferry_group_reduce(it, mirrored, FERRY_SUM);
    const int first = ferry_group_broadcast(it, mirrored, 0);
    const int neighbour = ferry_warp_shuffle_xor(it, mirrored, 1);
    const uint64_t same = ferry_warp_match(it, mirrored / 2);
    if (rank == 0) {
        ferry_atomic_add(&totals[0], sum);
        ferry_atomic_max(&totals[1], first + neighbour + (int)same);
    }
}
FERRY_GROUP_KERNEL_BOUNDED(group_size, 1, gather_ids, int *, particles_const);

static inline double weighted(size_t i, particles_const p) {
    return p.x[i] * p.id[i];
}
#define FERRY_NAME moment
#define FERRY_TYPE double
#define FERRY_OPERATOR(a, b) ((a) + (b))
#define FERRY_IDENTITY 0.0
#define FERRY_CONTEXT particles_const
#define FERRY_INDEX_FUNCTION weighted
#include <ferry/algo/reduce.h>

static void test(ferry_queue *queue) {
    const double factor = 2;
    double *factors = (double *)ferry_clone(queue, &factor, 1, sizeof factor);
    int *totals = (int *)ferry_alloc_pinned(queue, 2, sizeof *totals);
    particles p = particles_alloc(queue, n);
    EXPECT(factors != NULL && totals != NULL && p.memory != NULL);
    totals[0] = totals[1] = 0;

    scaling s = {factors, 1};
    EXPECT(place_launch(queue, ferry_range_1d(n), p, s) == FERRY_OK);
    ferry_range groups = ferry_range_groups(ferry_range_1d(2), ferry_range_1d(group_size));
    AFTER(gather_ids_launch(queue, groups, totals, particles_as_const(p)),
          totals[0] == n * (n - 1) / 2 && totals[1] == (n - 1) + (n - 2) + 3);
    double result = 0;
    const int squares = (n - 1) * n * (2 * n - 1) / 6;
    AFTER(moment(queue, &result, particles_as_const(p), n), result == 2 * squares + totals[0]);

    /* A launch finds the pointers among its arguments. */
    AFTER(ferry_free(queue, totals), true);
    EXPECT(gather_ids_launch(queue, groups, totals, particles_as_const(p)) == FERRY_ERR_ARGUMENT);
    EXPECT(ferry_last_status() == FERRY_ERR_ARGUMENT);
    EXPECT(particles_free(queue, p) == FERRY_OK);
    AFTER(ferry_free(queue, factors), true);
}

int main(void) {
    return run_on_each_kind(test);
}
