/* Solves A x = b by conjugate gradients, for the sparse matrix of a 27-point stencil on a cube.
 *
 * The scalars stay on the device, so iterations need no wait and can be recorded in a graph. */
#include "common.h"

#include <ferry/ferry.h>
#include <math.h>
#include <omp.h>

static const char usage[] = "usage: cg [SIZE]\n"
                            "  SIZE  unknowns on each side of the cube, 2 to 400; by default 64\n";

/* It is even, since iterations use the two elements of `rr` in turn. */
enum { iterations_in_graph = 10 };

typedef struct solver {
    ferry_queue *queue;
    size_t n;
    ferry_csr matrix;
    double *b, *x, *r, *p, *q;
    double *rr, *pq; /* dot products */
    void *arrays[3]; /* the matrix's */
} solver;

static double solution(size_t i) {
    return ferry_random_uniform_f64_at(1, i);
}

/* Makes the matrix, and the b that goes with the solution. */
static void assemble(solver *s, int side) {
    double *values = made(calloc(27 * s->n, sizeof *values));
    int *columns = made(calloc(27 * s->n, sizeof *columns));
    int *offsets = made(calloc(s->n + 1, sizeof *offsets));
    double *b = made(calloc(s->n, sizeof *b));
    size_t count = 0;
    for (int row = 0; row < (int)s->n; row++) {
        for (int k = 0; k < 27; k++) {
            int x = row % side + k % 3 - 1;
            int y = row / side % side + k / 3 % 3 - 1;
            int z = row / side / side + k / 9 - 1;
            if (x >= 0 && x < side && y >= 0 && y < side && z >= 0 && z < side) {
                columns[count] = x + side * (y + side * z);
                values[count] = columns[count] == row ? 26 : -1;
                b[row] += values[count] * solution((size_t)columns[count]);
                count++;
            }
        }
        offsets[row + 1] = (int)count;
    }
    s->arrays[0] = made(ferry_clone(s->queue, values, count, sizeof *values));
    s->arrays[1] = made(ferry_clone(s->queue, columns, count, sizeof *columns));
    s->arrays[2] = made(ferry_clone(s->queue, offsets, s->n + 1, sizeof *offsets));
    s->matrix = FERRY_CSR((double *)s->arrays[0], (int *)s->arrays[1], (int *)s->arrays[2], s->n,
                          s->n, count);
    s->b = made(ferry_clone(s->queue, b, s->n, sizeof *b));
    check(ferry_queue_wait(s->queue));
    free(values);
    free(columns);
    free(offsets);
    free(b);
}

static void iterate(const solver *s, const double *rr, double *next_rr) {
    check(ferry_csr_multiply(s->queue, s->q, s->matrix, s->p));
    check(ferry_dot(s->queue, s->pq, s->p, s->q, s->n));
    ferry_coefficient alpha = ferry_quotient(rr, s->pq);
    check(ferry_axpy(s->queue, s->x, alpha, s->p, s->n));
    check(ferry_axpy(s->queue, s->r, ferry_times(-1, alpha), s->q, s->n));
    check(ferry_dot(s->queue, next_rr, s->r, s->r, s->n));
    check(ferry_axpby(s->queue, s->p, 1, s->r, ferry_quotient(next_rr, rr), s->n));
}

static double fetch(const solver *s, const double *scalar) {
    double value = 0;
    check(ferry_copy_n(s->queue, &value, scalar, 1));
    check(ferry_queue_wait(s->queue));
    return value;
}

static void solve(const solver *s, ferry_graph *iterations, const char *name) {
    check(ferry_fill_n(s->queue, s->x, 0, s->n));
    check(ferry_copy_n(s->queue, s->r, s->b, s->n));
    check(ferry_copy_n(s->queue, s->p, s->b, s->n));
    check(ferry_dot(s->queue, s->rr, s->r, s->r, s->n));
    const double first = fetch(s, s->rr);

    double start = omp_get_wtime();
    double squared = 0;
    int count = 0;
    do {
        check(ferry_graph_replay(s->queue, iterations));
        count += iterations_in_graph;
        squared = fetch(s, s->rr);
    } while (squared > 1e-24 * first && count < 4000);
    printf("%s: residual %.2e after %d iterations, %.1f us for each iteration\n", name,
           sqrt(squared / first), count, 1e6 * (omp_get_wtime() - start) / count);
}

static double error_of(const solver *s) {
    double *x = made(calloc(s->n, sizeof *x));
    check(ferry_copy_n(s->queue, x, s->x, s->n));
    check(ferry_queue_wait(s->queue));
    double sum = 0;
    for (size_t i = 0; i < s->n; i++) {
        sum += (x[i] - solution(i)) * (x[i] - solution(i));
    }
    free(x);
    return sqrt(sum / (double)s->n);
}

int main(int argc, char **argv) {
    if (argc > 2) {
        exit_with_usage(usage, argv[2]);
    }
    size_t side = argc > 1 ? parse_size(usage, argv[1], 2, 400) : 64;
    ferry_device *device = made(ferry_device_find(NULL));
    printf("cg on %zu^3 unknowns, on %s\n", side, ferry_device_name(device));

    solver s = {.queue = made(ferry_device_queue(device)), .n = side * side * side};
    assemble(&s, (int)side);
    s.x = made(ferry_alloc(s.queue, s.n, sizeof(double)));
    s.r = made(ferry_alloc(s.queue, s.n, sizeof(double)));
    s.p = made(ferry_alloc(s.queue, s.n, sizeof(double)));
    s.q = made(ferry_alloc(s.queue, s.n, sizeof(double)));
    s.rr = made(ferry_alloc(s.queue, 2, sizeof(double)));
    s.pq = made(ferry_alloc(s.queue, 1, sizeof(double)));

    check(ferry_graph_begin(s.queue));
    for (int i = 0; i < iterations_in_graph; i++) {
        iterate(&s, &s.rr[i % 2], &s.rr[(i + 1) % 2]);
    }
    ferry_graph *iterations = made(ferry_graph_end(s.queue));
    solve(&s, iterations, "warming up");
    solve(&s, iterations, "solving");
    ferry_graph_destroy(iterations);

    const double error = error_of(&s), allowed = 1e-8;
    printf("error against the exact solution: %.2e, where %.2e is allowed\n", error, allowed);
    puts(error <= allowed ? "PASSED" : "FAILED");
    void *all[] = {s.arrays[0], s.arrays[1], s.arrays[2], s.b, s.x, s.r, s.p, s.q, s.rr, s.pq};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        check(ferry_free(s.queue, all[i]));
    }
    check(ferry_queue_wait(s.queue));
    return error <= allowed ? EXIT_SUCCESS : EXIT_FAILURE;
}
