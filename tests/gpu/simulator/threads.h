/* Runs a GPU's kernel on the host, a block at a time, with a fiber for each thread. */
#ifndef TEST_GPU_SIMULATOR_THREADS_H
#define TEST_GPU_SIMULATOR_THREADS_H

#include <stdbool.h>
#include <stdint.h>

enum { WARP_WIDTH = 32, SIMULATED_WORDS = 64 };

typedef struct simulated_launch {
    void *kernel;
    const uint64_t *words; /* its parameters */
    uint32_t grid[3], block[3];
    bool is_strict; /* a shuffle must be reached by every lane that it names and that is alive */
} simulated_launch;

/* False if a thread has trapped. Calls must not overlap. */
typedef bool simulate_function(const simulated_launch *launch);
simulate_function simulate;

/* The rest are for a running thread. */
extern struct simulated_place {
    const simulated_launch *launch;
    uint32_t thread, threads, block; /* over all dimensions */
} place;

/* Waits for `count` threads, or for all that are alive. Returns whether any has voted. */
bool meet_at_barrier(uint32_t barrier, uint32_t count, bool vote);

/* Waits for the lanes of `mask`, and returns the value of lane `source`. With a mask of 0 it waits
 * only until no lane of the warp can go on, and returns those that are here too. */
uint32_t meet_in_warp(uint32_t mask, uint32_t value, uint32_t source);

/* For a thread that spins. */
void let_others_run(void);

_Noreturn void trap(void);

#endif
