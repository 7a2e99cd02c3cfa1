/* Solves -laplace(u) = f on the unit cube by conjugate gradients, with u = 0 on its faces.
 *
 * Each rank owns a block of the grid. The dot products are exact, and no multiply-add is fused, so
 * the residuals have the same bits on any number of ranks and on any device.
 */
#pragma STDC FP_CONTRACT OFF

#include "common.h"

#include <ferry/ferry.h>
#include <ferry/mpi.h>
#include <math.h>

static const char usage[] =
    "usage: mpirun -n RANKS poisson [SIZE]\n"
    "  SIZE  unknowns on each side of the cube, 8 to 4096; by default 128\n";

/* A rank's block. Every vector has a layer of halo around it, which is 0 in all but `p`. */
typedef struct block {
    size_t size[3], start[3];
    size_t row, plane, count; /* pitches and length of a vector */
    double spacing;
} block;

typedef struct solver {
    MPI_Comm comm;
    block own;
    ferry_queue *compute, *exchange;
    ferry_halo *halo;
    double *u, *r, *p, *q;
} solver;

static inline size_t position(ferry_item it, block own) {
    return ferry_global_id(it, 0) + own.row * ferry_global_id(it, 1) +
           own.plane * ferry_global_id(it, 2);
}

static inline double coordinate(ferry_item it, block own, unsigned dim) {
    return (double)(own.start[dim] + ferry_global_id(it, dim)) * own.spacing;
}

/* The solution is a product of these. The stencil is exact for cubics. */
static inline double cubic(double x) {
    return x - x * x * x;
}

static inline void set_source(ferry_item it, block own, double *f) {
    double x = coordinate(it, own, 0), y = coordinate(it, own, 1), z = coordinate(it, own, 2);
    f[position(it, own)] =
        6 * own.spacing * own.spacing *
        (x * cubic(y) * cubic(z) + cubic(x) * y * cubic(z) + cubic(x) * cubic(y) * z);
}
FERRY_KERNEL(set_source, block, double *);

static inline void subtract_solution(ferry_item it, block own, double *u) {
    u[position(it, own)] -= cubic(coordinate(it, own, 0)) * cubic(coordinate(it, own, 1)) *
                            cubic(coordinate(it, own, 2));
}
FERRY_KERNEL(subtract_solution, block, double *);

static inline void apply_stencil(ferry_item it, block own, double *q, const double *p) {
    size_t i = position(it, own);
    q[i] = 6 * p[i] - (p[i - 1] + p[i + 1]) - (p[i - own.row] + p[i + own.row]) -
           (p[i - own.plane] + p[i + own.plane]);
}
FERRY_KERNEL(apply_stencil, block, double *, const double *);

/* y = a x + b y */
static inline void combine(ferry_item it, block own, double *y, double a, const double *x,
                           double b) {
    size_t i = position(it, own);
    y[i] = a * x[i] + b * y[i];
}
FERRY_KERNEL(combine, block, double *, double, const double *, double);

static ferry_range interior(block own) {
    ferry_range range = ferry_range_3d(own.size[0], own.size[1], own.size[2]);
    range.offset[0] = range.offset[1] = range.offset[2] = 1;
    return range;
}

/* Cuts the next of six outermost layers off `range`. It is empty if nothing is left. */
static ferry_range peel(ferry_range *range, unsigned face) {
    unsigned dim = face / 2;
    ferry_range layer = *range;
    layer.global[dim] = range->global[dim] > 0;
    range->global[dim] -= layer.global[dim];
    if (face % 2 == 0) {
        range->offset[dim] += layer.global[dim];
    } else {
        layer.offset[dim] += range->global[dim];
    }
    return layer;
}

static void order_after(ferry_queue *later, ferry_queue *earlier) {
    ferry_event *event = made(ferry_event_record(earlier));
    check(ferry_queue_wait_event(later, event));
    ferry_event_destroy(event);
}

/* q = A p. The core needs no halo, so it is computed while the halo travels. */
static void multiply(const solver *s) {
    ferry_range core = interior(s->own);
    ferry_range layers[6];
    for (unsigned face = 0; face < 6; face++) {
        layers[face] = peel(&core, face);
    }
    ferry_pitched p = ferry_pitched_at(ferry_pitched_3d(s->p, s->own.row, s->own.plane), 1, 1, 1);

    order_after(s->exchange, s->compute);
    check(ferry_halo_begin(s->exchange, s->halo, &p, 1));
    check(apply_stencil_launch(s->compute, core, s->own, s->q, s->p));
    check(ferry_halo_end(s->exchange, s->halo));
    order_after(s->compute, s->exchange);
    for (unsigned face = 0; face < 6; face++) {
        check(apply_stencil_launch(s->compute, layers[face], s->own, s->q, s->p));
    }
}

