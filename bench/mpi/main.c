/* ferry-bench-halo: times a halo exchange beside the same one in plain OpenMP and MPI. */
#include "examples/common.h"
#include "halo.h"

#include <ferry/ferry.h>
#include <ferry/mpi.h>
#include <math.h>

static const char usage[] = "usage: mpirun -n RANKS ferry-bench-halo [SIZE [RUNS]]\n"
                            "  SIZE  of each rank's block, 1 to 1024; by default 256\n"
                            "  RUNS  in each turn, 1 to 10000; by default 20\n";

static const double target = 2;
enum { rounds = 7, ferry_ways = 2, contender_count = ferry_ways + OPENMP_WAYS };

static const char *const names[contender_count] = {
    "Ferry",
    "Ferry, by the pinned route",
    [ferry_ways + OPENMP_EACH_FACE] = "OpenMP, face by face",
    [ferry_ways + OPENMP_ALL_FACES] = "OpenMP, all faces at once",
    [ferry_ways + OPENMP_PINNED_TRAIT] = "OpenMP, the pinned trait",
    [ferry_ways + OPENMP_LLVM_COPY] = "LLVM's host memory, copied",
    [ferry_ways + OPENMP_LLVM_DIRECT] = "LLVM's host memory, direct"};

typedef struct session {
    halo_problem problem;
    int rank, ranks[3], place[3];
    ferry_queue *queue;
    ferry_pitched field;
    ferry_halo *plans[ferry_ways];
    openmp_exchange *peers[OPENMP_WAYS];
} session;

/* The time of each of `count` exchanges in a row, from a barrier until the last rank is done. */
static double run(const session *s, size_t contender, size_t count) {
    MPI_Barrier(s->problem.comm);
    double start = MPI_Wtime();
    for (size_t i = 0; i < count; i++) {
        if (contender < ferry_ways) {
            check(ferry_halo_exchange(s->queue, s->plans[contender], &s->field, 1));
        } else {
            openmp_run(s->peers[contender - ferry_ways]);
        }
    }
    if (contender < ferry_ways) {
        check(ferry_queue_wait(s->queue));
    }
    double seconds = (MPI_Wtime() - start) / (double)count;
    MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, s->problem.comm);
    return seconds;
}

/* Random in the interior and up to `reach` steps beyond it, by the global place; else -1. */
static double value_at(const session *s, const size_t local[3], int reach, uint64_t seed) {
    size_t n = s->problem.n;
    for (int dim = 0; dim < 3; dim++) {
        size_t total = n * (size_t)s->ranks[dim];
        size_t global = n * (size_t)s->place[dim] + local[dim];
        reach -= local[dim] == 0 || local[dim] == n + 1;
        seed = (seed + global % total) * 0x9E3779B97F4A7C15U;
        seed ^= seed >> 32;
    }
    return reach >= 0 ? (double)(seed >> 11) * 0x1p-53 : -1;
}

static void write_field(double *host, const session *s, int reach, uint64_t seed) {
    size_t side = s->problem.n + 2;
    for (size_t z = 0; z < side; z++) {
        for (size_t y = 0; y < side; y++) {
            for (size_t x = 0; x < side; x++) {
                *host++ = value_at(s, (size_t[]){x, y, z}, reach, seed);
            }
        }
    }
}

/* Each contender's first run is checked, so its buffers cannot hold the answer yet. */
static void check_all(const session *s) {
    size_t side = s->problem.n + 2;
    size_t bytes = side * side * side * sizeof(double);
    double *before = made(ferry_alloc_pinned(s->queue, bytes, 1));
    double *after = made(ferry_alloc_pinned(s->queue, bytes, 1));
    double *expected = made(ferry_alloc_pinned(s->queue, bytes, 1));
    write_field(before, s, 0, 1);
    write_field(expected, s, 1, 1);
    for (size_t contender = 0; contender < contender_count; contender++) {
        check(ferry_copy(s->queue, s->problem.field, before, bytes));
        check(ferry_queue_wait(s->queue));
        (void)run(s, contender, 1);
        check(ferry_copy(s->queue, after, s->problem.field, bytes));
        check(ferry_queue_wait(s->queue));
        if (memcmp((char *)after, (char *)expected, bytes) != 0) {
            fprintf(stderr, "%s gave wrong halos on rank %d\n", names[contender], s->rank);
            MPI_Abort(s->problem.comm, EXIT_FAILURE);
        }
    }
    check(ferry_free(s->queue, before));
    check(ferry_free(s->queue, after));
    check(ferry_free(s->queue, expected));
}

static int compare_seconds(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *seconds, size_t count) {
    qsort(seconds, count, sizeof *seconds, compare_seconds);
    return seconds[count / 2];
}

typedef struct medians {
    double alone[contender_count], in_a_row[contender_count];
} medians;

