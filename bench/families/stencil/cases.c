#include "stencil.h"

#include <ferry/ferry.h>

#include <math.h>

typedef float f32;
typedef double f64;

/* NOLINTBEGIN(bugprone-macro-parentheses): the parameter is a type */
#define DEFINE_KERNELS(real)                                                                       \
    static inline void step_2d_##real(ferry_item it, real *restrict out, const real *restrict in,  \
                                      size_t nx) {                                                 \
        size_t i = ferry_global_id(it, 1) * nx + ferry_global_id(it, 0);                           \
        out[i] = STENCIL_2D(in + i, nx);                                                           \
    }                                                                                              \
    static inline void step_3d_##real(ferry_item it, real *restrict out, const real *restrict in,  \
                                      size_t nx, size_t plane) {                                   \
        size_t i =                                                                                 \
            ferry_global_id(it, 2) * plane + ferry_global_id(it, 1) * nx + ferry_global_id(it, 0); \
        out[i] = STENCIL_3D(in + i, nx, plane);                                                    \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_KERNELS(f32)
DEFINE_KERNELS(f64)
FERRY_KERNEL(step_2d_f32, float *, const float *, size_t);
FERRY_KERNEL(step_2d_f64, double *, const double *, size_t);
FERRY_KERNEL(step_3d_f32, float *, const float *, size_t, size_t);
FERRY_KERNEL(step_3d_f64, double *, const double *, size_t, size_t);

static void stencil_ferry(bench_call *call) {
    const stencil_problem *p = call->problem;
    bool single = p->type == BENCH_F32;
    if (p->nz == 1) {
        ferry_range interior = {.dims = 2, .global = {p->nx - 2, p->ny - 2}, .offset = {1, 1}};
        bench_require(single ? step_2d_f32_launch(call->queue, interior, p->out, p->in, p->nx)
                             : step_2d_f64_launch(call->queue, interior, p->out, p->in, p->nx));
    } else {
        ferry_range interior = {
            .dims = 3, .global = {p->nx - 2, p->ny - 2, p->nz - 2}, .offset = {1, 1, 1}};
        size_t plane = p->nx * p->ny;
        bench_require(single
                          ? step_3d_f32_launch(call->queue, interior, p->out, p->in, p->nx, plane)
                          : step_3d_f64_launch(call->queue, interior, p->out, p->in, p->nx, plane));
    }
}

/* Written apart from the implementations' shared body: the centre plus a share of its Laplacian. */
static void compute_reference(stencil_problem p, void *expected, const void *in) {
    const size_t strides[] = {1, p.nx, p.nx * p.ny};
    size_t dims = p.nz == 1 ? 2 : 3;
    size_t margin = p.nz == 1 ? 0 : 1;
#pragma omp parallel for collapse(2) firstprivate(p, strides, dims, expected, in)
    for (size_t z = margin; z < p.nz - margin; z++) {
        for (size_t y = 1; y < p.ny - 1; y++) {
            size_t row = (z * p.ny + y) * p.nx;
            for (size_t i = row + 1; i < row + p.nx - 1; i++) {
                double centre = bench_load(p.type, in, i);
                double laplacian = 0;
                for (size_t dim = 0; dim < dims; dim++) {
                    laplacian += bench_load(p.type, in, i - strides[dim]) - 2 * centre +
                                 bench_load(p.type, in, i + strides[dim]);
                }
                bench_store(p.type, expected, i, centre + laplacian / 8);
            }
        }
    }
}

static void run_stencil(bench_session *session, const bench_case *self, size_t nx, size_t ny,
                        size_t nz) {
    size_t cells = nx * ny * nz;
    size_t interior = (nx - 2) * (ny - 2) * (nz == 1 ? 1 : nz - 2);
    size_t elem_size = bench_type_size(self->type);
    bench_input in = bench_random(session, self->type, cells, 0);
    stencil_problem problem = {
        self->type, bench_device_array(session, cells, elem_size), in.device, nx, ny, nz};
    void *expected = bench_host_array(session, cells, elem_size);
    compute_reference(problem, expected, in.host);

    bench_comparison comparison = {
        .problem = &problem,
        .ferry = stencil_ferry,
        .peers = {{"CUDA", BENCH_CUDA_STREAM, BENCH_CUDA(stencil_cuda), self->target,
                   .variants = stencil_block_shapes},
                  BENCH_TARGET_LOOP("OpenMP target", stencil_openmp_target),
                  {"OpenMP simd", BENCH_HOST_THREADS, stencil_openmp_simd, .target = self->target}},
        .outputs = {{problem.out, expected, cells, self->type, 8 * bench_type_epsilon(self->type)}},
        .bytes = (cells + interior) * elem_size,
    };
    bench_compare(session, &comparison);
}

/* The greatest power of two that is no more than the side of a cube of `cells`. */
static size_t side_of(size_t cells, int dims) {
    return BENCH_POW2(ilogb((double)cells) / dims);
}

static void run_2d(bench_session *session, const bench_case *self) {
    size_t side = side_of(self->size, 2);
    run_stencil(session, self, self->size / side, side, 1);
}

static void run_3d(bench_session *session, const bench_case *self) {
    size_t nz = side_of(self->size, 3);
    size_t ny = side_of(self->size / nz, 2);
    run_stencil(session, self, self->size / nz / ny, ny, nz);
}

enum { quick = 97 * 1024 };

static const bench_case cases[] = {
    {"stencil2d/f32", run_2d, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(0.95)},
    {"stencil2d/f64", run_2d, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(27), quick, BENCH_SPEED(0.95)},
    {"stencil3d/f32", run_3d, BENCH_F32, BENCH_ON_GPU, BENCH_POW2(28), quick, BENCH_SPEED(0.95)},
    {"stencil3d/f64", run_3d, BENCH_F64, BENCH_ON_GPU, BENCH_POW2(27), quick, BENCH_SPEED(0.95)},
    {"stencil2d/f32", run_2d, BENCH_F32, BENCH_ON_CPU, BENCH_POW2(26), quick, BENCH_SPEED(0.95)},
    {"stencil2d/f64", run_2d, BENCH_F64, BENCH_ON_CPU, BENCH_POW2(26), quick, BENCH_SPEED(0.95)},
    {"stencil3d/f32", run_3d, BENCH_F32, BENCH_ON_CPU, BENCH_POW2(26), quick, BENCH_SPEED(0.95)},
    {"stencil3d/f64", run_3d, BENCH_F64, BENCH_ON_CPU, BENCH_POW2(26), quick, BENCH_SPEED(0.95)},
};
BENCH_FAMILY(cases);
