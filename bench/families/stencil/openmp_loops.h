/* The loops of openmp.c for one type. Define REAL and NAME(stem) before each inclusion. */

static void NAME(target)(bench_call *call) {
    const stencil_problem *p = call->problem;
    REAL *restrict out = p->out;
    const REAL *restrict in = p->in;
    int nx = (int)p->nx;
    int ny = (int)p->ny;
    int nz = (int)p->nz;
    int plane = nx * ny;
    bench_teams shape =
        bench_teams_for(call, (p->nx - 2) * (p->ny - 2) * (nz == 1 ? 1 : p->nz - 2));
    if (nz == 1 && shape.teams == 0) {
        TARGET_2D()
    } else if (nz == 1) {
        TARGET_2D(BENCH_IN_TEAMS(shape))
    } else if (shape.teams == 0) {
        TARGET_3D()
    } else {
        TARGET_3D(BENCH_IN_TEAMS(shape))
    }
}

/* Threads take rows and lanes take columns: Clang does not vectorise a collapsed loop well. */
static void NAME(simd)(const stencil_problem *p) {
    REAL *restrict out = p->out;
    const REAL *restrict in = p->in;
    size_t nx = p->nx;
    size_t plane = nx * p->ny;
    if (p->nz == 1) {
#pragma omp parallel for firstprivate(out, in, nx)
        for (size_t y = 1; y < p->ny - 1; y++) {
#pragma omp simd
            for (size_t i = y * nx + 1; i < y * nx + nx - 1; i++) {
                out[i] = STENCIL_2D(in + i, nx);
            }
        }
        return;
    }
#pragma omp parallel for collapse(2) firstprivate(out, in, nx, plane)
    for (size_t z = 1; z < p->nz - 1; z++) {
        for (size_t y = 1; y < p->ny - 1; y++) {
            size_t row = z * plane + y * nx;
#pragma omp simd
            for (size_t i = row + 1; i < row + nx - 1; i++) {
                out[i] = STENCIL_3D(in + i, nx, plane);
            }
        }
    }
}

#undef REAL
#undef NAME
