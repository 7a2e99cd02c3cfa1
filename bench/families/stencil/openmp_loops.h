/* The loops of openmp.c for one type. Define REAL and NAME(stem) before each inclusion. */

/* A GPU is quicker with 32-bit indices. */
static void NAME(target)(const stencil_problem *p, int device) {
    REAL *restrict out = p->out;
    const REAL *restrict in = p->in;
    int nx = (int)p->nx;
    int ny = (int)p->ny;
    int nz = (int)p->nz;
    if (nz == 1) {
#pragma omp target teams distribute parallel for collapse(2) device(device) is_device_ptr(out, in)
        for (int y = 1; y < ny - 1; y++) {
            for (int x = 1; x < nx - 1; x++) {
                int i = y * nx + x;
                out[i] = STENCIL_2D(in + i, nx);
            }
        }
        return;
    }
    int plane = nx * ny;
#pragma omp target teams distribute parallel for collapse(3) device(device) is_device_ptr(out, in)
    for (int z = 1; z < nz - 1; z++) {
        for (int y = 1; y < ny - 1; y++) {
            for (int x = 1; x < nx - 1; x++) {
                int i = z * plane + y * nx + x;
                out[i] = STENCIL_3D(in + i, nx, plane);
            }
        }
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
