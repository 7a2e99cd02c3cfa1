/* Compares every element of a contender's outputs with the host's reference. */
#include "harness.h"

#include <ferry/copy.h>
#include <ferry/memory.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Pinning is slow, so a large output passes through this in pieces. */
static const size_t staging_bytes = BENCH_POW2(26);

static bool element_matches(const bench_output *output, const char *actual, const char *expected) {
    if (output->tolerance > 0 && fabs(bench_load(output->type, actual, 0) -
                                      bench_load(output->type, expected, 0)) <= output->tolerance) {
        return true;
    }
    /* Constant sizes let the compiler inline the comparison. */
    return bench_type_size(output->type) == sizeof(uint64_t)
               ? memcmp(actual, expected, sizeof(uint64_t)) == 0
               : memcmp(actual, expected, sizeof(uint32_t)) == 0;
}

/* Returns `count` if there is none. */
static size_t first_mismatch(const bench_output *output, const char *actual, const char *expected,
                             size_t count) {
    size_t elem_size = bench_type_size(output->type);
    size_t first = count;
#pragma omp parallel for reduction(min : first)
    for (size_t i = 0; i < count; i++) {
        if (i < first &&
            !element_matches(output, actual + i * elem_size, expected + i * elem_size)) {
            first = i;
        }
    }
    return first;
}

static bool output_matches(const bench_contender *contender, const bench_output *output) {
    bench_session *session = contender->call.session;
    size_t elem_size = bench_type_size(output->type);
    size_t piece = staging_bytes / elem_size;
    for (size_t at = 0; at < output->count; at += piece) {
        size_t count = output->count - at < piece ? output->count - at : piece;
        const char *expected = (const char *)output->expected + at * elem_size;
        bench_copy(session, session->staging, (const char *)output->actual + at * elem_size,
                   count * elem_size);
        size_t wrong = first_mismatch(output, session->staging, expected, count);
        if (wrong < count) {
            fprintf(stderr, "ferry-bench: %s on %s: %s gave %.17g for element %zu, not %.17g\n",
                    session->case_name, session->properties.name, contender->peer->name,
                    bench_load(output->type, session->staging, wrong), at + wrong,
                    bench_load(output->type, expected, wrong));
            return false;
        }
    }
    return true;
}

static bool passes_own_check(const bench_contender *contender) {
    const bench_session *session = contender->call.session;
    bool right = contender->peer->is_right(&contender->call);
    if (!right) {
        fprintf(stderr, "ferry-bench: %s on %s: %s gave a wrong result\n", session->case_name,
                session->properties.name, contender->peer->name);
    }
    return right;
}

bool bench_check(const bench_comparison *comparison, bench_contender *contender) {
    bench_session *session = contender->call.session;
    if (session->staging == NULL) {
        session->staging = ferry_alloc_pinned(session->queue, staging_bytes, 1);
        bench_require(session->staging == NULL ? ferry_last_status() : FERRY_OK);
    }

    /* Otherwise what an earlier contender wrote could pass for this one's work. */
    unsigned char unwritten[sizeof(uint64_t)];
    memset(unwritten, BENCH_UNWRITTEN, sizeof unwritten);
    const bench_output *outputs = comparison->outputs;
    for (size_t i = 0; i < BENCH_MAX_OUTPUTS && outputs[i].count > 0; i++) {
        bench_require(ferry_fill(session->queue, outputs[i].actual, unwritten, outputs[i].count,
                                 bench_type_size(outputs[i].type)));
    }
    bench_require(ferry_queue_wait(session->queue));

    contender->call.checked = true;
    double seconds = bench_run_once(comparison, contender);
    contender->seconds = contender->peer->slow ? seconds : contender->seconds;
    contender->call.checked = false;

    if (contender->peer->is_right != NULL) {
        return passes_own_check(contender);
    }
    bool correct = true;
    for (size_t i = 0; i < BENCH_MAX_OUTPUTS && outputs[i].count > 0; i++) {
        correct = output_matches(contender, &outputs[i]) && correct;
    }
    return correct;
}