/* The contenders take turns, each of which starts with a run that is not timed. */
static medians time_all(const session *s, size_t runs) {
    size_t count = rounds * runs;
    double *alone = made(ferry_alloc_pinned(s->queue, contender_count * count, sizeof *alone));
    double in_a_row[contender_count][rounds];
    for (size_t round = 0; round < rounds; round++) {
        for (size_t contender = 0; contender < contender_count; contender++) {
            (void)run(s, contender, 1);
            for (size_t i = 0; i < runs; i++) {
                alone[contender * count + round * runs + i] = run(s, contender, 1);
            }
            in_a_row[contender][round] = run(s, contender, runs);
        }
    }
    medians times;
    for (size_t contender = 0; contender < contender_count; contender++) {
        times.alone[contender] = median(alone + contender * count, count);
        times.in_a_row[contender] = median(in_a_row[contender], rounds);
    }
    check(ferry_free(s->queue, alone));
    return times;
}

static void judge(const char *how, const double seconds[contender_count], bool has_target) {
    double standard = HUGE_VAL;
    double any = HUGE_VAL;
    for (openmp_way way = 0; way < OPENMP_WAYS; way++) {
        any = fmin(any, seconds[ferry_ways + way]);
        standard = way < OPENMP_LLVM_COPY ? any : standard;
    }
    printf("%s: %.2f x as fast as standard OpenMP", how, standard / seconds[0]);
    if (has_target) {
        printf(" (target %.0f x: %s)", target, standard >= target * seconds[0] ? "met" : "missed");
    }
    printf(", and %.2f x with LLVM's extension\n", any / seconds[0]);
}

static void report(const session *s, const medians *times) {
    static const char *const routes[] = {[FERRY_HALO_PINNED] = "pinned",
                                         [FERRY_HALO_SHARED] = "shared",
                                         [FERRY_HALO_DEVICE] = "device"};
    ferry_device_properties properties;
    check(ferry_device_get_properties(ferry_queue_device(s->queue), &properties));
    printf("%zu^3 doubles on each of %d x %d x %d ranks, on %s (%s), by the %s route\n",
           s->problem.n, s->ranks[0], s->ranks[1], s->ranks[2], properties.name, properties.model,
           routes[ferry_halo_get_route(s->plans[0])]);
    printf("%-28s %10s %10s\n", "us for each exchange", "alone", "in a row");
    for (size_t i = 0; i < contender_count; i++) {
        printf("%-28s %10.1f %10.1f\n", names[i], 1e6 * times->alone[i], 1e6 * times->in_a_row[i]);
    }
    judge("alone", times->alone, properties.kind == FERRY_DEVICE_GPU);
    judge("in a row", times->in_a_row, properties.kind == FERRY_DEVICE_GPU);
}

static session start(size_t n) {
    session s = {.problem.n = n};
    int size = 0;
    int periodic[] = {1, 1, 1};
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Comm_rank(MPI_COMM_WORLD, &s.rank);
    MPI_Dims_create(size, 3, s.ranks);
    MPI_Cart_create(MPI_COMM_WORLD, 3, s.ranks, periodic, 0, &s.problem.comm);
    MPI_Cart_coords(s.problem.comm, s.rank, 3, s.place);
    ferry_device *device = made(ferry_mpi_device_find(s.problem.comm, NULL));
    s.queue = made(ferry_queue_create(device, 0));
    s.problem.omp_device = ferry_device_omp_number(device);
    s.problem.field = made(ferry_alloc(s.queue, (n + 2) * (n + 2) * (n + 2), sizeof(double)));
    s.field =
        ferry_pitched_at(ferry_pitched_3d(s.problem.field, n + 2, (n + 2) * (n + 2)), 1, 1, 1);
    for (size_t way = 0; way < ferry_ways; way++) {
        s.plans[way] = made(ferry_halo_create_ex(
            s.queue, s.problem.comm, (ferry_halo_block){ferry_extent_3d(n, n, n), {1, 1, 1}},
            (size_t[]){sizeof(double)}, 1,
            (ferry_halo_options){.route = way == 0 ? FERRY_HALO_AUTO : FERRY_HALO_PINNED}));
    }
    for (openmp_way way = 0; way < OPENMP_WAYS; way++) {
        s.peers[way] = openmp_start(&s.problem, way);
        if (s.peers[way] == NULL) {
            fprintf(stderr, "%s has run out of memory\n", names[ferry_ways + way]);
            MPI_Abort(s.problem.comm, EXIT_FAILURE);
        }
    }
    return s;
}

int main(int argc, char **argv) {
    if (argc > 3) {
        exit_with_usage(usage, argv[3]);
    }
    size_t n = argc > 1 ? parse_size(usage, argv[1], 1, 1024) : 256;
    size_t runs = argc > 2 ? parse_size(usage, argv[2], 1, 10000) : 20;
    int thread_level = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_level);
    session s = start(n);
    check_all(&s);
    medians times = time_all(&s, runs);
    if (s.rank == 0) {
        report(&s, &times);
    }
    for (size_t way = 0; way < OPENMP_WAYS; way++) {
        openmp_finish(s.peers[way]);
    }
    for (size_t way = 0; way < ferry_ways; way++) {
        check(ferry_halo_destroy(s.queue, s.plans[way]));
    }
    check(ferry_free(s.queue, s.problem.field));
    check(ferry_queue_destroy(s.queue));
    MPI_Comm_free(&s.problem.comm);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
