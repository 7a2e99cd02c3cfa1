/* Turns a comparison into the contenders that can run on the session's device. */
#include "harness.h"

#include <stdlib.h>

static bool takes_part(const bench_session *session, const bench_peer *peer) {
    ferry_device_kind kind = session->properties.kind;
    if (peer->run == NULL) {
        return false;
    }
    switch (peer->runtime) {
    case BENCH_CUDA_STREAM:
        return session->cuda_stream != NULL;
    case BENCH_OPENMP_TARGET:
        return kind == FERRY_DEVICE_GPU || (kind == FERRY_DEVICE_CPU && session->options->quick);
    case BENCH_HOST_THREADS:
        return kind != FERRY_DEVICE_GPU;
    case BENCH_FERRY:
        break;
    }
    return true;
}

static unsigned contenders_of(const bench_session *session, const bench_peer *peer) {
    if (!takes_part(session, peer)) {
        return 0;
    }
    return peer->variants == 0 ? 1 : peer->variants;
}

static bool passes_checks(const bench_comparison *comparison, bench_contender *contender) {
    bool correct = bench_check(comparison, contender);
    if (comparison->second_check != NULL) {
        contender->call.problem = comparison->second_check->problem;
        correct = bench_check(comparison->second_check, contender) && correct;
    }
    return correct;
}

double bench_compare(bench_session *session, const bench_comparison *comparison) {
    if (comparison->outputs[0].count == 0) {
        bench_fail("%s has no output to check", session->case_name);
    }
    size_t count = 1;
    for (size_t i = 0; i < BENCH_MAX_PEERS; i++) {
        count += contenders_of(session, &comparison->peers[i]);
    }
    bench_contender *contenders = bench_allocate(count, sizeof *contenders);

    const bench_peer ferry = {.name = "Ferry", .runtime = BENCH_FERRY, .run = comparison->ferry};
    bench_call call = {.session = session,
                       .problem = comparison->problem,
                       .queue = comparison->queue == NULL ? session->queue : comparison->queue,
                       .omp_device = session->omp_device,
                       .cuda_stream = session->cuda_stream};
    bench_contender *next = contenders;
    *next++ = (bench_contender){.peer = &ferry, .call = call};
    for (size_t i = 0; i < BENCH_MAX_PEERS; i++) {
        const bench_peer *peer = &comparison->peers[i];
        for (call.variant = 0; call.variant < contenders_of(session, peer); call.variant++) {
            *next++ = (bench_contender){.peer = peer, .call = call};
        }
    }

    bench_time(comparison, contenders, count);
    /* Checking last also finds what only goes wrong on a later run. */
    for (size_t i = 0; i < count; i++) {
        contenders[i].correct = passes_checks(comparison, &contenders[i]);
        session->wrong_results += !contenders[i].correct;
    }
    bench_report_rows(session, comparison, contenders, count);
    for (size_t i = 0; i < count; i++) {
        if (contenders[i].call.release != NULL) {
            contenders[i].call.release(contenders[i].call.scratch);
        }
    }
    bool comparable = count > 1 && contenders[0].correct && contenders[1].correct;
    double speed = comparable ? contenders[1].seconds / contenders[0].seconds : 0;
    free(contenders);
    return speed;
}
