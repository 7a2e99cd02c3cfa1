/* Moves bodies by one step under each other's gravity. Each item has one body, and its group brings
 * all the others through shared memory, a tile at a time. */
#ifndef EXAMPLES_NBODY_H
#define EXAMPLES_NBODY_H

#include "tiles.h"

#include <ferry/ferry.h>

#include <math.h>

enum { nbody_tile = 256 };

/* Added to the square of each distance. It bounds the force, and makes a body's on itself 0. */
#define NBODY_SOFTENING 0.01f

/* A GPU loads one in a single instruction. */
typedef float vec4 __attribute__((ext_vector_type(4)));

typedef struct bodies {
    vec4 *position; /* w is the mass */
    vec4 *velocity; /* w is 0 */
} bodies;

/* For an array that holds n positions and then n velocities. */
static inline bodies bodies_in(vec4 *array, size_t n) {
    return (bodies){array, array + n};
}

/* An NVIDIA GPU has an instruction that is good to 2 units in the last place. Its rsqrtf() adds
 * three more for subnormal numbers, which the softening rules out. */
static inline float reciprocal_root(float x) {
#ifdef __NVPTX__
    return __nvvm_rsqrt_approx_ftz_f(x);
#else
    return 1 / sqrtf(x);
#endif
}

static inline void nbody_tiles(ferry_item it, bodies next, bodies now, size_t n, float dt) {
    FERRY_SHARED vec4 tile[nbody_tile];
    size_t i = ferry_global_id(it, 0);
    size_t rank = ferry_local_rank(it);
    const vec4 massless = 0;
    vec4 own = i < n ? now.position[i] : massless;

    vec4 acceleration = 0;
    for (size_t first = 0; first < n; first += nbody_tile) {
        tile[rank] = first + rank < n ? now.position[first + rank] : massless;
        ferry_barrier(it);
#pragma unroll 16
        for (unsigned j = 0; j < nbody_tile; j++) {
            vec4 d = tile[j] - own;
            float closeness = reciprocal_root(NBODY_SOFTENING + d.x * d.x + d.y * d.y + d.z * d.z);
            acceleration.xyz += tile[j].w * closeness * closeness * closeness * d.xyz;
        }
        /* No item may load the next tile while another still reads this one. */
        ferry_barrier(it);
    }

    if (i < n) {
        vec4 velocity = now.velocity[i] + dt * acceleration;
        next.velocity[i] = velocity;
        next.position[i] = own + dt * velocity;
    }
}
FERRY_GROUP_KERNEL(nbody_tiles, bodies, bodies, size_t, float);

/* A step of the semi-implicit Euler method, with a gravitational constant of 1. */
static inline ferry_status nbody_step(ferry_queue *queue, bodies next, bodies now, size_t n,
                                      float dt) {
    /* Items that have no body still load their part of each tile, so all groups are whole. */
    ferry_range groups = ferry_range_1d(tiles_in(n, nbody_tile));
    ferry_range shape = ferry_range_1d(nbody_tile);
    return nbody_tiles_launch(queue, ferry_range_groups(groups, shape), next, now, n, dt);
}

#endif
