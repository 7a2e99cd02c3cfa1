/* What the parts of the harness share, and families do not need. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "bench.h"
#include "options.h"

typedef struct bench_block bench_block;
typedef struct bench_series bench_series;

struct bench_session {
    const bench_options *options;
    ferry_device_properties properties;
    ferry_queue *queue;
    int omp_device;
    void *cuda_stream;    /* NULL if CUDA peers cannot run */
    char cuda_note[256];  /* their versions, or why they cannot run */
    char case_name[64];   /* of the case that is running */
    bench_block *blocks;  /* its memory */
    bench_series *series; /* random data, kept for later cases */
    void *staging;        /* pinned memory that outputs are checked through */
    size_t targets, targets_met, wrong_results;
};

/* Ferry, or one variant of a peer. */
typedef struct bench_contender {
    const bench_peer *peer;
    bench_call call;
    double seconds; /* the median for one run */
    bool correct;
} bench_contender;

/* data.c */
void *bench_allocate(size_t count, size_t elem_size); /* zeroed; for free() */
void bench_free_case_memory(bench_session *session);
void bench_free_shared_memory(bench_session *session);

/* timing.c */
/* Returns the seconds from the call to the end of the wait. */
double bench_run_once(const bench_comparison *comparison, bench_contender *contender);
void bench_time(const bench_comparison *comparison, bench_contender *contenders, size_t count);

/* check.c: runs the contender once more, and says on stderr what is wrong. */
bool bench_check(const bench_comparison *comparison, bench_contender *contender);

/* report.c */
void bench_report_start(const bench_options *options);
void bench_report_device(const bench_session *session);
/* The first contender is Ferry. The variants of a peer are adjacent. */
void bench_report_rows(bench_session *session, const bench_comparison *comparison,
                       const bench_contender *contenders, size_t count);
void bench_report_summary(const bench_session *session);

#endif
