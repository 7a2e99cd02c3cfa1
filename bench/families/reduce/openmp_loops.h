/* The loops of openmp.c for one reduction. Before each inclusion define NAME(runtime), TYPE, and
 * TERM, an expression in x, y and i. */

#define TARGET_LOOP(index, clauses)                                                                \
    BENCH_PRAGMA(omp target teams distribute parallel for device(call->omp_device)                 \
                 is_device_ptr(x, y) reduction(+ : total) clauses)                                 \
    for (index i = 0; i < (index)n; i++) {                                                         \
        total += TERM;                                                                             \
    }

static void NAME(target)(bench_call *call) {
    const reduce_problem *p = call->problem;
    const TYPE *x = p->x;
    const TYPE *y = p->y;
    (void)y;
    size_t n = p->n;
    TYPE total = 0;
    bench_teams shape = bench_teams_for(call, n);
    if (shape.teams == 0) {
        TARGET_LOOP(size_t, )
    } else {
        TARGET_LOOP(int, BENCH_IN_TEAMS(shape))
    }
    /* OpenMP leaves the total on the host, so taking it back to the device is not timed. */
    if (call->checked) {
        bench_copy(call->session, p->result, &total, sizeof total);
    }
}

static void NAME(simd)(bench_call *call) {
    const reduce_problem *p = call->problem;
    const TYPE *x = p->x;
    const TYPE *y = p->y;
    TYPE total = 0;
#pragma omp parallel for simd schedule(simd : static) firstprivate(x, y) reduction(+ : total)
    for (size_t i = 0; i < p->n; i++) {
        total += TERM;
    }
    *(TYPE *)p->result = total;
}

#undef TARGET_LOOP
#undef NAME
#undef TYPE
#undef TERM
