#include "halo.h"

#define TARGET_LOOP(clauses)                                                                       \
    BENCH_PRAGMA(omp target teams distribute parallel for device(call->omp_device)                 \
                 is_device_ptr(dst, src, layout) clauses)                                          \
    for (unsigned i = 0; i < count; i++) {                                                         \
        halo_move(dst, src, layout, unpacks, i);                                                   \
    }

void halo_openmp_target(bench_call *call) {
    const halo_problem *p = call->problem;
    double *dst = p->dst;
    const double *src = p->src;
    const halo_layout *layout = p->layout_on_device;
    bool unpacks = p->unpacks;
    unsigned count = p->layout.count;
    bench_teams shape = bench_teams_for(call, count);
    if (shape.teams == 0) {
        TARGET_LOOP()
    } else {
        TARGET_LOOP(BENCH_IN_TEAMS(shape))
    }
}

/* One team takes all regions, and no thread waits between them. */
void halo_openmp_on_host(bench_call *call) {
    halo_problem p = *(const halo_problem *)call->problem;
#pragma omp parallel firstprivate(p)
    for (size_t i = 0; i < halo_regions; i++) {
        halo_region region = p.layout.regions[i];
#pragma omp for collapse(2) nowait
        for (size_t z = 0; z < region.nz; z++) {
            for (size_t y = 0; y < region.ny; y++) {
                size_t packed = region.start + (z * region.ny + y) * region.nx;
                size_t cell = region.corner + z * p.layout.plane + y * p.layout.row;
                double *restrict to = p.dst + (p.unpacks ? cell : packed);
                const double *restrict from = p.src + (p.unpacks ? packed : cell);
#pragma omp simd
                for (size_t x = 0; x < region.nx; x++) {
                    to[x] = from[x];
                }
            }
        }
    }
}
