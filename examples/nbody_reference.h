/* The step of nbody.h on the host, in double precision and without tiles. */
#ifndef EXAMPLES_NBODY_REFERENCE_H
#define EXAMPLES_NBODY_REFERENCE_H

#include "nbody.h"

#include <float.h>

static inline void nbody_reference(bodies next, bodies now, size_t n, float dt) {
    typedef double wide4 __attribute__((ext_vector_type(4)));
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        wide4 own = __builtin_convertvector(now.position[i], wide4);
        wide4 velocity = __builtin_convertvector(now.velocity[i], wide4);
        for (size_t j = 0; j < n; j++) {
            wide4 d = __builtin_convertvector(now.position[j], wide4) - own;
            double square = NBODY_SOFTENING + d.x * d.x + d.y * d.y + d.z * d.z;
            velocity.xyz += (double)dt * now.position[j].w / (square * sqrt(square)) * d.xyz;
        }
        next.velocity[i] = __builtin_convertvector(velocity, vec4);
        next.position[i] = __builtin_convertvector(own + (double)dt * velocity, vec4);
    }
}

/* How far single precision may be from that, for a mass of about 1 that is spread over [-1, 1]^3,
 * velocities in that cube, and a step of up to 1. The n roundings add up like a random walk. */
static inline double nbody_tolerance(size_t n, float dt) {
    return (4 + 4 * dt * sqrt((double)n)) * FLT_EPSILON;
}

#endif
