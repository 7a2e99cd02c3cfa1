#include "cg.h"

/* Starts from u = 0. */
static double start(int device, int n, double *u, double *r, double *p, const double *b) {
    double rr = 0;
#pragma omp target teams distribute parallel for collapse(2) reduction(+ : rr) device(device)
    for (int y = 1; y <= n; y++) {
        for (int x = 1; x <= n; x++) {
            int i = y * (n + 2) + x;
            u[i] = 0;
            r[i] = p[i] = b[i];
            rr += b[i] * b[i];
        }
    }
    return rr;
}

/* A halo that mirrors the edge lets no heat through. */
static void reflect(int device, int n, double *p) {
    int row = n + 2;
#pragma omp target teams distribute parallel for device(device)
    for (int y = 1; y <= n; y++) {
        int left = y * row;
        p[left] = p[left + 1];
        p[left + n + 1] = p[left + n];
    }
#pragma omp target teams distribute parallel for device(device)
    for (int x = 1; x <= n; x++) {
        p[x] = p[row + x];
        p[(n + 1) * row + x] = p[n * row + x];
    }
}

static double multiply(int device, int n, double *w, const double *p, const double *kx,
                       const double *ky) {
    double pw = 0;
#pragma omp target teams distribute parallel for collapse(2) reduction(+ : pw) device(device)
    for (int y = 1; y <= n; y++) {
        for (int x = 1; x <= n; x++) {
            int i = y * (n + 2) + x;
            double product = CG_PRODUCT(p, kx, ky, i, n + 2);
            w[i] = product;
            pw += p[i] * product;
        }
    }
    return pw;
}

static double advance(int device, int n, double *u, double *r, const double *p, const double *w,
                      double alpha) {
    double rr = 0;
#pragma omp target teams distribute parallel for collapse(2) reduction(+ : rr) device(device)
    for (int y = 1; y <= n; y++) {
        for (int x = 1; x <= n; x++) {
            int i = y * (n + 2) + x;
            u[i] += alpha * p[i];
            r[i] -= alpha * w[i];
            rr += r[i] * r[i];
        }
    }
    return rr;
}

static void turn(int device, int n, double *p, const double *r, double beta) {
#pragma omp target teams distribute parallel for collapse(2) device(device)
    for (int y = 1; y <= n; y++) {
        for (int x = 1; x <= n; x++) {
            int i = y * (n + 2) + x;
            p[i] = r[i] + beta * p[i];
        }
    }
}

/* To where the benchmark checks it. The twin needs no such step. */
static void deliver(int device, int n, double *out, const double *u) {
#pragma omp target teams distribute parallel for collapse(2) is_device_ptr(out) device(device)
    for (int y = 1; y <= n; y++) {
        for (int x = 1; x <= n; x++) {
            out[y * (n + 2) + x] = u[y * (n + 2) + x];
        }
    }
}

void cg_openmp(bench_call *call) {
    const cg_problem *problem = call->problem;
    cg_fields f = problem->mapped;
    int device = call->omp_device;
    int n = (int)problem->n;
    double rr = start(device, n, f.u, f.r, f.p, f.b);
    for (size_t iteration = 0; iteration < problem->iterations; iteration++) {
        reflect(device, n, f.p);
        double alpha = rr / multiply(device, n, f.w, f.p, f.kx, f.ky);
        double next_rr = advance(device, n, f.u, f.r, f.p, f.w, alpha);
        turn(device, n, f.p, f.r, next_rr / rr);
        rr = next_rr;
    }
    deliver(device, n, problem->device.u, f.u);
    *problem->residual = rr;
}
