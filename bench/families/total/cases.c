#include "total.h"

bench_comparison total_set_up(bench_session *session, total_problem *p, size_t n) {
    /* A short sum is repeated, so that the harness's own wait does not count against each. */
    size_t repeats = n <= BENCH_POW2(16) ? 100 : 1;
    bench_input x = bench_random(session, BENCH_F64, n, 0);
    *p = (total_problem){bench_pinned_array(session, repeats, sizeof(double)), x.device,
                         bench_map(session, x.device, n * sizeof(double)), n, repeats};

    long double total = 0;
    for (size_t i = 0; i < n; i++) {
        total += ((const double *)x.host)[i];
    }
    double *expected = bench_host_array(session, repeats, sizeof *expected);
    for (size_t repeat = 0; repeat < repeats; repeat++) {
        expected[repeat] = (double)total;
    }
    /* The terms have mean 0, so the roundings add up like a random walk, to a tenth of this. */
    double tolerance = (double)n * DBL_EPSILON;
    return (bench_comparison){.problem = p,
                              .outputs = {{p->totals, expected, repeats, BENCH_F64, tolerance}},
                              .bytes = repeats * n * sizeof(double),
                              .operations = repeats};
}

static void run(bench_session *session, const bench_case *self) {
    total_problem problem;
    bench_comparison comparison = total_set_up(session, &problem, self->size);
    comparison.ferry = total_openmp;
    comparison.peers[0] = (bench_peer){"CUB", BENCH_CUDA_STREAM, BENCH_CUDA(total_cub),
                                       self->target, .variants = total_ways_to_host};
    bench_compare(session, &comparison);
}

enum { quick = 100003 };

static const bench_case cases[] = {
    {"loops/sum", run, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(16), 1003, BENCH_SPEED(0.9)},
    {"loops/sum", run, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(0.9)},
    {"loops/sum", run, BENCH_F64, BENCH_ON_CPU, BENCH_POW2(24), quick, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
