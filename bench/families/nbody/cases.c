#include "nbody.h"

#include <examples/nbody.h>
#include <examples/nbody_reference.h>

_Static_assert(nbody_tile == nbody_peer_tile, "the peer must have the example's tile");

static void nbody_ferry(bench_call *call) {
    const nbody_problem *p = call->problem;
    bench_require(
        nbody_step(call->queue, bodies_in(p->next, p->n), bodies_in(p->now, p->n), p->n, p->dt));
}

static void run_nbody(bench_session *session, const bench_case *self) {
    size_t n = self->size;
    const vec4 *random = bench_random(session, BENCH_F32, 8 * n, 0).host;
    vec4 *cloud = bench_host_array(session, 2 * n, sizeof *cloud);
    for (size_t i = 0; i < 2 * n; i++) {
        cloud[i] = random[i];
        cloud[i].w = i < n ? (1 + random[i].w) / (float)n : 0;
    }
    nbody_problem problem = {bench_device_array(session, 2 * n, sizeof *cloud),
                             bench_device_array(session, 2 * n, sizeof *cloud), n, 0.125f,
                             NBODY_SOFTENING};
    bench_copy(session, problem.now, cloud, 2 * n * sizeof *cloud);
    vec4 *expected = bench_host_array(session, 2 * n, sizeof *expected);
    nbody_reference(bodies_in(expected, n), bodies_in(cloud, n), n, problem.dt);

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = nbody_ferry,
        .peers = {{"CUDA", BENCH_CUDA_STREAM, BENCH_CUDA(nbody_cuda), self->target,
                   .variants = nbody_unrollings}},
        .outputs = {{problem.next, expected, 8 * n, BENCH_F32, nbody_tolerance(n, problem.dt)}},
    };
    bench_compare(session, &comparison);
}

static const bench_case cases[] = {
    {"nbody/f32", run_nbody, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(17), 1031, BENCH_SPEED(0.95)},
    {"nbody/f32", run_nbody, BENCH_F32, BENCH_ON_CPU, BENCH_POW2(13), 1031, BENCH_UNJUDGED},
};
BENCH_FAMILY(cases);
