/* Charged particles drift round a ring of cells, of which each rank owns an arc.
 *
 * A particle's random numbers follow from its id, and charges are integers. So the result is the
 * same on any number of ranks, and is checked against a serial loop. */
#include "common.h"

#include <ferry/ferry.h>
#include <ferry/mpi.h>

static const char usage[] = "usage: mpirun -n RANKS particles [COUNT]\n"
                            "  COUNT  of all particles, 1 to 100000000; by default 1000000\n";

enum { cells = 4096, steps = 20, position_seed = 1, speed_seed = 2 };

FERRY_SOA(particles, (double, x), (double, speed), (int64_t, id), (int32_t, charge),
          (int32_t, cell));

typedef struct simulation {
    ferry_queue *queue;
    int rank, ranks;
    particles own; /* its count is the capacity */
    size_t n;
    ferry_column columns[particles_column_count];
    int *destinations;
    int32_t *density;
} simulation;

static inline double moved(double x, double speed) {
    x += speed / 16;
    return x < 1 ? x : x - 1;
}

static inline int32_t charge_of(size_t id) {
    return 1 + (int32_t)(id % 3);
}

static inline int owner_of(int32_t cell, int ranks) {
    return cell * ranks / cells;
}

/* Each rank makes a share of the particles, anywhere on the ring. */
static void create(simulation *s, size_t total) {
    size_t ranks = (size_t)s->ranks;
    size_t n = s->n = total / ranks + ((size_t)s->rank < total % ranks);
    size_t capacity = 2 * n + 1000;
    s->own = particles_alloc(s->queue, capacity);
    made(s->own.memory);
    particles_list_columns(s->columns, s->own, s->own);
    s->destinations = made(ferry_alloc(s->queue, capacity, sizeof *s->destinations));
    s->density = made(ferry_alloc(s->queue, cells, sizeof *s->density));

    size_t first = 0;
    check(ferry_mpi_scan_exclusive(s->queue, MPI_COMM_WORLD, &first, &n, 1, FERRY_SUM));
    int64_t *id = s->own.id;
    int32_t *charge = s->own.charge;
#pragma omp target teams distribute parallel for is_device_ptr(id, charge)
    for (size_t i = 0; i < n; i++) {
        id[i] = (int64_t)(first + i);
        charge[i] = charge_of(first + i);
    }
    check(ferry_random_uniform(s->queue, s->own.x, n, position_seed, first));
    check(ferry_random_uniform(s->queue, s->own.speed, n, speed_seed, first));
}

static void move(const simulation *s) {
    double *x = s->own.x, *speed = s->own.speed;
    int32_t *cell = s->own.cell;
    int *destinations = s->destinations, ranks = s->ranks;
    size_t n = s->n;
    /* Only in a build with offload targets does a loop wait for the default queue by itself. */
    check(ferry_queue_wait(s->queue));
#pragma omp target teams distribute parallel for is_device_ptr(x, speed, cell, destinations)
    for (size_t i = 0; i < n; i++) {
        x[i] = moved(x[i], speed[i]);
        cell[i] = (int32_t)(x[i] * (double)cells);
        destinations[i] = owner_of(cell[i], ranks);
    }
}

static void step(simulation *s) {
    move(s);
    check(ferry_mpi_migrate(s->queue, MPI_COMM_WORLD, &s->n, s->columns, particles_column_count,
                            s->destinations, s->n, s->own.count));
    check(ferry_sort_columns(s->queue, s->columns, particles_column_count, s->own.cell, s->n));
    check(ferry_fill_n(s->queue, s->density, 0, cells));
    check(ferry_scatter_add(s->queue, s->density, s->own.charge, s->own.cell, cells, s->n));
}

/* The id of the fastest particle of all. */
static int64_t find_fastest(const simulation *s) {
    struct {
        double speed;
        size_t index;
        int64_t id;
    } *top = made(ferry_alloc_pinned(s->queue, 1, sizeof *top));
    top->speed = -1;
    if (s->n > 0) {
        check(ferry_top_k(s->queue, &top->speed, &top->index, s->own.speed, s->n, 1));
        check(ferry_gather(s->queue, &top->id, s->own.id, &top->index, s->n, 1));
    }
    double speed = 0;
    check(ferry_mpi_allreduce(s->queue, MPI_COMM_WORLD, &speed, &top->speed, 1, FERRY_MAX));
    int64_t id = top->speed < speed ? -1 : top->id;
    check(ferry_mpi_allreduce(s->queue, MPI_COMM_WORLD, &id, &id, 1, FERRY_MAX));
    check(ferry_free(s->queue, top));
    return id;
}

/* Whether this rank has the charge of its own cells and no other, in the order of the cells. */
static bool is_right(const simulation *s, size_t total, int64_t fastest) {
    int32_t density[cells];
    int32_t *cell = made(calloc(s->n + 1, sizeof *cell));
    check(ferry_copy_n(s->queue, &density[0], s->density, cells));
    check(ferry_copy_n(s->queue, cell, s->own.cell, s->n));
    check(ferry_queue_wait(s->queue));
    bool right = true;
    for (size_t i = 1; i < s->n; i++) {
        right &= cell[i - 1] <= cell[i];
    }
    free(cell);

    int32_t expected[cells] = {0};
    double top_speed = ferry_random_uniform_f64_at(speed_seed, (uint64_t)fastest);
    for (size_t id = 0; id < total; id++) {
        double x = ferry_random_uniform_f64_at(position_seed, id);
        double speed = ferry_random_uniform_f64_at(speed_seed, id);
        for (int i = 0; i < steps; i++) {
            x = moved(x, speed);
        }
        int32_t last = (int32_t)(x * (double)cells);
        expected[last] += owner_of(last, s->ranks) == s->rank ? charge_of(id) : 0;
        right &= speed <= top_speed;
    }
    return right && (size_t)fastest < total && memcmp(density, expected, sizeof density) == 0;
}

int main(int argc, char **argv) {
    if (argc > 2) {
        exit_with_usage(usage, argv[2]);
    }
    size_t total = argc > 1 ? parse_size(usage, argv[1], 1, 100000000) : 1000000;
    int thread_level = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_level);
    ferry_device *device = made(ferry_mpi_device_find(MPI_COMM_WORLD, NULL));
    check(ferry_device_make_default(device)); /* OpenMP's too */
    simulation s = {.queue = made(ferry_device_queue(device))};
    MPI_Comm_rank(MPI_COMM_WORLD, &s.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &s.ranks);

    create(&s, total);
    step(&s); /* untimed, since nearly all particles change rank in it */
    double start = MPI_Wtime();
    for (int i = 1; i < steps; i++) {
        step(&s);
    }
    check(ferry_queue_wait(s.queue));
    double seconds = MPI_Wtime() - start;

    int64_t fastest = find_fastest(&s);
    int passed = is_right(&s, total, fastest);
    check(ferry_mpi_allreduce(s.queue, MPI_COMM_WORLD, &passed, &passed, 1, FERRY_MIN));
    if (s.rank == 0) {
        printf("%zu particles on %d ranks, of which the first is on %s\n", total, s.ranks,
               ferry_device_name(device));
        printf("%.0f us for each step; the fastest particle is number %lld\n",
               1e6 * seconds / (double)(steps - 1), (long long)fastest);
        puts(passed ? "PASSED" : "FAILED");
    }
    check(particles_free(s.queue, s.own));
    check(ferry_free(s.queue, s.destinations));
    check(ferry_free(s.queue, s.density));
    check(ferry_queue_wait(s.queue));
    MPI_Finalize();
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
