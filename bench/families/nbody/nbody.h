/* The n-body step of examples/nbody.h. */
#ifndef BENCH_NBODY_H
#define BENCH_NBODY_H

#include "bench.h"

/* The peer's tile, which must be the example's. */
enum { nbody_peer_tile = 256 };

/* Each array holds n positions and then n velocities, of four floats each. */
typedef struct nbody_problem {
    void *next, *now;
    size_t n;
    float dt, softening;
} nbody_problem;

enum { nbody_unrollings = 3 };

BENCH_API void nbody_cuda(bench_call *call);

#endif
