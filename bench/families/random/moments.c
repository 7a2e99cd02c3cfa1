/* Checks a peer whose numbers are not Ferry's. */
#include "random.h"

#include <math.h>

enum { piece_count = 1 << 22 };

bool random_has_right_moments(const bench_call *call) {
    const random_problem *p = call->problem;
    float *piece = bench_pinned_array(call->session, piece_count, sizeof *piece);
    /* These give both kinds a mean of 0 and a variance of 1. */
    double mean = p->is_normal ? 0 : 0.5, scale = p->is_normal ? 1 : sqrt(12);
    double sum = 0, squares = 0, products = 0;
    for (size_t at = 0; at < p->n; at += piece_count) {
        size_t count = p->n - at < piece_count ? p->n - at : piece_count;
        bench_copy(call->session, piece, p->out + at, count * sizeof *piece);
#pragma omp parallel for reduction(+ : sum, squares, products)
        for (size_t i = 0; i < count; i++) {
            double value = (piece[i] - mean) * scale;
            sum += value;
            squares += value * value;
            products += i == 0 ? 0 : value * (piece[i - 1] - mean) * scale;
        }
    }
    /* Six deviations of the widest of the sums. An unwritten element is a NaN, and fails too. */
    double limit = 6 * sqrt(2 * (double)p->n);
    return fabs(sum) < limit && fabs(squares - (double)p->n) < limit && fabs(products) < limit;
}
