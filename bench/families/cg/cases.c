#include "cg.h"

/* From 3 to 5, with which the last iteration still changes u by far more than the tolerance. */
static bench_input conductances(bench_session *session, size_t cells, unsigned series) {
    const double *random = bench_random(session, BENCH_F64, cells, series).host;
    double *host = bench_host_array(session, cells, sizeof *host);
    for (size_t i = 0; i < cells; i++) {
        host[i] = 4 + random[i];
    }
    double *device = bench_device_array(session, cells, sizeof *device);
    bench_copy(session, device, host, cells * sizeof *device);
    return (bench_input){host, device};
}

static cg_fields allocate(bench_session *session, size_t cells,
                          void *(*array)(bench_session *, size_t, size_t), const double *b,
                          const double *kx, const double *ky) {
    cg_fields fields = {.b = b, .kx = kx, .ky = ky};
    fields.u = array(session, cells, sizeof(double));
    fields.r = array(session, cells, sizeof(double));
    fields.p = array(session, cells, sizeof(double));
    fields.w = array(session, cells, sizeof(double));
    return fields;
}

/* The program then has the twins' addresses, so that Ferry must wait for every region. */
static cg_fields associate(bench_session *session, size_t cells, cg_fields device) {
    size_t bytes = cells * sizeof(double);
    return (cg_fields){bench_map(session, device.u, bytes), bench_map(session, device.r, bytes),
                       bench_map(session, device.p, bytes), bench_map(session, device.w, bytes),
                       bench_map(session, device.b, bytes), bench_map(session, device.kx, bytes),
                       bench_map(session, device.ky, bytes)};
}

static void compare_mapped(bench_session *session, const bench_comparison *comparison,
                           cg_fields host, size_t cells) {
    /* NOLINTBEGIN(*.DeadStores): the clauses read them */
    const double *u = host.u, *r = host.r, *p = host.p, *w = host.w;
    const double *b = host.b, *kx = host.kx, *ky = host.ky;
    int device = ferry_device_omp_number(bench_device(session));
    /* NOLINTEND(*.DeadStores) */
#pragma omp target data map(alloc : u[0 : cells], r[0 : cells], p[0 : cells], w[0 : cells])        \
    map(to : b[0 : cells], kx[0 : cells], ky[0 : cells]) device(device)
    bench_compare(session, comparison);
}

static void solve(bench_session *session, const bench_case *self, bool associates) {
    size_t n = self->size;
    size_t cells = (n + 2) * (n + 2);
    size_t iterations = n == self->quick_size ? 7 : 50;
    bench_input b = bench_random(session, BENCH_F64, cells, 0);
    bench_input kx = conductances(session, cells, 1);
    bench_input ky = conductances(session, cells, 2);
    cg_fields device = allocate(session, cells, bench_device_array, b.device, kx.device, ky.device);
    cg_fields mapped = associates
                           ? associate(session, cells, device)
                           : allocate(session, cells, bench_host_array, b.host, kx.host, ky.host);
    cg_problem problem = {device, mapped, bench_pinned_array(session, 1, sizeof(double)), n,
                          iterations};

    cg_fields host = allocate(session, cells, bench_host_array, b.host, kx.host, ky.host);
    double residual = cg_reference(host, n, iterations);

    const size_t passes = 4 + 6 + 3; /* over an array, in the three loops of an iteration */
    bench_comparison comparison = {
        .problem = &problem,
        .ferry = cg_openmp,
        .peers = {{"CUDA", BENCH_CUDA_STREAM, BENCH_CUDA(cg_cuda), self->target,
                   .variants = cg_block_shapes}},
        .outputs = {{device.u, host.u, cells, BENCH_F64, 1e-11},
                    {problem.residual, &residual, 1, BENCH_F64, 1e-8 * residual}},
        .bytes = iterations * passes * n * n * sizeof(double),
        .operations = iterations,
    };
    if (associates) {
        bench_compare(session, &comparison);
    } else {
        compare_mapped(session, &comparison, mapped, cells);
    }
}

static void run(bench_session *session, const bench_case *self) {
    solve(session, self, false);
}

static void run_associated(bench_session *session, const bench_case *self) {
    solve(session, self, true);
}

static const bench_case cases[] = {
    {"loops/cg/side", run, BENCH_F64, BENCH_ON_GPU, 512, 37, BENCH_SPEED(1.0)},
    {"loops/cg/side", run, BENCH_F64, BENCH_ON_GPU, 4000, 301, BENCH_SPEED(0.85)},
    {"loops/cg/associated/side", run_associated, BENCH_F64, BENCH_ON_GPU, 512, 37, BENCH_UNJUDGED},
    {"loops/cg/side", run, BENCH_F64, BENCH_ON_CPU, 512, 37, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
