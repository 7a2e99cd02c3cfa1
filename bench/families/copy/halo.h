/* A halo as a packing kernel sees it: the regions of a cube, one after another in one array. */
#ifndef BENCH_HALO_H
#define BENCH_HALO_H

#include "copy.h"

#ifdef __CUDACC__
#define HALO_INLINE static inline __host__ __device__
#else
#define HALO_INLINE static inline
#endif

enum { halo_regions = 26, halo_block_shapes = 4 };

typedef struct halo_region {
    unsigned start;  /* in the packed array */
    unsigned corner; /* in the cube */
    unsigned nx, ny, nz;
} halo_region;

typedef struct halo_layout {
    halo_region regions[halo_regions];
    unsigned count, row, plane;
} halo_layout;

typedef struct halo_problem {
    copy_problem boxes; /* first, so that the peers which copy boxes can take this for theirs */
    double *dst;
    const double *src;
    double *staging; /* on the device, and as long as the packed array */
    bool unpacks;
    halo_layout layout;
    const halo_layout *layout_on_device;
} halo_problem;

/* Moves element `i` of the packed array. */
HALO_INLINE void halo_move(double *dst, const double *src, const halo_layout *layout, bool unpacks,
                           unsigned i) {
    const halo_region *region = layout->regions;
    for (unsigned left = halo_regions; left > 1; left -= left / 2) {
        region += region[left / 2].start <= i ? left / 2 : 0;
    }
    unsigned at = i - region->start;
    unsigned line = at / region->nx;
    unsigned cell = region->corner + at % region->nx + line % region->ny * layout->row +
                    line / region->ny * layout->plane;
    dst[unpacks ? cell : i] = src[unpacks ? i : cell];
}

BENCH_API void halo_cuda(bench_call *call);
BENCH_API void halo_openmp_target(bench_call *call);
BENCH_API void halo_openmp_on_host(bench_call *call);

#endif
