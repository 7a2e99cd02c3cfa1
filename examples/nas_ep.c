/* The EP kernel of the NAS Parallel Benchmarks: makes pairs of Gaussian deviates, and adds them up.
 *
 * It is one reduction over a function of the index, with two results and no array at all.
 */
#include "common.h"

#include <ferry/ferry.h>

#include <math.h>
#include <omp.h>

static const char usage[] = "usage: nas_ep [CLASS]\n"
                            "  CLASS  S for 2^24 pairs, which is the default, or A for 2^28\n";

typedef struct sums {
    double x, y;
} sums;

typedef struct problem_class {
    const char *name;
    unsigned log2_pairs;
    sums published;
} problem_class;

static const problem_class classes[] = {
    {"S", 24, {-3.247834652034740e+3, -6.958407078382297e+3}},
    {"A", 28, {-4.295875165629892e+3, -1.580732573678431e+4}},
};

/* The generator is x <- 5^13 x mod 2^46. */
enum { seed = 271828183, multiplier = 1220703125, pairs_per_batch = 64 };

static inline uint64_t multiply(uint64_t a, uint64_t b) {
    return a * b % (UINT64_C(1) << 46);
}

/* The generator's state after `count` numbers, by repeated squaring. */
static inline uint64_t skip_ahead(uint64_t count) {
    uint64_t state = seed;
    for (uint64_t factor = multiplier; count > 0; count /= 2) {
        state = count % 2 == 1 ? multiply(state, factor) : state;
        factor = multiply(factor, factor);
    }
    return state;
}

/* Skipping ahead costs more than a pair does, so each index stands for a batch of them. */
static inline sums sum_batch(size_t batch) {
    sums total = {0, 0};
    uint64_t state = skip_ahead(batch * pairs_per_batch * 2);
    for (int pair = 0; pair < pairs_per_batch; pair++) {
        state = multiply(state, multiplier);
        double u = (double)state * 0x1p-45 - 1;
        state = multiply(state, multiplier);
        double v = (double)state * 0x1p-45 - 1;
        double t = u * u + v * v;
        if (t <= 1) {
            double scale = sqrt(-2 * log(t) / t);
            total.x += u * scale;
            total.y += v * scale;
        }
    }
    return total;
}

static inline sums add(sums a, sums b) {
    return (sums){a.x + b.x, a.y + b.y};
}

#define FERRY_NAME sum_batches
#define FERRY_TYPE sums
#define FERRY_OPERATOR add
#define FERRY_IDENTITY {0, 0}
#define FERRY_COMMUTATIVE 1
#define FERRY_INDEX_FUNCTION sum_batch
#include <ferry/algo/reduce.h>

static const problem_class *find_class(const char *name) {
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++) {
        if (strcmp(name, classes[i].name) == 0) {
            return &classes[i];
        }
    }
    exit_with_usage(usage, name);
}

static bool agrees(const char *name, double sum, double published) {
    printf("sum of %s: %.15e; published: %.15e\n", name, sum, published);
    return fabs(sum - published) <= 1e-8 * fabs(published);
}

int main(int argc, char **argv) {
    if (argc > 2) {
        exit_with_usage(usage, argv[2]);
    }
    const problem_class *problem = find_class(argc > 1 ? argv[1] : "S");
    size_t pairs = (size_t)1 << problem->log2_pairs;

    ferry_device *device = made(ferry_device_find(NULL));
    ferry_queue *queue = made(ferry_device_queue(device));
    printf("NAS EP, class %s, on %s\n", problem->name, ferry_device_name(device));

    sums total;
    double start = omp_get_wtime();
    check(sum_batches(queue, &total, pairs / pairs_per_batch));
    check(ferry_queue_wait(queue));
    printf("%zu pairs in %.4f s\n", pairs, omp_get_wtime() - start);

    bool x_agrees = agrees("x", total.x, problem->published.x);
    bool y_agrees = agrees("y", total.y, problem->published.y);
    puts(x_agrees && y_agrees ? "PASSED" : "FAILED");
    return x_agrees && y_agrees ? EXIT_SUCCESS : EXIT_FAILURE;
}
