/* Packs the 26 faces, edges and corners of a cube that has one layer of ghost cells, or unpacks
 * them into the ghosts. */
#include "halo.h"

static void halo_ferry(bench_call *call) {
    const copy_problem *p = call->problem;
    bench_require(ferry_copy_boxes(call->queue, p->copies, p->count));
}

/* The region towards one of the 27 neighbours of a cell, on the side of `field` alone. */
static ferry_box_transfer region_towards(ferry_pitched field, size_t side, size_t neighbour,
                                         bool ghosts) {
    const size_t starts[] = {ghosts ? 0 : 1, 1, ghosts ? side + 1 : side};
    ferry_box_transfer copy = {.elem_size = sizeof(double)};
    for (size_t dim = 0; dim < 3; dim++, neighbour /= 3) {
        field.origin[dim] = starts[neighbour % 3];
        copy.extent.size[dim] = neighbour % 3 == 1 ? side : 1;
    }
    *(ghosts ? &copy.dst : &copy.src) = field;
    return copy;
}

static halo_region region_of(const ferry_box_transfer *copy, bool unpacks, size_t start) {
    const ferry_pitched *field = unpacks ? &copy->dst : &copy->src;
    size_t corner = field->origin[0] + field->origin[1] * field->row_pitch +
                    field->origin[2] * field->plane_pitch;
    const size_t *size = copy->extent.size;
    return (halo_region){(unsigned)start, (unsigned)corner, (unsigned)size[0], (unsigned)size[1],
                         (unsigned)size[2]};
}

static void run_halo(bench_session *session, const bench_case *self, copy_memory packed_memory,
                     bool unpacks) {
    size_t side = self->size;
    ferry_extent shape = ferry_extent_3d(side + 2, side + 2, side + 2);
    size_t cells = (side + 2) * (side + 2) * (side + 2);
    size_t halo = cells - side * side * side;
    ferry_box_transfer copies[halo_regions];
    const copy_problem boxes = {copies, halo_regions, unpacks ? copy_on_device : packed_memory,
                                unpacks ? packed_memory : copy_on_device};
    size_t written = unpacks ? cells : halo;
    const void *values = NULL;
    const double *src = copy_input(session, &values, boxes.from, BENCH_F64, unpacks ? halo : cells);
    double *dst = copy_array(session, boxes.to, written, sizeof *dst);
    double *expected = bench_host_array(session, written, sizeof *expected);

    halo_problem problem = {boxes,
                            dst,
                            src,
                            bench_device_array(session, halo, sizeof(double)),
                            unpacks,
                            .layout = {.count = (unsigned)halo,
                                       .row = (unsigned)(side + 2),
                                       .plane = (unsigned)((side + 2) * (side + 2))}};
    size_t offset = 0;
    for (size_t i = 0; i < halo_regions; i++) {
        ferry_box_transfer *copy = &copies[i];
        *copy = region_towards(ferry_pitched_packed(unpacks ? dst : src, shape), side,
                               i < halo_regions / 2 ? i : i + 1, unpacks);
        *(unpacks ? &copy->src : &copy->dst) =
            ferry_pitched_packed((unpacks ? src : dst) + offset, copy->extent);
        copy_by_rows(expected + (unpacks ? 0 : offset),
                     (const double *)values + (unpacks ? offset : 0), copy);
        problem.layout.regions[i] = region_of(copy, unpacks, offset);
        offset += copy->extent.size[0] * copy->extent.size[1] * copy->extent.size[2];
    }
    problem.layout_on_device = bench_upload(session, &problem.layout, 1, sizeof problem.layout);

    const bench_comparison comparison = {
        .problem = &problem,
        .ferry = halo_ferry,
        .peers = {{"cudaMemcpy3D", BENCH_CUDA_STREAM, BENCH_CUDA(copy_3d_cuda),
                   .target = self->target},
                  {"CUDA kernel", BENCH_CUDA_STREAM, BENCH_CUDA(halo_cuda),
                   .variants = (packed_memory == copy_pinned ? 2 : 1) * halo_block_shapes},
                  BENCH_TARGET_LOOP("OpenMP target", halo_openmp_target),
                  {"OpenMP loop", BENCH_HOST_THREADS, .run = halo_openmp_on_host}},
        .outputs = {{dst, expected, written, BENCH_F64, 0}},
    };
    bench_compare(session, &comparison);
}

static void run_pack(bench_session *session, const bench_case *self) {
    run_halo(session, self, copy_on_device, false);
}

static void run_unpack(bench_session *session, const bench_case *self) {
    run_halo(session, self, copy_on_device, true);
}

static void run_pack_pinned(bench_session *session, const bench_case *self) {
    run_halo(session, self, copy_pinned, false);
}

static void run_unpack_pinned(bench_session *session, const bench_case *self) {
    run_halo(session, self, copy_pinned, true);
}

static const bench_case halo_cases[] = {
    {"halo/pack/f64", run_pack, BENCH_F64, BENCH_ON_GPU, 256, 9, BENCH_SPEED(3)},
    {"halo/unpack/f64", run_unpack, BENCH_F64, BENCH_ON_GPU, 256, 9, BENCH_UNJUDGED},
    {"halo/pack-pinned/f64", run_pack_pinned, BENCH_F64, BENCH_ON_GPU, 256, 9, BENCH_UNJUDGED},
    {"halo/unpack-pinned/f64", run_unpack_pinned, BENCH_F64, BENCH_ON_GPU, 256, 9, BENCH_UNJUDGED},
    {"halo/pack/f64", run_pack, BENCH_F64, BENCH_ON_CPU, 256, 9, BENCH_UNJUDGED},
};
BENCH_FAMILY(halo_cases);
