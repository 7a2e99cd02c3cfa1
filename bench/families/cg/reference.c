/* Written apart from the implementations' shared body: a cell plus what flows out of it. */
#include "cg.h"

static double with_outflow(const cg_fields *f, size_t n, size_t x, size_t y) {
    size_t row = n + 2;
    size_t i = y * row + x;
    const double *p = f->p;
    double value = p[i];
    value += x > 1 ? f->kx[i] * (p[i] - p[i - 1]) : 0;
    value += x < n ? f->kx[i + 1] * (p[i] - p[i + 1]) : 0;
    value += y > 1 ? f->ky[i] * (p[i] - p[i - row]) : 0;
    value += y < n ? f->ky[i + row] * (p[i] - p[i + row]) : 0;
    return value;
}

static void multiply(const cg_fields *f, size_t n) {
#pragma omp parallel for
    for (size_t y = 1; y <= n; y++) {
        for (size_t x = 1; x <= n; x++) {
            f->w[y * (n + 2) + x] = with_outflow(f, n, x, y);
        }
    }
}

/* out = a + factor * b */
static void add(size_t n, double *out, const double *a, double factor, const double *b) {
#pragma omp parallel for
    for (size_t y = 1; y <= n; y++) {
        for (size_t i = y * (n + 2) + 1; i <= y * (n + 2) + n; i++) {
            out[i] = a[i] + factor * b[i];
        }
    }
}

static double dot(size_t n, const double *a, const double *b) {
    double total = 0;
#pragma omp parallel for reduction(+ : total)
    for (size_t y = 1; y <= n; y++) {
        double of_row = 0;
        for (size_t i = y * (n + 2) + 1; i <= y * (n + 2) + n; i++) {
            of_row += a[i] * b[i];
        }
        total += of_row;
    }
    return total;
}

double cg_reference(cg_fields host, size_t n, size_t iterations) {
    add(n, host.u, host.b, -1, host.b);
    add(n, host.r, host.b, 0, host.b);
    add(n, host.p, host.b, 0, host.b);
    double rr = dot(n, host.r, host.r);
    for (size_t iteration = 0; iteration < iterations; iteration++) {
        multiply(&host, n);
        double alpha = rr / dot(n, host.p, host.w);
        add(n, host.u, host.u, alpha, host.p);
        add(n, host.r, host.r, -alpha, host.w);
        double next_rr = dot(n, host.r, host.r);
        add(n, host.p, host.r, next_rr / rr, host.p);
        rr = next_rr;
    }
    return rr;
}
