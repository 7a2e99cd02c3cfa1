/* Tile shapes of select, partition, unique and run-length encoding. bench/sweeps/select.c measures
 * others. */
#ifndef FERRY_DETAIL_ARCH_TUNING_SELECT_H
#define FERRY_DETAIL_ARCH_TUNING_SELECT_H

#define FERRY_DETAIL_COMPACT_THREADS 256
/* Five such tiles fit the shared memory of an H100's compute unit. */
#define FERRY_DETAIL_COMPACT_TILE_BYTES 45000
/* The threads of those five, whose registers must fit too. */
#define FERRY_DETAIL_COMPACT_RESIDENT_THREADS 1280
/* A short input gets smaller tiles, until each compute unit has this many. */
#define FERRY_DETAIL_COMPACT_TILES_PER_UNIT 2

/* A tile waits for the slowest load of all before it, so inputs are fetched to the cache this far
 * ahead. 0 turns that off. */
#define FERRY_DETAIL_COMPACT_AHEAD_KIB(architecture) FERRY_DETAIL_TUNED(architecture, 6144, 0)

/* On a CPU, what a chunk keeps stays in a core's own cache until its place is known. */
#define FERRY_DETAIL_COMPACT_CHUNK_BYTES 65536

#endif
