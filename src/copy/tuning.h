/* The sizes that choose and shape the methods of copying, as measured on an H100 and its host. */
#ifndef FERRY_COPY_TUNING_H
#define FERRY_COPY_TUNING_H

enum {
    /* A shorter flat copy is left to the driver's own staging. */
    ferry_staged_from_bytes = 512 << 10,

    /* A GPU is half as fast on lines that a core has in its own cache. So a copy goes round more
     * slots than its threads' caches hold, but few enough to stay in the cache that they share. */
    ferry_staging_threads = 8,
    ferry_slots_per_thread = 2,
    ferry_least_staging_slots = 4,
    ferry_staging_slots = ferry_slots_per_thread * ferry_staging_threads,
    ferry_staging_slot_bytes = 2 << 20,
    ferry_staging_bytes = ferry_staging_slots * ferry_staging_slot_bytes,
    ferry_most_staging_rings = 4,
    ferry_least_chunk_bytes = 512 << 10, /* that is worth its calls of the driver */

    /* What one thread takes at a time. */
    ferry_piece_bytes = 64 << 10,
    ferry_piece_runs = 256,

    ferry_team_from_bytes = 512 << 10,    /* a shorter copy is done before a team has woken */
    ferry_uncached_from_bytes = 16 << 20, /* a larger destination would not stay in the cache */
    ferry_uncached_from_run = 1024
};

#endif
