/* A loop whose registers leave room for few threads. */
#include "regions.h"

static void registers_openmp(bench_call *call) {
    const registers_problem *p = call->problem;
    uint64_t *out = p->out;
    const uint64_t *seeds = p->seeds;
    int n = p->n;
    int rounds = p->rounds;
#pragma omp target teams distribute parallel for is_device_ptr(out, seeds) device(call->omp_device)
    for (int i = 0; i < n; i++) {
        out[i] = registers_stir(seeds[i], rounds);
    }
}

static void run(bench_session *session, const bench_case *self) {
    const int rounds = 16;
    size_t n = self->size;
    bench_input seeds = bench_random(session, BENCH_U64, n, 0);
    registers_problem problem = {bench_device_array(session, n, sizeof(uint64_t)), seeds.device,
                                 (int)n, rounds};
    uint64_t *expected = bench_host_array(session, n, sizeof *expected);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        expected[i] = registers_stir(((const uint64_t *)seeds.host)[i], rounds);
    }
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = registers_openmp,
        .peers = {{"CUDA", BENCH_CUDA_STREAM, .run = BENCH_CUDA(registers_cuda)}},
        .outputs = {{problem.out, expected, n, BENCH_U64, 0}},
    };
    bench_compare(session, &comparison);
}

static const bench_case cases[] = {
    {"loops/registers", run, BENCH_U64, BENCH_ON_GPU, BENCH_POW2(22), 1003, BENCH_UNJUDGED},
    {"loops/registers", run, BENCH_U64, BENCH_ON_CPU, BENCH_POW2(16), 1003, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
