/* Tile shapes of reductions by key, from bench/sweeps/reduce_by_key.c. They are read when a
 * template is instantiated. */
#ifndef FERRY_DETAIL_ARCH_TUNING_REDUCE_BY_KEY_H
#define FERRY_DETAIL_ARCH_TUNING_REDUCE_BY_KEY_H

#define FERRY_DETAIL_RUNS_THREADS 128

/* The threads that are to fit a compute unit, which limits their registers. The second is for the
 * library's kernel that takes any key and operator. */
#define FERRY_DETAIL_RUNS_RESIDENT_THREADS 1024
#define FERRY_DETAIL_RUNS_ANY_KEY_RESIDENT_THREADS 896

/* The neighbours that a lane takes, of elements of 4 bytes: 4, 8 or 16. */
#define FERRY_DETAIL_RUNS_PACK 8

/* The rounds of a warp: a power of two. More make the look-back rarer, and fill the list sooner. */
#define FERRY_DETAIL_RUNS_ROUNDS 4

/* A thread's part of the list of runs. With more, the resident threads would not fit an H100. */
#define FERRY_DETAIL_RUNS_LIST_BYTES 208

/* The bytes of keys and values in a CPU's tile. */
#define FERRY_DETAIL_RUNS_CPU_TILE_BYTES 65536

/* The elements that a CPU tests for heads at once. If there are none, a plain loop adds them. */
#define FERRY_DETAIL_RUNS_CPU_BLOCK 32

#endif
