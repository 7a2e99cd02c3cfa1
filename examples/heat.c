/* Solves the heat equation u_t = u_xx + u_yy on the unit square, with u = 0 on its edges.
 *
 * It starts from sin(pi x) sin(pi y), which keeps its shape and decays by exp(-2 pi^2 t).
 */
#include "heat.h"

#include "common.h"

#include <math.h>

static const char usage[] =
    "usage: heat [SIZE [STEPS]]\n"
    "  SIZE   points on each side of the square, 8 to 65536; by default 2048\n"
    "  STEPS  time steps, 1 to 1000000000; by default 1000\n";

enum { progress_reports = 10 };

/* The template defines sum_squared_residuals(), which computes and adds them in one pass. */
static inline double squared_residual(ferry_item it, field u) {
    double residual = curvature(u, position(it, u));
    return residual * residual;
}
#define FERRY_NAME sum_squared_residuals
#define FERRY_TYPE double
#define FERRY_OPERATOR(a, b) ((a) + (b))
#define FERRY_IDENTITY 0.0
#define FERRY_COMMUTATIVE 1
#define FERRY_CONTEXT field
#define FERRY_ITEM_FUNCTION squared_residual
#include <ferry/algo/reduce.h>

static double spacing(size_t n) {
    return 1 / (double)(n - 1);
}

/* sin(pi x) at point `i` of `n`. */
static double wave(size_t i, size_t n) {
    return i == n - 1 ? 0 : sin(M_PI * (double)i * spacing(n));
}

/* How far the exact solution has decayed after `steps`. */
static double amplitude(size_t n, size_t steps) {
    double time = (double)steps * RATE * spacing(n) * spacing(n);
    return exp(-2 * M_PI * M_PI * time);
}

static field make_field(ferry_queue *queue, size_t n) {
    /* Padding makes each column start on a multiple of 256 bytes. */
    size_t ld = (n + 31) / 32 * 32;
    field u = {made(ferry_alloc(queue, ld * n, sizeof(double))), ld};
    check(ferry_fill(queue, u.values, &(double){0}, ld * n, sizeof(double)));
    return u;
}

/* A graph keeps its arguments, so it takes two steps: to `spare` and back. */
static ferry_graph *record_two_steps(ferry_queue *queue, field u, field spare, size_t n) {
    check(ferry_graph_begin(queue));
    check(advance_launch(queue, interior(n), spare, u));
    check(advance_launch(queue, interior(n), u, spare));
    return made(ferry_graph_end(queue));
}

/* Advances `u`, and returns the norm of its last residual: the distance from a steady state. */
static double solve(ferry_queue *queue, field u, field spare, size_t n, size_t steps) {
    size_t step = steps % 2;
    if (step == 1) {
        check(advance_launch(queue, interior(n), spare, u));
        check(ferry_copy(queue, u.values, spare.values, u.ld * n * sizeof(double)));
    }

    ferry_graph *two_steps = record_two_steps(queue, u, spare, n);
    double norm = 0;
    do {
        size_t next_report = step + 1 + (steps - 1) / progress_reports;
        for (; step < next_report && step < steps; step += 2) {
            check(ferry_graph_replay(queue, two_steps));
        }

        /* The host runs ahead of the device, and waits only when it wants a number. */
        double sum = 0;
        check(sum_squared_residuals(queue, &sum, u, interior(n)));
        check(ferry_queue_wait(queue));
        norm = sqrt(sum) / spacing(n);
        printf("step %6zu of %zu: residual %.8f\n", step, steps, norm);
        fflush(stdout);
    } while (step < steps);
    ferry_graph_destroy(two_steps);
    return norm;
}

static bool matches_exact_solution(const double *u, double residual, size_t n, size_t steps) {
    double exact = amplitude(n, steps);
    double squares = 0;
    for (size_t j = 0; j < n; j++) {
        double column = exact * wave(j, n);
        for (size_t i = 0; i < n; i++) {
            double difference = u[i + j * n] - column * wave(i, n);
            squares += difference * difference;
        }
    }
    double error = sqrt(squares) * spacing(n);

    /* The method's relative error grows with the decay and the square of the spacing. */
    double h2 = spacing(n) * spacing(n);
    double decay = 2 * M_PI * M_PI * (double)steps * RATE * h2;
    double bound = exact * decay * h2 + 1e-13;
    double residual_error = fabs(residual - M_PI * M_PI * exact);
    double residual_bound = 2 * M_PI * M_PI * (bound + exact * h2) + 1e-14 / h2;
    printf("error against the exact solution: %.2e, where %.2e is allowed\n", error, bound);
    printf("error of the residual:            %.2e, where %.2e is allowed\n", residual_error,
           residual_bound);
    return error <= bound && residual_error <= residual_bound;
}

int main(int argc, char **argv) {
    if (argc > 3) {
        exit_with_usage(usage, argv[3]);
    }
    size_t n = argc > 1 ? parse_size(usage, argv[1], 8, 65536) : 2048;
    size_t steps = argc > 2 ? parse_size(usage, argv[2], 1, 1000000000) : 1000;

    ferry_device *device = made(ferry_device_find(NULL));
    ferry_queue *queue = made(ferry_queue_create(device, 0));
    ferry_device_properties properties;
    check(ferry_device_get_properties(device, &properties));
    printf("heat on %zu x %zu points, on %s (%s)\n", n, n, properties.name, properties.model);

    field u = make_field(queue, n);
    field spare = make_field(queue, n);
    double *host = made(ferry_alloc_pinned(queue, n * n, sizeof *host));
    for (size_t j = 0; j < n; j++) {
        double column = wave(j, n);
        for (size_t i = 0; i < n; i++) {
            host[i + j * n] = column * wave(i, n);
        }
    }

    check(ferry_copy_matrix_typed(queue, u.values, u.ld, host, n, n, n, 0));
    ferry_event *start = made(ferry_event_record(queue));
    double residual = solve(queue, u, spare, n, steps);
    ferry_event *end = made(ferry_event_record(queue));
    check(ferry_copy_matrix_typed(queue, host, n, u.values, u.ld, n, n, 0));
    check(ferry_queue_wait(queue));

    double seconds = 0;
    check(ferry_event_elapsed(&seconds, start, end));
    double bytes = (double)steps * (double)((n - 2) * (n - 2)) * 2 * sizeof(double);
    printf("%.3f s, %.1f GB/s (each step reads and writes each point once)\n", seconds,
           1e-9 * bytes / seconds);
    bool right = matches_exact_solution(host, residual, n, steps);
    puts(right ? "PASSED" : "FAILED");

    ferry_event_destroy(start);
    ferry_event_destroy(end);
    check(ferry_free(queue, host));
    check(ferry_free(queue, spare.values));
    check(ferry_free(queue, u.values));
    check(ferry_queue_destroy(queue));
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
