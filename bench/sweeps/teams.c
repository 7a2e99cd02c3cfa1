/* Counts of teams for a program's own loops, against the count that they get without a clause. */
#include <bench/families/axpy/axpy.h>
#include <bench/families/cg/cg.h>
#include <bench/families/total/total.h>

/* In teams for each compute unit. */
#define COUNTS(apply)                                                                              \
    apply(1) apply(2) apply(4) apply(8) apply(16) apply(32) apply(64) apply(128) apply(256)        \
        apply(1024) apply(4096) apply(16384)
#define ENTRY(count) {#count " a unit", count},
static const struct {
    const char *name;
    size_t per_unit;
} counts[] = {COUNTS(ENTRY)};

static size_t compute_units;

static int teams_of(bench_call *call) {
    call->variant_name = counts[call->variant].name;
    return (int)(counts[call->variant].per_unit * compute_units);
}

/* Stops at the first count that gives each item a thread. */
static void sweep(bench_session *session, bench_comparison comparison, size_t items,
                  bench_function by_default, bench_function in_teams) {
    const size_t default_threads = 128;
    ferry_device_properties properties;
    bench_require(ferry_device_get_properties(bench_device(session), &properties));
    compute_units = properties.compute_units;
    unsigned variants = 1;
    while (variants < BENCH_COUNT(counts) &&
           counts[variants - 1].per_unit * compute_units * default_threads < items) {
        variants++;
    }
    comparison.ferry = by_default;
    comparison.peers[0] = (bench_peer){"teams", BENCH_FERRY, in_teams, .variants = variants};
    bench_compare(session, &comparison);
}

/* ---- axpy ---- */

static void axpy_in_teams(bench_call *call) {
    const axpy_problem *p = call->problem;
    float *y = p->mapped.y;
    const float *x = p->mapped.x;
    float a = p->a;
    int n = (int)p->n;
#pragma omp target teams distribute parallel for num_teams(teams_of(call)) device(call->omp_device)
    for (int i = 0; i < n; i++) {
        y[i] += a * x[i];
    }
}

static void sweep_axpy(bench_session *session, const bench_case *self) {
    axpy_problem problem = {.n = self->size, .steps = 1};
    sweep(session, axpy_set_up(session, &problem), self->size, axpy_blocking, axpy_in_teams);
}

/* ---- The sum ---- */

static void total_in_teams(bench_call *call) {
    const total_problem *p = call->problem;
    const double *x = p->mapped;
    int n = (int)p->n;
    for (size_t repeat = 0; repeat < p->repeats; repeat++) {
        double total = 0;
#pragma omp target teams distribute parallel for reduction(+ : total) num_teams(teams_of(call))    \
    device(call->omp_device)
        for (int i = 0; i < n; i++) {
            total += x[i];
        }
        p->totals[repeat] = total;
    }
}

static void sweep_sum(bench_session *session, const bench_case *self) {
    total_problem problem;
    sweep(session, total_set_up(session, &problem, self->size), self->size, total_openmp,
          total_in_teams);
}

/* ---- The stencil of the CG solver, alone and with its sum ---- */

typedef struct product_problem {
    double *w, *pw;
    const double *p, *kx, *ky;
    int n;
} product_problem;

#define DEFINE_PRODUCT(name, clauses, statement)                                                   \
    static void name(bench_call *call) {                                                           \
        const product_problem *problem = call->problem;                                            \
        double *w = problem->w;                                                                    \
        const double *p = problem->p, *kx = problem->kx, *ky = problem->ky;                        \
        int n = problem->n;                                                                        \
        double pw = 0;                                                                             \
        BENCH_PRAGMA(omp target teams distribute parallel for collapse(2)                          \
                     device(call->omp_device) clauses)                                             \
        for (int y = 1; y <= n; y++) {                                                             \
            for (int x = 1; x <= n; x++) {                                                         \
                int i = y * (n + 2) + x;                                                           \
                double product = CG_PRODUCT(p, kx, ky, i, n + 2);                                  \
                w[i] = product;                                                                    \
                statement;                                                                         \
            }                                                                                      \
        }                                                                                          \
        *problem->pw = pw;                                                                         \
    }

DEFINE_PRODUCT(product_by_default, , )
DEFINE_PRODUCT(product_in_teams, num_teams(teams_of(call)), )
DEFINE_PRODUCT(summed_by_default, reduction(+ : pw), pw += p[i] * product)
DEFINE_PRODUCT(summed_in_teams, reduction(+ : pw) num_teams(teams_of(call)), pw += p[i] * product)

static void sweep_product(bench_session *session, size_t n, bool summed) {
    size_t cells = (n + 2) * (n + 2);
    size_t bytes = cells * sizeof(double);
    const double *host[3];
    const double *mapped[3];
    for (unsigned series = 0; series < BENCH_COUNT(host); series++) {
        bench_input input = bench_random(session, BENCH_F64, cells, series);
        host[series] = input.host;
        mapped[series] = bench_map(session, input.device, bytes);
    }
    double *w = bench_device_array(session, cells, sizeof *w);
    product_problem problem = {.w = bench_map(session, w, bytes),
                               .pw = bench_host_array(session, 1, sizeof(double)),
                               .p = mapped[0],
                               .kx = mapped[1],
                               .ky = mapped[2],
                               .n = (int)n};

    double *expected = bench_host_array(session, cells, sizeof *expected);
    double pw = 0;
    for (size_t y = 1; y <= n; y++) {
        for (size_t i = y * (n + 2) + 1; i <= y * (n + 2) + n; i++) {
            expected[i] = CG_PRODUCT(host[0], host[1], host[2], i, n + 2);
            pw += summed ? host[0][i] * expected[i] : 0;
        }
    }
    bench_comparison comparison = {
        .problem = &problem,
        .outputs = {{w, expected, cells, BENCH_F64, 64 * DBL_EPSILON},
                    {problem.pw, &pw, 1, BENCH_F64, 1e-10 * (double)cells}},
        .bytes = 4 * n * n * sizeof(double)};
    sweep(session, comparison, n * n, summed ? summed_by_default : product_by_default,
          summed ? summed_in_teams : product_in_teams);
}

static void sweep_stencil(bench_session *session, const bench_case *self) {
    sweep_product(session, self->size, false);
}

static void sweep_stencil_sum(bench_session *session, const bench_case *self) {
    sweep_product(session, self->size, true);
}

#define CASE(name, run, type, size, quick)                                                         \
    {"tune/teams/" name, run, type, BENCH_ON_GPU, size, quick, BENCH_UNJUDGED}
static const bench_case cases[] = {
    CASE("axpy", sweep_axpy, BENCH_F32, BENCH_POW2(28), 100003),
    CASE("sum", sweep_sum, BENCH_F64, BENCH_POW2(16), 1003),
    CASE("sum", sweep_sum, BENCH_F64, BENCH_POW2(28), 100003),
    CASE("stencil/side", sweep_stencil, BENCH_F64, 512, 37),
    CASE("stencil/side", sweep_stencil, BENCH_F64, 4000, 301),
    CASE("stencil-sum/side", sweep_stencil_sum, BENCH_F64, 512, 37),
    CASE("stencil-sum/side", sweep_stencil_sum, BENCH_F64, 4000, 301),
};
BENCH_FAMILY(cases);
