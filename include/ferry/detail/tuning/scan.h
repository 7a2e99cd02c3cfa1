/* Tile shapes of scans, from bench/sweeps/scan.c. They are read when a template is instantiated. */
#ifndef FERRY_DETAIL_TUNING_SCAN_H
#define FERRY_DETAIL_TUNING_SCAN_H

/* A tile waits in shared memory during its look-back, so what counts is how much of that memory the
 * resident groups fill. A share is the bytes of one thread. */
#define FERRY_DETAIL_SCAN_THREADS 256
#define FERRY_DETAIL_SCAN_SHARE_BYTES 176

/* The same by key and by segments, where a share has at most 32 elements. */
#define FERRY_DETAIL_SCAN_BY_KEY_THREADS 256
#define FERRY_DETAIL_SCAN_BY_SEGMENT_THREADS 128
#define FERRY_DETAIL_SCAN_RUNS_SHARE_BYTES 128

/* A tile waits for the slowest load of all before it, so inputs are fetched to the cache this far
 * ahead. 0 turns that off. */
#define FERRY_DETAIL_SCAN_AHEAD_KIB 6144

/* Loads in flight in each thread: of elements that pass through registers, and of packs of keys. */
#define FERRY_DETAIL_SCAN_LOADS 8
#define FERRY_DETAIL_SCAN_KEY_LOADS 4

#endif