/* One of the two has a halo of zeros, so the whole arrays can be multiplied. */
static double dot(const solver *s, const double *x, const double *y) {
    double sum = 0;
    check(ferry_mpi_dot_exact(s->compute, s->comm, &sum, x, y, s->own.count));
    return sum;
}

static void update(const solver *s, double *y, double a, const double *x, double b) {
    check(combine_launch(s->compute, interior(s->own), s->own, y, a, x, b));
}

/* Returns the number of iterations. */
static size_t solve(const solver *s, size_t most_iterations, bool prints) {
    check(set_source_launch(s->compute, interior(s->own), s->own, s->r));
    const double first = dot(s, s->r, s->r);
    double squared = first;
    double beta = 0;
    size_t iteration = 0;
    while (squared > 1e-20 * first && iteration < most_iterations) {
        update(s, s->p, 1, s->r, beta);
        multiply(s);
        double alpha = squared / dot(s, s->p, s->q);
        update(s, s->u, alpha, s->p, 1);
        update(s, s->r, -alpha, s->q, 1);
        double next = dot(s, s->r, s->r);
        beta = next / squared;
        squared = next;
        iteration++;
        if (prints) {
            printf("iteration %4zu: residual %.3e, squared norm %a\n", iteration,
                   sqrt(squared / first), squared);
        }
    }
    return iteration;
}

static block divide(MPI_Comm *comm, size_t n) {
    int size = 0;
    int ranks[3] = {0};
    int periodic[3] = {0};
    int place[3];
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Dims_create(size, 3, ranks);
    MPI_Cart_create(MPI_COMM_WORLD, 3, ranks, periodic, 0, comm);
    MPI_Cart_get(*comm, 3, ranks, periodic, place);
    block own = {.spacing = 1 / (double)(n + 1)};
    for (int dim = 0; dim < 3; dim++) {
        own.start[dim] = n * (size_t)place[dim] / (size_t)ranks[dim];
        own.size[dim] = n * (size_t)(place[dim] + 1) / (size_t)ranks[dim] - own.start[dim];
    }
    own.row = own.size[0] + 2;
    own.plane = own.row * (own.size[1] + 2);
    own.count = own.plane * (own.size[2] + 2);
    return own;
}

static double *make_vector(const solver *s) {
    double *vector = made(ferry_alloc(s->compute, s->own.count, sizeof *vector));
    check(ferry_fill(s->compute, vector, &(double){0}, s->own.count, sizeof *vector));
    return vector;
}

static solver start(size_t n) {
    solver s = {0};
    s.own = divide(&s.comm, n);
    ferry_device *device = made(ferry_mpi_device_find(s.comm, NULL));
    s.compute = made(ferry_queue_create(device, 0));
    s.exchange = made(ferry_queue_create(device, 0));
    ferry_halo_block shape = {ferry_extent_3d(s.own.size[0], s.own.size[1], s.own.size[2]),
                              {1, 1, 1}};
    s.halo = made(ferry_halo_create(s.exchange, s.comm, shape, (size_t[]){sizeof(double)}, 1));
    s.u = make_vector(&s);
    s.r = make_vector(&s);
    s.p = make_vector(&s);
    s.q = make_vector(&s);
    /* The checking mode cannot see that the core's kernel keeps off the halo. */
    check(ferry_pointer_allow_sharing(s.p));
    return s;
}

static void finish(solver *s) {
    check(ferry_halo_destroy(s->exchange, s->halo));
    check(ferry_free(s->compute, s->u));
    check(ferry_free(s->compute, s->r));
    check(ferry_free(s->compute, s->p));
    check(ferry_free(s->compute, s->q));
    check(ferry_queue_destroy(s->exchange));
    check(ferry_queue_destroy(s->compute));
    MPI_Comm_free(&s->comm);
}

int main(int argc, char **argv) {
    if (argc > 2) {
        exit_with_usage(usage, argv[2]);
    }
    size_t n = argc > 1 ? parse_size(usage, argv[1], 8, 4096) : 128;
    int thread_level = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_level);
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    solver s = start(n);
    if (rank == 0) {
        printf("poisson on %zu^3 unknowns and %d ranks, of which the first is on %s\n", n, ranks,
               ferry_device_name(ferry_queue_device(s.compute)));
    }

    double began = MPI_Wtime();
    size_t iterations = solve(&s, 10 * n, rank == 0);
    double seconds = MPI_Wtime() - began;

    const double allowed = 1e-9;
    check(subtract_solution_launch(s.compute, interior(s.own), s.own, s.u));
    double error = sqrt(dot(&s, s.u, s.u) / (double)(n * n * n));
    if (rank == 0) {
        printf("%.3f s, %.0f us for each iteration\n", seconds, 1e6 * seconds / (double)iterations);
        printf("error against the exact solution: %.2e, where %.2e is allowed\n", error, allowed);
        puts(error <= allowed ? "PASSED" : "FAILED");
    }
    finish(&s);
    MPI_Finalize();
    return error <= allowed ? EXIT_SUCCESS : EXIT_FAILURE;
}
